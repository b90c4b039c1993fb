#include "base/intern.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_SLOTS = 256 };

uint32_t intern_prepare(const struct intern_set *set, const void *bytes, size_t size)
{
    const size_t words = size / sizeof(uint32_t);
    uint64_t rest = 0;
    for (size_t i = words * sizeof(uint32_t); i < size; i++)
        rest = rest << 8 | ((const uint8_t *)bytes)[i];
    const uint32_t hash = (uint32_t)hash_words(rest << 32, bytes, (int)words);
    if (set->slots)
        __builtin_prefetch(&set->slots[hash & (set->slot_count - 1)]);
    return hash;
}

static size_t most_strings(const struct intern_set *set)
{
    return set->slot_count / 4 * 3;
}

static void double_slots(struct intern_set *set)
{
    struct intern_slot *old = set->slots;
    const size_t old_count = old ? set->slot_count : 0;
    set->slot_count = old ? 2 * old_count : FEWEST_SLOTS;
    set->slots = allocate_aligned(set->slot_count, sizeof *set->slots);
    for (size_t i = 0; i < old_count; i++) {
        size_t slot = old[i].hash & (set->slot_count - 1);
        while (old[i].number && set->slots[slot].number)
            slot = (slot + 1) & (set->slot_count - 1);
        if (old[i].number)
            set->slots[slot] = old[i];
    }
    free(old);
}

int intern(struct intern_set *set, const void *bytes, size_t size)
{
    return intern_prepared(set, bytes, size, intern_prepare(set, bytes, size));
}

int intern_prepared(struct intern_set *set, const void *bytes, size_t size, uint32_t hash)
{
    if ((size_t)set->count >= most_strings(set))
        double_slots(set);
    size_t slot = hash & (set->slot_count - 1);
    for (; set->slots[slot].number; slot = (slot + 1) & (set->slot_count - 1)) {
        const int number = (int)set->slots[slot].number - 1;
        if (set->slots[slot].hash == hash && interned_size(set, number) == size &&
            memcmp(interned(set, number), bytes, size) == 0)
            return number;
    }
    if (set->size + size >= set->capacity) {
        set->capacity = 2 * (set->size + size);
        set->bytes = reallocate(set->bytes, set->capacity, 1);
    }
    memcpy(set->bytes + set->size, bytes, size);
    set->size += size;
    if (set->count == set->end_capacity)
        set->ends = grow(set->ends, &set->end_capacity, set->count + 1, sizeof *set->ends);
    set->ends[set->count] = (uint32_t)set->size;
    set->slots[slot] = (struct intern_slot){hash, set->count + 1};
    return set->count++;
}

/* Room never written to costs nothing. Just before slots are doubled, the old and the new count
 * together. */
size_t intern_set_bytes(const struct intern_set *set)
{
    const bool nearly_full = (size_t)set->count + set->slot_count / 256 >= most_strings(set);
    return set->size + sizeof *set->ends * set->count +
           sizeof *set->slots * set->slot_count * (nearly_full ? 3 : 1);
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
