#include "rule/births.h"

#include "base/numbers.h"
#include "rule/stepping.h"

void give_birth(const struct rule_kind *kind, struct herd *herd, const struct births *births)
{
    int child = 0;
    for (int i = 0; i < births->count; i++) {
        const struct birth_entry entry = births->entries[i];
        if (entry.sort == BIRTH) {
            child = herd_append_twin(herd, entry.index);
            herd->id[child] = herd->population->next_id++;
            motion(kind, herd, DYING)[child] = 0;
        } else if (entry.sort == NEW_STATE) {
            herd->state[child] = entry.index;
        } else {
            herd->field[entry.index][child] = entry.value;
            if (entry.index == kind->heading_field)
                herd->heading[child] = heading_from((double)entry.value);
        }
    }
}

int room_for_children(const struct herd *herd)
{
    const uint32_t ids_left = UINT32_MAX - herd->population->next_id;
    return min_int(MAX_AGENTS - herd->count, ids_left < MAX_AGENTS ? (int)ids_left : MAX_AGENTS);
}

bool refuse_births(const struct rule *rule, const struct herd *herd, struct birth_entry first)
{
    struct failure *failure = &herd->population->world->failure;
    *failure =
        (struct failure){.kind = herd->kind, .id = herd->id[first.index], .line = (int)first.value};
    return FAIL_AT(&failure->cause, &rule->source, failure->line - 1,
                   "clone() would pass the limit of %s agents; let fewer breed, or more die",
                   text_count(MAX_AGENTS).chars);
}
