#include "analysis/way_states.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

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

static bool is_anonymous(const struct packer *packer)
{
    return !(packer->uses & (USES_ID | USES_DICE | USES_OTHERS | USES_BIRTH));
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
            if (is_anonymous(packer) && herd_array(herd, array) == herd->id)
                words[array] = 0;
        }
        list(packer, intern(&packer->parts, words, sizeof *words * herd->array_count));
    }
    if (!is_anonymous(packer))
        return;
    /* Their order means nothing, and two that have met stay together for ever. */
    const int kept = sort_distinct_ids(packer->numbers + first, herd->count);
    packer->numbers[first - 1] = kept;
    packer->count = first + kept;
}

static void load_herd(const struct packer *packer, const uint8_t **at, struct herd *herd)
{
    const int count = read_number(at);
    herd_reserve(herd, count);
    herd->count = count;
    for (int i = 0; i < count; i++) {
        const uint8_t *part = interned(&packer->parts, read_number(at));
        for (int array = 0; array < herd->array_count; array++)
            memcpy(word_of(herd, array, i), part + sizeof(uint32_t) * array, sizeof(uint32_t));
        if (is_anonymous(packer))
            herd->id[i] = i;
    }
}

int packer_add(struct packer *packer, struct intern_set *states, struct world *world)
{
    packer->count = 0;
    list(packer, map_index(&world->map, world->target));
    for (int p = 0; p < world->population_count; p++) {
        const struct population *population = &world->populations[p];
        if (packer->uses & USES_FACING)
            list(packer, 3 * (world->facing.y + 1) + world->facing.x + 1);
        if (!is_anonymous(packer))
            list(packer, population->next_id);
    }
    for (int h = 0; h < world->herd_count; h++)
        list_herd(packer, &world->herds[h]);
    if (packer->uses & (USES_TICK | USES_DICE))
        list(packer, world->tick);

    packer->packed = grow(packer->packed, &packer->packed_capacity, packer->count, LONGEST_NUMBER);
    uint8_t *end = packer->packed;
    for (int i = 0; i < packer->count; i++)
        end = write_number(end, packer->numbers[i]);
    return intern(states, packer->packed, end - packer->packed);
}

void packer_load(const struct packer *packer, const struct intern_set *states, int number,
                 struct world *world)
{
    const uint8_t *at = interned(states, number);
    world->target = map_cell(&world->map, read_number(&at));
    for (int p = 0; p < world->population_count; p++) {
        struct population *population = &world->populations[p];
        if (packer->uses & USES_FACING) {
            const int facing = read_number(&at);
            world->facing = (struct cell){facing % 3 - 1, facing / 3 - 1};
        }
        if (!is_anonymous(packer))
            population->next_id = read_number(&at);
    }
    for (int h = 0; h < world->herd_count; h++)
        load_herd(packer, &at, &world->herds[h]);
}

struct cell packed_target(const struct intern_set *states, int number, const struct map *map)
{
    const uint8_t *at = interned(states, number);
    return map_cell(map, read_number(&at));
}

void packer_free(struct packer *packer)
{
    intern_set_free(&packer->parts);
    free(packer->numbers);
    free(packer->packed);
}
