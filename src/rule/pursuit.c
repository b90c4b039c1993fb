/* A grid rule as the analyses follow it: one agent alone, a decision at a time. */
#include "rule/motion.h"

#include "base/memory.h"
#include "rule/script.h"

#include <stdlib.h>
#include <string.h>

/* An agent's memory is these, and then its fields. */
enum { KEPT_STATE, KEPT_HEADING, KEPT_BLOCKED, KEPT_FIELDS };
_Static_assert(KEPT_FIELDS + MAX_RULE_FIELDS <= MAX_MEMORY, "it must all fit");

struct rule_pursuer {
    struct rule *rule;
    struct surroundings around;
};

static void *open_pursuer(const struct pursuit_terms *terms)
{
    struct rule_pursuer *pursuer = allocate_aligned(1, sizeof *pursuer);
    *pursuer = (struct rule_pursuer){rule_of(terms->behaviour),
                                     {terms->map, terms->param, .facing = terms->facing}};
    return pursuer;
}

static bool aim(void *context, struct cell target)
{
    struct rule_pursuer *pursuer = context;
    pursuer->around.target = target;
    return true;
}

static enum answer ask(struct rule_pursuer *pursuer, enum entry entry, struct standing *agent,
                       struct text *why)
{
    const struct rule *rule = pursuer->rule;
    const size_t field_bytes = sizeof(float) * rule->field_count;
    struct actor actor;
    struct self *self = &actor.self;
    actor_begin(&actor, rule, &pursuer->around);
    self_begin(self, rule, &pursuer->around, (float)agent->cell.x + 0.5F,
               (float)agent->cell.y + 0.5F);
    if (entry == ENTRY_DECIDE) {
        self->state = (int)agent->memory[KEPT_STATE];
        self->heading = agent->memory[KEPT_HEADING];
        self->blocked = agent->memory[KEPT_BLOCKED] != 0;
        memcpy(self->field, agent->memory + KEPT_FIELDS, field_bytes);
    }
    struct failure failure;
    struct script *script = script_prepare(pursuer->rule, &pursuer->around, &failure);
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
        return UNFORESEEABLE;
    }
    if (!ok) {
        *why = failure.cause;
        return UNANSWERED;
    }
    if (entry == ENTRY_DECIDE) {
        step_check(&actor);
        step_take(rule, self, actor.outcome, cell_equal(agent->cell, pursuer->around.target));
        agent->cell.x += actor.outcome.step.x;
        agent->cell.y += actor.outcome.step.y;
    }
    agent->memory[KEPT_STATE] = (float)self->state;
    agent->memory[KEPT_HEADING] = rule->heading_field < 0 ? self->heading : 0;
    agent->memory[KEPT_BLOCKED] = self->blocked;
    memcpy(agent->memory + KEPT_FIELDS, self->field, field_bytes);
    return ANSWERED;
}

static enum answer start(void *pursuer, struct standing *agent, struct text *why)
{
    return ask(pursuer, ENTRY_SPAWN, agent, why);
}

static enum answer next(void *pursuer, struct standing *agent, struct text *why)
{
    return ask(pursuer, ENTRY_DECIDE, agent, why);
}

void pursuit_attach(struct rule *rule)
{
    const bool diagonals = rule->pursuit.diagonals;
    if (rule->on_grid)
        rule->pursuit = (struct pursuit){KEPT_FIELDS + rule->field_count,
                                         diagonals,
                                         .open = open_pursuer,
                                         .close = free,
                                         .aim = aim,
                                         .start = start,
                                         .next = next};
    else
        rule->pursuit.unforeseeable = "moves freely";
}
