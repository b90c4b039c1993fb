#include "analysis/way_states.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static size_t start_of(const struct string_set *set, int number)
{
    return number > 0 ? set->ends[number - 1] : 0;
}

static const uint8_t *string_at(const struct string_set *set, int number)
{
    return set->bytes + start_of(set, number);
}

static size_t size_at(const struct string_set *set, int number)
{
    return set->ends[number] - start_of(set, number);
}

static size_t first_slot(const struct string_set *set, const uint8_t *bytes, size_t size)
{
    const size_t words = size / sizeof(uint32_t);
    uint64_t rest = 0;
    for (size_t i = words * sizeof(uint32_t); i < size; i++)
        rest = rest << 8 | bytes[i];
    return hash_words(rest << 32, bytes, (int)words) & (set->slot_count - 1);
}

static size_t most_strings(const struct string_set *set)
{
    return set->slot_count / 4 * 3;
}

/* The old slots go first, so that the two never take memory together. */
static void double_slots(struct string_set *set)
{
    free(set->slots);
    set->slot_count = set->slot_count ? 2 * set->slot_count : 256;
    set->slots = allocate(set->slot_count, sizeof *set->slots);
    for (int number = 0; number < set->count; number++) {
        size_t slot = first_slot(set, string_at(set, number), size_at(set, number));
        while (set->slots[slot])
            slot = (slot + 1) & (set->slot_count - 1);
        set->slots[slot] = number + 1;
    }
}

static int string_set_add(struct string_set *set, const void *bytes, size_t size)
{
    if ((size_t)set->count >= most_strings(set))
        double_slots(set);
    size_t slot = first_slot(set, bytes, size);
    for (; set->slots[slot]; slot = (slot + 1) & (set->slot_count - 1)) {
        const int number = (int)set->slots[slot] - 1;
        if (size_at(set, number) == size && memcmp(string_at(set, number), bytes, size) == 0)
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
size_t string_set_bytes(const struct string_set *set)
{
    const bool nearly_full = (size_t)set->count + set->slot_count / 256 >= most_strings(set);
    return set->size + sizeof *set->ends * set->count +
           sizeof *set->slots * set->slot_count * (nearly_full ? 2 : 1);
}

void string_set_free(struct string_set *set)
{
    free(set->bytes);
    free(set->ends);
    free(set->slots);
}

/* Seven bits to a byte, lowest first; the eighth says that more follow. */
enum { MORE = 0x80, LONGEST_NUMBER = 5 };

static uint8_t *write_number(uint8_t *at, uint32_t number)
{
    for (; number >= MORE; number /= MORE)
        *at++ = (uint8_t)(number | MORE);
    *at++ = (uint8_t)number;
    return at;
}

static int read_number(const uint8_t **at)
{
    uint32_t number = 0;
    for (uint32_t worth = 1;; worth *= MORE) {
        const uint8_t byte = *(*at)++;
        number += byte % MORE * worth;
        if (byte < MORE)
            return (int)number;
    }
}

static void list(struct packer *packer, uint32_t number)
{
    if (packer->count == packer->capacity)
        packer->numbers =
            grow(packer->numbers, &packer->capacity, packer->count + 1, sizeof number);
    packer->numbers[packer->count++] = number;
}

static uint32_t *word_of(const struct herd *herd, int array, int agent)
{
    return (uint32_t *)herd_array(herd, array) + agent;
}

/* The count, and then a part for each agent. */
static void list_herd(struct packer *packer, struct herd *herd)
{
    const struct behaviour *behaviour = herd->population->behaviour;
    if (behaviour->forget)
        behaviour->forget(herd);
    list(packer, herd->count);
    const int first = packer->count;
    for (int i = 0; i < herd->count; i++) {
        uint32_t words[MAX_ARRAYS];
        for (int array = 0; array < herd->array_count; array++) {
            memcpy(&words[array], word_of(herd, array, i), sizeof *words);
            if (behaviour->anonymous && herd_array(herd, array) == herd->id)
                words[array] = 0;
        }
        list(packer, string_set_add(&packer->parts, words, sizeof *words * herd->array_count));
    }
    if (!behaviour->anonymous)
        return;
    /* Their order means nothing, and two that have met stay together for ever. */
    uint32_t *parts = packer->numbers + first;
    sort_ids(parts, herd->count);
    int kept = 0;
    for (int i = 0; i < herd->count; i++)
        if (kept == 0 || parts[i] != parts[kept - 1])
            parts[kept++] = parts[i];
    packer->numbers[first - 1] = kept;
    packer->count = first + kept;
}

static void load_herd(const struct packer *packer, const uint8_t **at, struct herd *herd)
{
    const int count = read_number(at);
    herd_reserve(herd, count);
    herd->count = count;
    for (int i = 0; i < count; i++) {
        const uint8_t *part = string_at(&packer->parts, read_number(at));
        for (int array = 0; array < herd->array_count; array++)
            memcpy(word_of(herd, array, i), part + sizeof(uint32_t) * array, sizeof(uint32_t));
        if (herd->population->behaviour->anonymous)
            herd->id[i] = i;
    }
}

int packer_add(struct packer *packer, struct string_set *states, struct world *world)
{
    packer->count = 0;
    list(packer, map_index(&world->map, world->target));
    for (int p = 0; p < world->population_count; p++) {
        const struct population *population = &world->populations[p];
        if (population->behaviour->sees_facing)
            list(packer, 3 * (world->facing.y + 1) + world->facing.x + 1);
        if (!population->behaviour->anonymous)
            list(packer, population->next_id);
        if (population->memory_size > 0)
            list(packer,
                 string_set_add(&packer->parts, population->memory, population->memory_size));
    }
    for (int h = 0; h < world->herd_count; h++)
        list_herd(packer, &world->herds[h]);
    if (packer->timed)
        list(packer, world->tick);

    packer->packed = grow(packer->packed, &packer->packed_capacity, packer->count, LONGEST_NUMBER);
    uint8_t *end = packer->packed;
    for (int i = 0; i < packer->count; i++)
        end = write_number(end, packer->numbers[i]);
    return string_set_add(states, packer->packed, end - packer->packed);
}

void packer_load(const struct packer *packer, const struct string_set *states, int number,
                 struct world *world)
{
    const uint8_t *at = string_at(states, number);
    world->target = map_cell(&world->map, read_number(&at));
    for (int p = 0; p < world->population_count; p++) {
        struct population *population = &world->populations[p];
        if (population->behaviour->sees_facing) {
            const int facing = read_number(&at);
            world->facing = (struct cell){facing % 3 - 1, facing / 3 - 1};
        }
        if (!population->behaviour->anonymous)
            population->next_id = read_number(&at);
        if (population->memory_size > 0)
            memcpy(population->memory, string_at(&packer->parts, read_number(&at)),
                   population->memory_size);
    }
    for (int h = 0; h < world->herd_count; h++)
        load_herd(packer, &at, &world->herds[h]);
}

struct cell packed_target(const struct string_set *states, int number, const struct map *map)
{
    const uint8_t *at = string_at(states, number);
    return map_cell(map, read_number(&at));
}

void packer_free(struct packer *packer)
{
    string_set_free(&packer->parts);
    free(packer->numbers);
    free(packer->packed);
}
