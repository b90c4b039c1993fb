/* A hash table from two numbers to a third. */
#ifndef SCURRY_SEARCH_PAIR_MAP_H
#define SCURRY_SEARCH_PAIR_MAP_H

#include <stddef.h>
#include <stdint.h>

struct pair_entry {
    uint32_t first, second; /* the first is kept plus 1, so that 0 marks an empty slot */
    int32_t value;
};

/* Starts zeroed. */
struct pair_map {
    struct pair_entry *slots;
    size_t count, slot_count;
};

/* The value of a pair, which is added with 0 if it is new. It moves when another is added. */
int32_t *pair_map_at(struct pair_map *map, uint32_t first, uint32_t second);

size_t pair_map_bytes(const struct pair_map *map);
void pair_map_free(struct pair_map *map);

/* The pair's slot, or the empty one where it belongs. The map must have slots. */
static inline struct pair_entry *pair_map_slot(const struct pair_map *map, uint32_t first,
                                               uint32_t second)
{
    const uint64_t hash = ((uint64_t)second << 32 | first) * 0x9e3779b97f4a7c15U;
    for (size_t slot = (size_t)((hash ^ hash >> 32) * 0xbf58476d1ce4e5b9U >> 32);; slot++) {
        struct pair_entry *entry = &map->slots[slot & (map->slot_count - 1)];
        if (entry->first == 0 || (entry->first == first + 1 && entry->second == second))
            return entry;
    }
}

/* 0 if the pair is not there. */
static inline int32_t pair_map_get(const struct pair_map *map, uint32_t first, uint32_t second)
{
    return map->slots ? pair_map_slot(map, first, second)->value : 0;
}

#endif
