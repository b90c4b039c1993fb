#include "search/packing.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

/* The first of a herd's arrays. */
enum { ARRAY_ID, ARRAY_STATE, ARRAY_X, ARRAY_Y };

/*
 * A situation is these, each population's next id, the variables, and then each herd: when written,
 * its count and its records in full; when kept, the number of its list of records. With nothing
 * shared, there is only the player.
 */
enum { SITUATION_PLAYER, SITUATION_TICK, SITUATION_NEXT_IDS };

enum { LONGEST_SITUATION = SITUATION_NEXT_IDS + MAX_BEHAVIOURS + 2 * MAX_VARIABLES + MAX_HERDS };

enum { SIDE_BITS = 12 };
_Static_assert(MAX_MAP_SIDE <= 1 << SIDE_BITS, "a coordinate must fit");

uint32_t *words_extend(struct words *words, int count)
{
    if (!words->items || words->count + count > words->capacity)
        words->items =
            grow(words->items, &words->capacity, words->count + count + 1, sizeof *words->items);
    words->count += count;
    return words->items + words->count - count;
}

uint32_t player_word(const struct packing *packing, struct cell cell, struct cell facing)
{
    const int way = packing->plan.flags & READS_FACING ? 3 * (facing.y + 1) + facing.x + 1 : 0;
    return (uint32_t)((way << SIDE_BITS | cell.y) << SIDE_BITS | cell.x);
}

bool packing_has_shared(const struct packing *packing)
{
    return packing->plan.shared || demo_game(packing->start->demo);
}

/* Where a variable's two words are. The herds follow the last. */
static int variable_at(const struct packing *packing, int variable)
{
    return SITUATION_NEXT_IDS + packing->start->population_count + 2 * variable;
}

static int header_length(const struct packing *packing)
{
    return variable_at(packing, packing->start->variable_count);
}

struct cell player_cell(uint32_t word)
{
    return (struct cell){(int)(word % (1 << SIDE_BITS)),
                         (int)((word >> SIDE_BITS) % (1 << SIDE_BITS))};
}

static struct cell player_facing(uint32_t word)
{
    const int facing = (int)(word >> 2 * SIDE_BITS);
    return (struct cell){facing % 3 - 1, facing / 3 - 1};
}

void forget_details(struct world *world)
{
    for (struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++)
        if (herd->count > 0 && herd->population->behaviour->forget)
            herd->population->behaviour->forget(herd);
}

static int record_length(const struct packing *packing, uint32_t herd)
{
    return RECORD_ARRAYS + packing->start->herds[herd].array_count;
}

void write_record(const struct packing *packing, const struct herd *herd, int agent,
                  struct words *words)
{
    const struct world *world = herd->population->world;
    const int h = (int)(herd - world->herds);
    uint32_t *record = words_extend(words, record_length(packing, h));
    record[RECORD_HERD] = h;
    record[RECORD_TICK] = has_bit(packing->plan.timed, h) ? world->tick : 0;
    for (int array = 0; array < herd->array_count; array++)
        memcpy(&record[RECORD_ARRAYS + array], (uint32_t *)herd_array(herd, array) + agent,
               sizeof *record);
    if (!has_bit(packing->plan.named, h))
        record[RECORD_ARRAYS + ARRAY_ID] = 0;
}

/* Closes the gaps among the ids from `first` on, and keeps their order. */
static void renumber(struct population *population, uint32_t first)
{
    int next[MAX_KINDS];
    for (int k = 0; k < population->herd_count; k++)
        for (next[k] = population->herds[k].count;
             next[k] > 0 && population->herds[k].id[next[k] - 1] >= first;)
            next[k]--;
    for (population->next_id = first;; population->next_id++) {
        uint32_t *oldest = NULL;
        int kind = 0;
        for (int k = 0; k < population->herd_count; k++) {
            const struct herd *herd = &population->herds[k];
            if (next[k] < herd->count && (!oldest || herd->id[next[k]] < *oldest)) {
                oldest = &herd->id[next[k]];
                kind = k;
            }
        }
        if (!oldest)
            return;
        *oldest = population->next_id;
        next[kind]++;
    }
}

void write_situation(const struct packing *packing, struct world *world, struct words *words)
{
    const struct plan *plan = &packing->plan;
    *words_extend(words, 1) = player_word(packing, world->target, world->facing);
    if (!packing_has_shared(packing))
        return;
    *words_extend(words, 1) = plan->flags & SHARED_IS_TIMED ? world->tick : 0;
    for (int h = 0; h < world->herd_count; h++)
        if (!has_bit(plan->shared, h))
            world->herds[h].count = 0;
    for (int p = 0; p < world->population_count; p++) {
        const uint32_t first_new = packing->start->populations[p].next_id;
        if (!(plan->flags & KEEPS_NEW_IDS) && world->populations[p].next_id > first_new)
            renumber(&world->populations[p], first_new);
        *words_extend(words, 1) = world->populations[p].next_id;
    }
    for (int v = 0; v < world->variable_count; v++)
        memcpy(words_extend(words, 2),
               &(has_bit(plan->extra_variables, v) ? packing->start : world)->variables[v],
               sizeof(double));
    for (int h = 0; h < world->herd_count; h++) {
        *words_extend(words, 1) = world->herds[h].count;
        for (int i = 0; i < world->herds[h].count; i++)
            write_record(packing, &world->herds[h], i, words);
    }
}

int keep_record(struct packing *packing, const uint32_t *words)
{
    return intern(&packing->records, words,
                  sizeof *words * record_length(packing, words[RECORD_HERD]));
}

int keep_situation(struct packing *packing, const uint32_t *words)
{
    if (!packing_has_shared(packing))
        return intern(&packing->situations, words, sizeof *words);
    uint32_t kept[LONGEST_SITUATION];
    int length = header_length(packing);
    memcpy(kept, words, sizeof *words * length);
    words += length;
    for (int h = 0; h < packing->start->herd_count; h++) {
        const int count = (int)*words++;
        packing->numbers.count = 0;
        uint32_t *records = words_extend(&packing->numbers, count);
        for (int i = 0; i < count; i++, words += record_length(packing, h))
            records[i] = keep_record(packing, words);
        kept[length++] = intern(&packing->herds, records, sizeof *records * count);
    }
    return intern(&packing->situations, kept, sizeof *kept * length);
}

uint32_t situation_player(const struct packing *packing, int situation)
{
    return *(const uint32_t *)interned(&packing->situations, situation);
}

int situation_herd(const struct packing *packing, int situation, int herd, const uint32_t **records)
{
    if (!has_bit(packing->plan.shared, herd))
        return 0;
    const uint32_t *words = interned(&packing->situations, situation);
    const int list = (int)words[header_length(packing) + herd];
    *records = interned(&packing->herds, list);
    return (int)(interned_size(&packing->herds, list) / sizeof **records);
}

void load_record(const struct packing *packing, int record, struct world *world)
{
    const uint32_t *words = interned(&packing->records, record);
    struct herd *herd = &world->herds[words[RECORD_HERD]];
    herd_reserve(herd, herd->count + 1);
    for (int array = 0; array < herd->array_count; array++)
        memcpy((uint32_t *)herd_array(herd, array) + herd->count, &words[RECORD_ARRAYS + array],
               sizeof *words);
    herd->count++;
    if (has_bit(packing->plan.timed, (int)words[RECORD_HERD]))
        world->tick = (int)words[RECORD_TICK];
}

void load_situation(const struct packing *packing, int situation, bool for_loner,
                    struct world *world)
{
    const uint32_t *words = interned(&packing->situations, situation);
    const struct world *start = packing->start;
    const bool whole = demo_game(start->demo) || (packing->plan.shared && !for_loner);
    world->target = player_cell(words[SITUATION_PLAYER]);
    world->facing = player_facing(words[SITUATION_PLAYER]);
    world->tick =
        whole && packing->plan.flags & SHARED_IS_TIMED ? (int)words[SITUATION_TICK] : start->tick;
    world->declared.happened = world->won = false;
    world->failure.cause.chars[0] = '\0';
    for (int p = 0; p < world->population_count; p++)
        world->populations[p].next_id =
            whole ? words[SITUATION_NEXT_IDS + p] : start->populations[p].next_id;
    for (int v = 0; v < world->variable_count; v++)
        world->variables[v] = situation_variable(packing, situation, v);
    for (int h = 0; h < world->herd_count; h++) {
        const uint32_t *records = NULL;
        const bool wanted =
            !for_loner || has_bit(packing->plan.sensed, h) || packing->plan.flags & LONERS_NEED_ALL;
        const int count = wanted ? situation_herd(packing, situation, h, &records) : 0;
        world->herds[h].count = 0;
        for (int i = 0; i < count; i++)
            load_record(packing, (int)records[i], world);
        if (has_bit(packing->plan.extras, h) && !for_loner)
            herd_copy(&world->herds[h], &start->herds[h]);
    }
}

double situation_variable(const struct packing *packing, int situation, int variable)
{
    const uint32_t *words = interned(&packing->situations, situation);
    double value;
    memcpy(&value, words + variable_at(packing, variable), sizeof value);
    return value;
}

static uint32_t record_word(const struct packing *packing, uint32_t record, int word)
{
    return ((const uint32_t *)interned(&packing->records, (int)record))[word];
}

int record_herd(const struct packing *packing, int record)
{
    return (int)record_word(packing, record, RECORD_HERD);
}

int keep_core(struct packing *packing, int situation, struct words *parted)
{
    uint32_t kept[LONGEST_SITUATION];
    const size_t size = interned_size(&packing->situations, situation);
    memcpy(kept, interned(&packing->situations, situation), size);
    parted->count = 0;
    for (int h = 0; h < packing->start->herd_count; h++) {
        const uint32_t *records = NULL;
        const int count = has_bit(packing->plan.separable, h)
                              ? situation_herd(packing, situation, h, &records)
                              : 0;
        if (count == 0 || record_word(packing, records[count - 1], RECORD_ARRAYS + ARRAY_ID) >=
                              packing->start->populations->next_id)
            continue;
        memcpy(words_extend(parted, count), records, sizeof *records * count);
        kept[header_length(packing) + h] = intern(&packing->herds, kept, 0);
    }
    return parted->count > 0 ? intern(&packing->situations, kept, size) : situation;
}

int keep_rejoined(struct packing *packing, int core, const struct words *parted)
{
    uint32_t kept[LONGEST_SITUATION];
    const size_t size = interned_size(&packing->situations, core);
    memcpy(kept, interned(&packing->situations, core), size);
    for (int h = 0; h < packing->start->herd_count; h++) {
        packing->numbers.count = 0;
        for (int i = 0; has_bit(packing->plan.separable, h) && i < parted->count; i++)
            if (parted->items[i] != NOBODY && record_herd(packing, (int)parted->items[i]) == h)
                *words_extend(&packing->numbers, 1) = parted->items[i];
        if (packing->numbers.count > 0)
            kept[header_length(packing) + h] = intern(&packing->herds, packing->numbers.items,
                                                      sizeof *kept * packing->numbers.count);
    }
    return intern(&packing->situations, kept, size);
}

int keep_context(struct packing *packing, int situation, uint32_t player, uint32_t move)
{
    const struct plan *plan = &packing->plan;
    const uint32_t *words = interned(&packing->situations, situation);
    uint32_t kept[1 + LONGEST_SITUATION];
    int length = 0;
    kept[length++] = player;
    kept[length++] = move;
    if (plan->flags & SENSED_IS_TIMED)
        kept[length++] = words[SITUATION_TICK];
    if (plan->sensed && plan->flags & KEEPS_NEW_IDS)
        kept[length++] = words[SITUATION_NEXT_IDS];
    for (int i = 0; i < 2 * packing->start->variable_count; i++)
        if (has_bit(plan->sensed_variables, i / 2))
            kept[length++] = words[variable_at(packing, 0) + i];
    for (int h = 0; h < packing->start->herd_count; h++)
        if (has_bit(plan->sensed, h))
            kept[length++] = words[header_length(packing) + h];
    return intern(&packing->contexts, kept, sizeof *kept * length);
}

float record_value(const struct packing *packing, int record, const struct herd *herd,
                   const float *array)
{
    const uint32_t *words = interned(&packing->records, record);
    float value;
    memcpy(&value,
           words + RECORD_ARRAYS + (array - (const float *)herd_array(herd, 0)) / herd->capacity,
           sizeof value);
    return value;
}

struct cell record_cell(const struct packing *packing, int record)
{
    float place[2];
    memcpy(place, (const uint32_t *)interned(&packing->records, record) + RECORD_ARRAYS + ARRAY_X,
           sizeof place);
    return (struct cell){(int)place[0], (int)place[1]};
}

size_t packing_bytes(const struct packing *packing)
{
    return intern_set_bytes(&packing->records) + intern_set_bytes(&packing->herds) +
           intern_set_bytes(&packing->situations) + intern_set_bytes(&packing->contexts);
}

void packing_free(struct packing *packing)
{
    intern_set_free(&packing->records);
    intern_set_free(&packing->herds);
    intern_set_free(&packing->situations);
    intern_set_free(&packing->contexts);
    free(packing->numbers.items);
}
