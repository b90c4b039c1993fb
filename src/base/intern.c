#include "base/intern.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_SLOTS = 256 };

static size_t first_slot(const struct intern_set *set, const uint8_t *bytes, size_t size)
{
    const size_t words = size / sizeof(uint32_t);
    uint64_t rest = 0;
    for (size_t i = words * sizeof(uint32_t); i < size; i++)
        rest = rest << 8 | bytes[i];
    return hash_words(rest << 32, bytes, (int)words) & (set->slot_count - 1);
}

static size_t most_strings(const struct intern_set *set)
{
    return set->slot_count / 4 * 3;
}

/* The old slots go first, so that the two never take memory together. */
static void double_slots(struct intern_set *set)
{
    free(set->slots);
    set->slot_count = set->slot_count ? 2 * set->slot_count : FEWEST_SLOTS;
    set->slots = allocate(set->slot_count, sizeof *set->slots);
    for (int number = 0; number < set->count; number++) {
        size_t slot = first_slot(set, interned(set, number), interned_size(set, number));
        while (set->slots[slot])
            slot = (slot + 1) & (set->slot_count - 1);
        set->slots[slot] = number + 1;
    }
}

int intern(struct intern_set *set, const void *bytes, size_t size)
{
    if ((size_t)set->count >= most_strings(set))
        double_slots(set);
    size_t slot = first_slot(set, bytes, size);
    for (; set->slots[slot]; slot = (slot + 1) & (set->slot_count - 1)) {
        const int number = (int)set->slots[slot] - 1;
        if (interned_size(set, number) == size && memcmp(interned(set, number), bytes, size) == 0)
            return number;
    }
    if (set->size + size >= set->capacity) {
        set->capacity = 2 * (set->size + size);
        set->bytes = reallocate(set->bytes, set->capacity, 1);
    }
    memcpy(set->bytes + set->size, bytes, size);
    set->size += size;
    set->ends = grow(set->ends, &set->end_capacity, set->count + 1, sizeof *set->ends);
    set->ends[set->count] = (uint32_t)set->size;
    set->slots[slot] = set->count + 1;
    return set->count++;
}

/* Room never written to costs nothing. Slots count as doubled just before they are. */
size_t intern_set_bytes(const struct intern_set *set)
{
    const bool nearly_full = (size_t)set->count + set->slot_count / 256 >= most_strings(set);
    return set->size + sizeof *set->ends * set->count +
           sizeof *set->slots * set->slot_count * (nearly_full ? 2 : 1);
}

void intern_set_clear(struct intern_set *set)
{
    if (set->slot_count > FEWEST_SLOTS && set->slot_count > 8 * (size_t)set->count)
        set->slot_count /= 2;
    if (set->slots)
        memset(set->slots, 0, sizeof *set->slots * set->slot_count);
    set->size = set->count = 0;
}

void intern_set_free(struct intern_set *set)
{
    free(set->bytes);
    free(set->ends);
    free(set->slots);
}
