#include "search/plan.h"

#include "sim/game.h"
#include "sim/placement.h"

#include <string.h>

enum { USES_TIME = USES_TICK | USES_DICE };

static uint64_t bit_if(bool condition, int bit)
{
    return (uint64_t)condition << bit;
}

bool usage_add(struct usage *sum, const struct usage *more)
{
    const bool news = (more->uses & ~sum->uses) || (more->variables_read & ~sum->variables_read) ||
                      (more->variables_written & ~sum->variables_written) ||
                      (more->herds_seen & ~sum->herds_seen) ||
                      (more->herds_changed & ~sum->herds_changed) || more->catches > sum->catches ||
                      more->warps_player > sum->warps_player ||
                      more->changes_blocks > sum->changes_blocks;
    sum->uses |= more->uses;
    sum->variables_read |= more->variables_read;
    sum->variables_written |= more->variables_written;
    sum->herds_seen |= more->herds_seen;
    sum->herds_changed |= more->herds_changed;
    sum->catches |= more->catches;
    sum->warps_player |= more->warps_player;
    sum->changes_blocks |= more->changes_blocks;
    return news;
}

bool usage_affects_others(const struct usage *usage)
{
    return usage->uses & USES_BIRTH || usage->variables_written || usage->herds_changed ||
           usage->warps_player || usage->changes_blocks;
}

/* The usage of some herds together. The bit after theirs is for a game's calls with no `me`. */
static struct usage usage_of(const struct ledger *ledger, uint64_t callers)
{
    struct usage sum = {0};
    for (int h = 0; h <= MAX_HERDS; h++)
        if (has_bit(callers, h))
            usage_add(&sum, &ledger->usage[h]);
    return sum;
}

unsigned ledger_uses(const struct ledger *ledger)
{
    return usage_of(ledger, ~ledger->plan.extras).uses;
}

uint64_t ledger_herds_heeded(const struct ledger *ledger)
{
    const struct usage all = usage_of(ledger, UINT64_MAX);
    return all.herds_seen | all.herds_changed;
}

/* Those of the herds that can never meddle, nor create any but others of them. */
static uint64_t keeping_to_themselves(const struct world *world, uint64_t herds)
{
    for (uint64_t before = 0; herds != before;) {
        before = herds;
        for (int h = 0; h < world->herd_count; h++) {
            const struct kind *kind = world->herds[h].kind;
            herds &= ~bit_if(kind->may_meddle || kind->may_create & ~herds, h);
        }
    }
    return herds;
}

/* The herds that block, or that have been seen to begin to. */
static uint64_t find_blockers(const struct ledger *ledger, const struct world *world)
{
    uint64_t blockers = 0;
    for (int h = 0; demo_game(world->demo) && h <= world->herd_count; h++) {
        const struct herd *herd = &world->herds[h];
        if (ledger->usage[h].changes_blocks)
            blockers |= bit_if(h < world->herd_count, h) | ledger->usage[h].herds_changed;
        for (int i = 0; h < world->herd_count && i < herd->count; i++)
            blockers |= bit_if(game_field(herd, BLOCKS_FIELD)[i] != BLOCKS_NOTHING, h);
        blockers |= bit_if(h < world->herd_count && herd->kind->blocks, h);
    }
    return blockers;
}

/*
 * Those that the game calls extra, unless anything else has been seen to depend on one. As they are
 * put back before every beat, what only the tenth coin does is never seen, so their code is asked.
 */
static uint64_t find_extras(const struct ledger *ledger, const struct world *world,
                            uint64_t blockers)
{
    uint64_t extras = 0, written = 0, created = 0;
    for (int h = 0; h < world->herd_count; h++) {
        const struct kind *kind = world->herds[h].kind;
        extras |= bit_if(kind->is_extra && !kind->may_catch && !kind_catches_by_touch(kind), h);
    }
    extras = keeping_to_themselves(world, extras);
    for (int h = 0; h < world->herd_count; h++) {
        written |= has_bit(extras, h) ? world->herds[h].kind->may_write : 0;
        created |= has_bit(extras, h) ? world->herds[h].kind->may_create : 0;
    }
    const struct usage others = usage_of(ledger, ~extras);
    const bool new_ids_matter = others.uses & USES_BIRTH && others.uses & (USES_ID | USES_DICE);
    const bool matter = written & others.variables_read ||
                        (others.herds_seen | blockers) & extras || (created && new_ids_matter);
    return matter ? 0 : extras;
}

/* A thing that never stirs is better shared, as the guide to the goal then knows of it. */
static uint64_t find_loners(const struct ledger *ledger, const struct world *world, uint64_t barred)
{
    uint64_t loners = 0;
    for (int h = 0; h < world->herd_count; h++) {
        const struct kind *kind = world->herds[h].kind;
        loners |= bit_if(!kind->may_meddle && !kind->may_write && !kind->may_create &&
                             !(kind->is_thing && kind->is_still) &&
                             !usage_affects_others(&ledger->usage[h]),
                         h);
    }
    return loners & ~(barred | ledger_herds_heeded(ledger));
}

/* One that was made to block before the search began may be what stops a slide. */
static uint64_t find_hinderers(const struct world *world, uint64_t blockers)
{
    uint64_t enemies = 0;
    for (int h = 0; h < world->herd_count; h++)
        enemies |= bit_if(!world->herds[h].kind->is_thing && !world->herds[h].kind->may_write, h);
    return keeping_to_themselves(world, enemies & ~blockers);
}

/* One that looks at enemies is likely to do so in every beat. */
static uint64_t find_separable(const struct ledger *ledger, const struct world *world,
                               uint64_t shared)
{
    uint64_t enemies = 0, separable = 0;
    for (int h = 0; h < world->herd_count; h++)
        enemies |= bit_if(!world->herds[h].kind->is_thing, h);
    for (int h = 0; demo_game(world->demo) && h < world->herd_count; h++)
        separable |=
            bit_if(world->herds[h].count > 0 && !(ledger->usage[h].herds_seen & enemies), h);
    return separable & enemies & shared;
}

/* All that the loners read, and then whatever changes that, and all that it reads in turn. */
static void find_sensed(const struct ledger *ledger, const struct world *world, uint64_t blockers,
                        struct plan *plan)
{
    const struct game *game = demo_game(world->demo);
    uint64_t callers =
        plan->loners | plan->separable | blockers | bit_if(game_has_leaps(game), world->herd_count);
    for (uint64_t before = 0; game && callers != before;) {
        before = callers;
        const struct usage sensed = usage_of(ledger, callers);
        callers |= sensed.herds_seen;
        plan->sensed_variables = sensed.variables_read;
        for (int h = 0; h <= world->herd_count; h++) {
            const struct usage *usage = &ledger->usage[h];
            callers |= bit_if(usage->warps_player || (usage->herds_changed & callers) ||
                                  (usage->variables_written & sensed.variables_read),
                              h);
        }
    }
    plan->sensed = callers & plan->shared;
    const struct usage *own = &ledger->usage[world->herd_count];
    if (!has_bit(callers, world->herd_count) && (own->herds_seen || own->catches))
        plan->flags |= LONERS_NEED_ALL;
    if (usage_of(ledger, callers & ~plan->loners).uses & USES_TIME)
        plan->flags |= SENSED_IS_TIMED;
}

static struct plan plan_from(const struct ledger *ledger, const struct world *world)
{
    const uint64_t herds = (UINT64_C(1) << world->herd_count) - 1,
                   blockers = find_blockers(ledger, world);
    if (ledger->doubts_all)
        return (struct plan){.shared = herds,
                             .named = herds,
                             .flags = SHARED_IS_TIMED | READS_FACING | KEEPS_NEW_IDS};
    struct plan plan = {.extras = find_extras(ledger, world, blockers),
                        .hinderers = find_hinderers(world, blockers)};
    plan.extra_variables = usage_of(ledger, plan.extras).variables_written;
    plan.loners = ledger->shares_all ? 0 : find_loners(ledger, world, blockers | plan.extras);
    plan.shared = herds & ~plan.loners & ~plan.extras;
    if (!ledger->keeps_together)
        plan.separable = find_separable(
            ledger, world, plan.shared & ~blockers & ~usage_of(ledger, plan.loners).herds_seen);
    plan.named = demo_game(world->demo) ? herds : plan.shared;
    for (int h = 0; h < world->herd_count; h++) {
        plan.timed |= plan.loners & bit_if(ledger->usage[h].uses & USES_TIME, h);
        plan.named |= bit_if(ledger->usage[h].uses & (USES_ID | USES_DICE), h);
    }
    const unsigned all = usage_of(ledger, ~plan.extras).uses,
                   shared = usage_of(ledger, ~plan.extras & ~plan.loners).uses;
    plan.flags =
        (shared & USES_TIME ? SHARED_IS_TIMED : 0) | (all & USES_FACING ? READS_FACING : 0);
    if (plan.shared && (all & USES_ID || shared & USES_DICE))
        plan.flags |= KEEPS_NEW_IDS;
    if (plan.loners | plan.separable)
        find_sensed(ledger, world, blockers, &plan);
    return plan;
}

static bool replan(struct ledger *ledger)
{
    const struct plan plan = plan_from(ledger, ledger->start);
    if (ledger->status == GOING && memcmp(&plan, &ledger->plan, sizeof plan) != 0)
        ledger->status = PLAN_CHANGED;
    ledger->plan = plan;
    return ledger->status == GOING;
}

/* Outside a game, agents heed only those of their own behaviour. */
static struct usage plain_usage(const struct world *world, const struct population *population)
{
    const struct behaviour *behaviour = population->behaviour;
    const unsigned uses = behaviour->source ? world->uses : USES_ANYTHING & ~behaviour->ignores;
    const uint64_t herds = ((UINT64_C(1) << population->herd_count) - 1)
                           << (population->herds - world->herds);
    return (struct usage){uses, .herds_seen = uses & USES_OTHERS ? herds : 0};
}

bool ledger_review(struct ledger *ledger, const struct world *world)
{
    bool news = false;
    for (int h = 0; h < world->herd_count + (world->usage != NULL); h++) {
        const struct usage seen =
            world->usage ? world->usage[h] : plain_usage(world, world->herds[h].population);
        news |= usage_add(&ledger->usage[h], &seen);
    }
    return news ? replan(ledger) : ledger->status == GOING;
}

void ledger_merge(struct ledger *ledger, const struct ledger *other)
{
    for (int h = 0; h <= MAX_HERDS; h++)
        usage_add(&ledger->usage[h], &other->usage[h]);
    replan(ledger);
}

void ledger_begin(struct ledger *ledger, const struct world *start)
{
    ledger->start = start;
    ledger_review(ledger, start);
    replan(ledger);
    ledger->status = GOING;
}

bool ledger_keep_together(struct ledger *ledger)
{
    ledger->keeps_together = true;
    return !replan(ledger);
}

bool ledger_doubt(struct ledger *ledger)
{
    ledger->doubts_all = true;
    return !replan(ledger);
}

void ledger_note_failure(struct ledger *ledger, const struct world *world)
{
    ledger->failure = world->failure.cause;
    ledger->status = world_has_failed(world) ? RULE_FAILED : ABANDONED;
}
