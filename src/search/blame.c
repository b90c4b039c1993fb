#include "search/blame.h"

#include "search/pair_map.h"
#include "sim/game.h"

#include <string.h>

enum { FEWEST_VALUES = 100, MOST_VALUES = 1 << 18 };

/* The values of one field or variable, in the order in which the search met them. */
struct census_of_values {
    struct pair_map values;
    size_t early; /* how many there were half way through */
};

static void count_value(struct census_of_values *census, double value, bool early)
{
    uint32_t words[2];
    memcpy(words, &value, sizeof words);
    if (census->values.count < MOST_VALUES)
        pair_map_at(&census->values, words[0] >> 1, words[1]);
    if (early)
        census->early = census->values.count;
}

/* Whether it has the most values so far, and still gains them. One that repeats soon stops. */
static bool is_worst(struct census_of_values *census, size_t *worst)
{
    const size_t count = census->values.count;
    pair_map_free(&census->values);
    if (count <= *worst || (count - census->early <= count / 8 && count < MOST_VALUES))
        return false;
    *worst = count;
    return true;
}

struct text blame_endless_value(const struct packing *packing)
{
    const struct world *start = packing->start;
    const int records = packing->records.count, situations = packing->situations.count;
    struct text blame = {0};
    size_t worst = FEWEST_VALUES;
    for (int v = 0; v < start->variable_count; v++) {
        struct census_of_values census = {0};
        for (int s = 0; s < situations; s++)
            count_value(&census, situation_variable(packing, s, v), s <= situations / 2);
        if (is_worst(&census, &worst))
            blame = text_of("The variable game.%s", demo_game(start->demo)->variables[v].name);
    }
    for (int h = 0; h < start->herd_count; h++) {
        const struct herd *herd = &start->herds[h];
        const struct field *fields =
            herd->population->behaviour->source ? herd->kind->fields : NULL;
        for (int f = 0; fields && fields[f].name; f++) {
            struct census_of_values census = {0};
            for (int r = 0; fields[f].unit && r < records; r++)
                if (record_herd(packing, r) == h)
                    count_value(&census, (double)record_value(packing, r, herd, herd->field[f]),
                                r <= records / 2);
            if (is_worst(&census, &worst))
                blame = text_of("The field '%s' of %s", fields[f].name, herd->kind->name);
        }
    }
    if (blame.chars[0])
        text_add(&blame, " keeps taking new values; let it wrap round, or stop at a limit");
    return blame;
}

struct text blame_for_states(const struct model *model)
{
    const struct packing *packing = &model->packing;
    const uint64_t heeded = ledger_herds_heeded(model->ledger);
    struct text blame = blame_endless_value(packing);
    size_t worst = blame.chars[0] ? SIZE_MAX : 10 * (size_t)FEWEST_VALUES;
    for (int h = 0; h < packing->start->herd_count; h++) {
        const struct kind *kind = packing->start->herds[h].kind;
        struct pair_map lists = {0};
        for (int s = 0; kind->is_thing && s < packing->situations.count; s++) {
            const uint32_t *records = NULL;
            const int count = situation_herd(packing, s, h, &records);
            pair_map_at(&lists, count, (uint32_t)hash_words(0, records, count));
        }
        if (lists.count > worst) {
            worst = lists.count;
            blame = text_of("The things of kind '%s' came in %s combinations%s", kind->name,
                            text_count((int64_t)worst).chars,
                            kind->is_extra ? "; it is extra, but something else depends on it"
                            : has_bit(heeded, h) || kind->is_needed
                                ? ""
                                : "; if winning never depends on them, say extra = true");
        }
        pair_map_free(&lists);
    }
    return blame;
}
