#include "search/pair_map.h"

#include "base/memory.h"

#include <stdlib.h>

static size_t most_pairs(const struct pair_map *map)
{
    return map->slot_count / 8 * 5;
}

static void double_slots(struct pair_map *map)
{
    const struct pair_map old = *map;
    map->slot_count = old.slots ? 2 * old.slot_count : 64;
    map->slots = allocate_aligned(map->slot_count, sizeof *map->slots);
    for (size_t i = 0; old.slots && i < old.slot_count; i++)
        if (old.slots[i].first != 0)
            *pair_map_slot(map, old.slots[i].first - 1, old.slots[i].second) = old.slots[i];
    free(old.slots);
}

int32_t *pair_map_at(struct pair_map *map, uint32_t first, uint32_t second)
{
    if (map->count >= most_pairs(map))
        double_slots(map);
    struct pair_entry *entry = pair_map_slot(map, first, second);
    if (entry->first == 0) {
        *entry = (struct pair_entry){first + 1, second, 0};
        map->count++;
    }
    return &entry->value;
}

/* Just before the slots are doubled, the old and the new count together. */
size_t pair_map_bytes(const struct pair_map *map)
{
    const size_t copies = map->count + map->slot_count / 128 >= most_pairs(map) ? 3 : 1;
    return copies * map->slot_count * sizeof *map->slots;
}

void pair_map_free(struct pair_map *map)
{
    free(map->slots);
    *map = (struct pair_map){0};
}
