/* A set of strings of bytes, which numbers them from 0 as they first come. */
#ifndef SCURRY_BASE_INTERN_H
#define SCURRY_BASE_INTERN_H

#include <stddef.h>
#include <stdint.h>

/* Starts zeroed. It holds less than 4 GiB. */
struct intern_set {
    uint8_t *bytes;
    size_t size, capacity;
    uint32_t *ends; /* of each string */
    int count, end_capacity;
    struct intern_slot {
        uint32_t hash, number; /* plus 1; 0 in an empty slot */
    } * slots;
    size_t slot_count;
};

/* The string's number. It is the old count if the string is new. */
int intern(struct intern_set *set, const void *bytes, size_t size);

/* The same in two steps. Other work between them hides the wait for memory. */
uint32_t intern_prepare(const struct intern_set *set, const void *bytes, size_t size);
int intern_prepared(struct intern_set *set, const void *bytes, size_t size, uint32_t hash);

/* It moves when a string is added. */
static inline const void *interned(const struct intern_set *set, int number)
{
    return set->bytes + (number > 0 ? set->ends[number - 1] : 0);
}

static inline size_t interned_size(const struct intern_set *set, int number)
{
    return set->ends[number] - (number > 0 ? set->ends[number - 1] : 0);
}

/* The memory that it takes. */
size_t intern_set_bytes(const struct intern_set *set);

/* Empties it, and keeps room for about as many again. */
void intern_set_clear(struct intern_set *set);
void intern_set_free(struct intern_set *set);

#endif
