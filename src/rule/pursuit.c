/* A grid rule as the analyses follow it: one agent alone, a decision at a time. */
#include "rule/motion.h"

#include "base/memory.h"
#include "rule/script.h"
#include "rule/stepping.h"

#include <stdlib.h>
#include <string.h>

/* An agent's memory is these, and then its fields. */
enum { KEPT_STATE, KEPT_HEADING, KEPT_BLOCKED, KEPT_FIELDS };
_Static_assert(KEPT_FIELDS + MAX_RULE_FIELDS <= MAX_MEMORY, "it must all fit");

struct rule_tracing {
    struct rule *rule;
    struct surroundings around;
};

static void *open_tracing(const struct pursuit_terms *terms)
{
    struct rule_tracing *tracing = allocate_aligned(1, sizeof *tracing);
    *tracing = (struct rule_tracing){rule_of(terms->behaviour),
                                     {terms->map, terms->param, .facing = terms->facing}};
    return tracing;
}

static bool aim(void *context, struct cell target)
{
    struct rule_tracing *tracing = context;
    tracing->around.target = target;
    return true;
}

static enum trace_status ask(struct rule_tracing *tracing, enum entry entry,
                             struct traced_agent *agent, struct text *why)
{
    const struct rule_kind *kind = tracing->rule->rule_kinds;
    const size_t field_bytes = sizeof(float) * kind->field_count;
    struct actor actor;
    struct self *self = &actor.self;
    actor_begin(&actor, kind, &tracing->around);
    self_begin(self, kind, tracing->around.target, (float)agent->cell.x + 0.5F,
               (float)agent->cell.y + 0.5F);
    if (entry == ENTRY_DECIDE) {
        self->state = (int)agent->memory[KEPT_STATE];
        self->heading = agent->memory[KEPT_HEADING];
        self->blocked = agent->memory[KEPT_BLOCKED] != 0;
        memcpy(self->field, agent->memory + KEPT_FIELDS, field_bytes);
    }
    struct failure failure;
    struct script *script = script_prepare(tracing->rule, &tracing->around, &failure);
    const bool ok = script && script_call(script, entry, &actor, &failure);
    /* After that, even an error may come of asking where a real run would not. */
    const unsigned uses = actor.outcome.uses;
    const char *used = uses & USES_DICE        ? "math.random"
                       : uses & USES_TICK      ? "tick"
                       : uses & USES_ID        ? "me.id"
                       : uses & USES_DEATH     ? "die"
                       : uses & USES_BIRTH     ? "clone"
                       : actor.outcome.catches ? "catch"
                                               : NULL;
    if (used) {
        text_set(why, "uses %s", used);
        return NEEDS_SIMULATION;
    }
    if (!ok) {
        *why = failure.cause;
        return TRACE_FAILED;
    }
    if (entry == ENTRY_DECIDE) {
        step_check(&actor);
        step_take(kind, self, actor.outcome, cell_equal(agent->cell, tracing->around.target));
        agent->cell.x += actor.outcome.step.x;
        agent->cell.y += actor.outcome.step.y;
    }
    agent->rests = kind->states[self->state].resting;
    agent->uses |= uses | (kind->solid ? USES_OTHERS : 0);
    agent->memory[KEPT_STATE] = (float)self->state;
    agent->memory[KEPT_HEADING] = kind->heading_field < 0 ? self->heading : 0;
    agent->memory[KEPT_BLOCKED] = self->blocked;
    memcpy(agent->memory + KEPT_FIELDS, self->field, field_bytes);
    return TRACED;
}

static enum trace_status start(void *tracing, struct traced_agent *agent, struct text *why)
{
    return ask(tracing, ENTRY_SPAWN, agent, why);
}

static enum trace_status next(void *tracing, struct traced_agent *agent, struct text *why)
{
    return ask(tracing, ENTRY_DECIDE, agent, why);
}

void pursuit_attach(struct rule *rule)
{
    const struct rule_kind *kind = rule->rule_kinds;
    if (kind->on_grid)
        rule->pursuit = (struct pursuit){KEPT_FIELDS + kind->field_count,
                                         kind->diagonals,
                                         .open = open_tracing,
                                         .close = free,
                                         .aim = aim,
                                         .start = start,
                                         .next = next};
    else
        rule->pursuit.needs_simulation = "moves freely";
}
