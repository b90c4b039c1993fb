#include "search/plan.h"

#include <string.h>

enum { USES_TIME = USES_TICK | USES_DICE };

/* Returns whether any was new. */
static bool evidence_take(struct evidence *evidence, const struct world *world)
{
    unsigned news = 0;
    for (int h = 0; h < world->herd_count; h++) {
        const struct behaviour *behaviour = world->herds[h].population->behaviour;
        const unsigned uses = behaviour->source ? world->uses : USES_ANYTHING & ~behaviour->ignores;
        news |= uses & ~evidence->uses[h];
        evidence->uses[h] |= uses;
    }
    return news != 0;
}

unsigned evidence_uses(const struct evidence *evidence)
{
    unsigned uses = 0;
    for (int h = 0; h < MAX_HERDS; h++)
        uses |= evidence->uses[h];
    return uses;
}

static struct plan plan_from(const struct evidence *evidence, const struct world *world, bool quiet)
{
    struct plan plan = {0};
    for (int h = 0; h < world->herd_count; h++) {
        const unsigned uses = evidence->doubts_all ? USES_ANYTHING : evidence->uses[h];
        plan.role[h] = quiet                               ? ROLE_ABSENT
                       : uses & (USES_OTHERS | USES_BIRTH) ? ROLE_SHARED
                                                           : ROLE_LONER;
        if (plan.role[h] == ROLE_ABSENT)
            continue;
        const bool shared = plan.role[h] == ROLE_SHARED, has_name = uses & (USES_ID | USES_DICE);
        plan.timed[h] = !shared && uses & USES_TIME;
        plan.named[h] = shared || has_name;
        plan.has_shared |= shared;
        plan.shared_is_timed |= shared && uses & USES_TIME;
        plan.any_timed |= (uses & USES_TIME) != 0;
        plan.has_facing |= (uses & USES_FACING) != 0;
        plan.keeps_new_ids |= shared && has_name;
    }
    return plan;
}

bool ledger_review(struct ledger *ledger, const struct world *world)
{
    if (evidence_take(&ledger->evidence, world))
        ledger_replan(ledger, world);
    return ledger->status == GOING;
}

void ledger_replan(struct ledger *ledger, const struct world *world)
{
    const struct plan plan = plan_from(&ledger->evidence, world, false),
                      quiet_plan = plan_from(&ledger->evidence, world, true);
    if (ledger->status == GOING && (memcmp(&plan, &ledger->plan, sizeof plan) != 0 ||
                                    memcmp(&quiet_plan, &ledger->quiet_plan, sizeof plan) != 0))
        ledger->status = PLAN_CHANGED;
    ledger->plan = plan;
    ledger->quiet_plan = quiet_plan;
}

void ledger_note_failure(struct ledger *ledger, const struct world *world)
{
    ledger->failure = world->failure.cause;
    ledger->status = ledger->failure.chars[0] ? RULE_FAILED : ABANDONED;
}

void ledger_begin(struct ledger *ledger, const struct world *world)
{
    evidence_take(&ledger->evidence, world);
    ledger_replan(ledger, world);
    ledger->status = GOING;
}
