#include "rule/motion.h"

#include "base/memory.h"
#include "base/task.h"
#include "rule/births.h"
#include "rule/code.h"
#include "rule/script.h"
#include "sim/step.h"

#include "sim/game.h"
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* A call is dear, so few agents are worth a thread. */
enum { CALLS_PER_RANGE = 256 };

/* The step that an agent of a solid rule wants, until the others have had their say. */
struct claim {
    bool made;
    float carried;
    struct call_outcome outcome;
};

struct cache {
    struct crowd crowd;
    struct occupancy occupancy; /* as claims are settled */
    struct flood spare_cells;
    struct claim *claims;
    int claim_capacity;
    struct births *births; /* one list for each range */
    int range_count, range_capacity;
    int *dead, dead_capacity;
};

/* What the ranges of one tick share. */
struct tick {
    struct rule *rule;
    struct herd *herd;
    struct cache *cache;
    struct surroundings around;
    struct probe *probe;
    int probed;
    atomic_int room; /* for children */
    atomic_bool has_dying;
    atomic_uint uses;
    atomic_int calls;
    atomic_int first_failed; /* the index of that agent; else the count */
    pthread_mutex_t lock;    /* of the world's failure and catches */
};

static void load_self(struct self *self, const struct rule *rule, const struct herd *herd, int i)
{
    self->id = herd->id[i];
    self->state = herd->state[i];
    self->blocked = motion(rule, herd, BLOCKED)[i] != 0;
    self->x = herd->x[i];
    self->y = herd->y[i];
    self->heading = herd->heading[i];
    for (int f = 0; f < rule->field_count; f++)
        self->field[f] = herd->field[f][i];
}

static void store_self(const struct self *self, const struct rule *rule, const struct herd *herd,
                       int i)
{
    herd->state[i] = self->state;
    motion(rule, herd, BLOCKED)[i] = self->blocked;
    herd->x[i] = self->x;
    herd->y[i] = self->y;
    herd->heading[i] = rule->heading_field < 0
                           ? self->heading
                           : heading_from((double)self->field[rule->heading_field]);
    for (int f = 0; f < rule->field_count; f++)
        herd->field[f][i] = self->field[f];
}

void self_begin(struct self *self, const struct rule *rule, const struct surroundings *around,
                float x, float y)
{
    const bool arrived =
        rule->states_follow_moves && cell_equal((struct cell){(int)x, (int)y}, around->target);
    self->id = 0;
    self->state = arrived ? STATE_ARRIVED : 0;
    self->blocked = false;
    self->x = x;
    self->y = y;
    self->heading = 0;
    memcpy(self->field, rule->initial, sizeof(float) * rule->field_count);
}

static struct surroundings surroundings_of(const struct herd *herd, enum entry entry)
{
    const struct world *world = herd->population->world;
    const struct dice dice = herd_dice(herd, entry);
    return (struct surroundings){&world->map,
                                 herd->population->param,
                                 world->target,
                                 world->facing,
                                 world->tick,
                                 .dice_key = (uint64_t)dice.first << 32 | dice.second,
                                 .single_precision = world->single_precision,
                                 .notes_player = world->notes_player};
}

static bool is_step(struct cell step)
{
    return step.x != 0 || step.y != 0;
}

static float speed_of(const struct rule *rule, const float *param, float own)
{
    return clamp_float(own < 0 ? param[rule->speed_param] : own, 0, TICKS_PER_SECOND);
}

void step_check(struct actor *actor)
{
    struct cell *step = &actor->outcome.step;
    const struct cell to = {(int)actor->self.x + step->x, (int)actor->self.y + step->y};
    actor->self.blocked = is_step(*step) && !map_open(actor->around->map, to);
    if (actor->self.blocked ||
        speed_of(actor->rule, actor->around->param, actor->outcome.speed) == 0)
        *step = (struct cell){0, 0};
}

void step_take(const struct rule *rule, struct self *self, struct call_outcome outcome,
               bool on_target)
{
    if (is_step(outcome.step))
        self->heading = angle_of((float)outcome.step.x, (float)outcome.step.y) + 0.0F;
    if (rule->states_follow_moves && !outcome.state_set)
        self->state = is_step(outcome.step) ? STATE_MOVING
                      : on_target           ? STATE_ARRIVED
                                            : STATE_STUCK;
}

static struct cell step_of(const struct rule *rule, const struct herd *herd, int i)
{
    return (struct cell){(int)motion(rule, herd, STEP_X)[i], (int)motion(rule, herd, STEP_Y)[i]};
}

static struct cell destination_of(const struct rule *rule, const struct herd *herd, int i)
{
    const struct cell step = step_of(rule, herd, i);
    return (struct cell){(int)motion(rule, herd, FROM_X)[i] + step.x,
                         (int)motion(rule, herd, FROM_Y)[i] + step.y};
}

/* Progress is in sixtieths of a step, so that round speeds take whole numbers of ticks. */
static void place(const struct rule *rule, const struct herd *herd, int i, float progress)
{
    const struct cell step = step_of(rule, herd, i);
    const float from_x = motion(rule, herd, FROM_X)[i], from_y = motion(rule, herd, FROM_Y)[i];
    float share = per_tick(progress);
    /* A diagonal goes through a corner, where rounding could leave it in a third cell. */
    const float corner = 0.001F;
    if (step.x != 0 && step.y != 0 && fabsf(share - 0.5F) < corner)
        share = share < 0.5F ? 0.5F - corner : 0.5F + corner;
    motion(rule, herd, PROGRESS)[i] = progress;
    herd->x[i] = from_x + 0.5F + (float)step.x * share;
    herd->y[i] = from_y + 0.5F + (float)step.y * share;
}

/* Returns whether it is now on a centre, and the share of the tick that is left over. */
static bool glide(const struct tick *tick, int i, float *carried)
{
    const struct rule *rule = tick->rule;
    const struct herd *herd = tick->herd;
    *carried = 0;
    if (!is_step(step_of(rule, herd, i)))
        return true;
    const float speed = speed_of(rule, tick->around.param, motion(rule, herd, STEP_SPEED)[i]);
    const float progress = motion(rule, herd, PROGRESS)[i] + speed;
    place(rule, herd, i, fminf(progress, TICKS_PER_SECOND));
    if (progress < TICKS_PER_SECOND)
        return false;
    *carried = (progress - TICKS_PER_SECOND) / speed;
    motion(rule, herd, FROM_X)[i] += motion(rule, herd, STEP_X)[i];
    motion(rule, herd, FROM_Y)[i] += motion(rule, herd, STEP_Y)[i];
    motion(rule, herd, STEP_X)[i] = motion(rule, herd, STEP_Y)[i] =
        motion(rule, herd, PROGRESS)[i] = 0;
    return true;
}

static void set_out(const struct tick *tick, int i, struct self *self, const struct claim *claim)
{
    const struct rule *rule = tick->rule;
    const struct herd *herd = tick->herd;
    const struct call_outcome *outcome = &claim->outcome;
    step_take(rule, self, *outcome, cell_equal(herd_cell(herd, i), tick->around.target));
    store_self(self, rule, herd, i);
    motion(rule, herd, STEP_X)[i] = (float)outcome->step.x;
    motion(rule, herd, STEP_Y)[i] = (float)outcome->step.y;
    motion(rule, herd, STEP_SPEED)[i] = outcome->speed;
    if (is_step(outcome->step))
        place(rule, herd, i,
              fminf(claim->carried * speed_of(rule, tick->around.param, outcome->speed),
                    TICKS_PER_SECOND - 1));
}

static void note_failure(struct tick *tick, int i, const struct failure *failure)
{
    pthread_mutex_lock(&tick->lock);
    if (i < tick->first_failed) {
        struct world *world = tick->herd->population->world;
        tick->first_failed = i;
        world->failure = *failure;
        world->failure.kind = tick->herd->kind;
        world->failure.id = tick->herd->id[i];
    }
    pthread_mutex_unlock(&tick->lock);
}

/* Keeps what a call has seen and caught. */
static void note_looks(const struct actor *actor, const struct herd *herd)
{
    motion(actor->rule, herd, CONE_RANGE)[actor->index] = actor->outcome.cone_range;
    motion(actor->rule, herd, CONE_DEGREES)[actor->index] = actor->outcome.cone_degrees;
    if (actor->outcome.catches)
        game_declare_catch(herd->population->world, herd, actor->self.id, actor->catch_reason);
}

static void decide(struct tick *tick, struct actor *actor, float carried)
{
    const struct rule *rule = tick->rule;
    const int i = actor->index;
    if (actor->outcome.dies) {
        motion(rule, tick->herd, DYING)[i] = 1;
        tick->has_dying = true;
    }
    if (actor->outcome.catches)
        pthread_mutex_lock(&tick->lock);
    note_looks(actor, tick->herd);
    if (actor->outcome.catches)
        pthread_mutex_unlock(&tick->lock);
    if (rule->on_grid)
        step_check(actor);
    if (rule->on_grid && !rule->solid) {
        set_out(tick, i, &actor->self, &(struct claim){true, carried, actor->outcome});
        return;
    }
    store_self(&actor->self, rule, tick->herd, i);
    if (rule->solid)
        tick->cache->claims[i] = (struct claim){true, carried, actor->outcome};
}

/* Ranges after a failure are left, but never one before it, so that the first is reported. */
static void step_range(void *context, int first, int end)
{
    struct tick *tick = context;
    const struct rule *rule = tick->rule;
    struct births *births = &tick->cache->births[first / CALLS_PER_RANGE];
    struct failure failure;
    struct script *script = script_prepare(tick->rule, &tick->around, &failure);
    struct actor actor;
    actor_begin(&actor, rule, &tick->around);
    int calls = 0;
    for (int i = first; i < end && i < tick->first_failed; i++) {
        float carried = 0;
        if (motion(rule, tick->herd, DYING)[i] != 0) {
            tick->has_dying = true; /* since it was spawned */
            continue;
        }
        if (rule->on_grid && !glide(tick, i, &carried))
            continue;
        calls++;
        actor.index = i;
        actor.probe = i == tick->probed ? tick->probe : NULL;
        /* Past the limit, each range keeps only its first, to be named in the error. */
        actor.births = tick->room >= 0 || births->count == 0 ? births : NULL;
        load_self(&actor.self, rule, tick->herd, i);
        if (!script || !script_call(script, ENTRY_DECIDE, &actor, &failure)) {
            tick->uses |= actor.outcome.uses;
            note_failure(tick, i, &failure);
            return;
        }
        if (actor.outcome.uses & ~tick->uses)
            tick->uses |= actor.outcome.uses;
        if (actor.outcome.children > 0)
            tick->room -= actor.outcome.children;
        decide(tick, &actor, carried);
    }
    if (calls > 0)
        tick->calls += calls;
}

static void occupy(struct occupancy *occupancy, const struct rule *rule, const struct herd *herd)
{
    const struct map *map = &herd->population->world->map;
    occupancy_clear(occupancy, map);
    for (int i = 0; i < herd->count; i++) {
        occupancy_add(occupancy, map_index(map, herd_cell(herd, i)), i);
        if (rule->on_grid)
            occupancy_add(occupancy, map_index(map, destination_of(rule, herd, i)), i);
    }
}

static void settle_claims(const struct tick *tick)
{
    const struct herd *herd = tick->herd;
    struct occupancy *occupancy = &tick->cache->occupancy;
    occupy(occupancy, tick->rule, herd);
    for (int i = 0; i < herd->count; i++) {
        struct claim *claim = &tick->cache->claims[i];
        if (!claim->made)
            continue;
        struct self self;
        struct cell *step = &claim->outcome.step;
        load_self(&self, tick->rule, herd, i);
        const int to = map_index(tick->around.map,
                                 (struct cell){(int)self.x + step->x, (int)self.y + step->y});
        if (is_step(*step) && !occupancy_allows(occupancy, to, i)) {
            self.blocked = true;
            *step = (struct cell){0, 0};
        } else {
            occupancy_add(occupancy, to, i);
        }
        set_out(tick, i, &self, claim);
    }
}

static bool settle_births_and_deaths(struct tick *tick, int adults)
{
    struct cache *cache = tick->cache;
    for (int range = 0; range < divide_up(adults, CALLS_PER_RANGE); range++) {
        const struct births *births = &cache->births[range];
        if (tick->room < 0 && births->count > 0)
            return refuse_births(tick->rule, tick->herd, births->entries[0]);
        give_birth(tick->rule, tick->herd, births);
    }
    int dead = 0;
    for (int i = 0; tick->has_dying && i < adults; i++) {
        if (motion(tick->rule, tick->herd, DYING)[i] == 0)
            continue;
        cache->dead = grow(cache->dead, &cache->dead_capacity, dead + 1, sizeof *cache->dead);
        cache->dead[dead++] = i;
    }
    herd_remove(tick->herd, cache->dead, dead);
    return true;
}

/* Lays out the others as they stand, so that no call sees what another has done in this tick. */
static void gather_crowd(struct crowd *crowd, const struct herd *herd)
{
    if (!crowd->before.kind) {
        herd_init(&crowd->before, herd->kind, herd->population);
        pthread_mutex_init(&crowd->lock, NULL);
    }
    herd_copy(&crowd->before, herd);
    atomic_store_explicit(&crowd->has_neighbours, false, memory_order_relaxed);
    atomic_store_explicit(&crowd->has_occupancy, false, memory_order_relaxed);
}

static void index_neighbours(struct crowd *crowd)
{
    const struct herd *herd = &crowd->before;
    neighbours_reset(&crowd->neighbours, herd->count);
    for (int i = 0; i < herd->count; i++)
        neighbours_offer(&crowd->neighbours, (struct neighbour){herd->x[i], herd->y[i], i}, true);
    neighbours_sort(&crowd->neighbours);
}

static void index_cells(struct crowd *crowd)
{
    occupy(&crowd->occupancy, rule_of(crowd->before.population->behaviour), &crowd->before);
}

static void index_once(struct crowd *crowd, atomic_bool *done, void (*index)(struct crowd *crowd))
{
    if (*done)
        return;
    pthread_mutex_lock(&crowd->lock);
    if (!*done)
        index(crowd);
    *done = true;
    pthread_mutex_unlock(&crowd->lock);
}

const struct neighbours *crowd_neighbours(struct crowd *crowd)
{
    index_once(crowd, &crowd->has_neighbours, index_neighbours);
    return &crowd->neighbours;
}

const struct occupancy *crowd_occupancy(struct crowd *crowd)
{
    index_once(crowd, &crowd->has_occupancy, index_cells);
    return &crowd->occupancy;
}

static void clear_requests(struct cache *cache, const struct rule *rule, int agents)
{
    const int ranges = divide_up(agents, CALLS_PER_RANGE);
    cache->births = grow(cache->births, &cache->range_capacity, ranges, sizeof *cache->births);
    for (; cache->range_count < ranges; cache->range_count++)
        cache->births[cache->range_count] = (struct births){0};
    for (int i = 0; i < ranges; i++)
        cache->births[i].count = 0;
    if (rule->solid && agents > 0) {
        cache->claims = grow(cache->claims, &cache->claim_capacity, agents, sizeof *cache->claims);
        memset(cache->claims, 0, sizeof *cache->claims * agents);
    }
}

static bool step_all(struct population *population, struct observer *observer)
{
    struct herd *herd = population->herds;
    const int adults = herd->count;
    struct tick tick = {
        .rule = rule_of(population->behaviour),
        .herd = herd,
        .cache = population->cache,
        .around = surroundings_of(herd, ENTRY_DECIDE),
        .probe = observer->probe,
        .probed = observed_agent(observer, herd),
        .room = room_for_children(herd),
        .first_failed = adults,
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    tick.around.crowd = &tick.cache->crowd;
    gather_crowd(tick.around.crowd, herd);
    clear_requests(tick.cache, tick.rule, adults);
    const bool finished = pool_for(adults, CALLS_PER_RANGE, step_range, &tick);
    population->world->uses |= tick.uses | (tick.rule->solid ? USES_OTHERS : 0) |
                               (tick.rule->states_follow_moves ? USES_PLAYER : 0);
    population->world->calls += tick.calls;
    if (!finished || tick.first_failed < adults)
        return false;
    if (tick.rule->solid)
        settle_claims(&tick);
    return settle_births_and_deaths(&tick, adults);
}

/* The starters of a solid rule spread to the nearest cells that are not yet taken. */
static void make_way(struct herd *herd, int i)
{
    enum { FARTHEST = 64 };
    struct cache *cache = herd->population->cache;
    const struct map *map = &herd->population->world->map;
    struct cell cell = herd_cell(herd, i);
    if (i == 0 || !cache->occupancy.holder)
        occupancy_clear(&cache->occupancy, map);
    for (int reach = 1, tried = 0;
         reach <= FARTHEST && !occupancy_allows(&cache->occupancy, map_index(map, cell), i);
         reach *= 2) {
        flood_from(&cache->spare_cells, map, herd_cell(herd, i), reach);
        while (tried < cache->spare_cells.count &&
               !occupancy_allows(&cache->occupancy, map_index(map, cell), i))
            cell = cell_widen(cache->spare_cells.order[tried++]);
    }
    occupancy_add(&cache->occupancy, map_index(map, cell), i);
    herd->x[i] = (float)cell.x + 0.5F;
    herd->y[i] = (float)cell.y + 0.5F;
}

static void spawn_by_rule(struct herd *herd, int i, struct births *births)
{
    struct rule *rule = rule_of(herd->population->behaviour);
    struct world *world = herd->population->world;
    const struct surroundings around = surroundings_of(herd, ENTRY_SPAWN);
    if (rule->solid && world->tick == 0 && herd->id[i] < (uint32_t)around.param[RULE_COUNT])
        make_way(herd, i);
    struct actor actor;
    actor_begin(&actor, rule, &around);
    self_begin(&actor.self, rule, &around, herd->x[i], herd->y[i]);
    actor.self.id = herd->id[i];
    actor.index = i;
    actor.births = births;
    struct script *script = script_prepare(rule, &around, &world->failure);
    if (!script || !script_call(script, ENTRY_SPAWN, &actor, &world->failure))
        return;
    store_self(&actor.self, rule, herd, i);
    note_looks(&actor, herd);
    motion(rule, herd, DYING)[i] = actor.outcome.dies;
    if (rule->on_grid) {
        motion(rule, herd, FROM_X)[i] = floorf(herd->x[i]);
        motion(rule, herd, FROM_Y)[i] = floorf(herd->y[i]);
    }
    if (births->count > 0 && actor.outcome.children > room_for_children(herd))
        refuse_births(rule, herd, births->entries[0]);
    else
        give_birth(rule, herd, births);
}

/* It may be part of an input, which cannot be left half done. */
static void spawn(struct herd *herd, int i)
{
    struct task *task = task_current(), never_abandoned = {0};
    struct births births = {0};
    task_adopt(&never_abandoned);
    spawn_by_rule(herd, i, &births);
    task_adopt(task);
    free(births.entries);
}

static void totals(const struct population *population, double *values)
{
    const struct herd *herd = population->herds;
    int counts[MAX_RULE_STATES] = {0};
    for (int i = 0; i < herd->count; i++)
        counts[herd->state[i]]++;
    values[0] = herd->count;
    for (int state = 0; state < rule_of(population->behaviour)->state_count; state++)
        values[1 + state] = counts[state];
}

static bool claims(const struct herd *herd, int i, struct cell cell)
{
    const struct rule *rule = rule_of(herd->population->behaviour);
    if (rule->on_grid)
        return cell_equal(cell, destination_of(rule, herd, i));
    const float reach = 0.5F + herd_radius(herd);
    return fabsf(herd->x[i] - (float)cell.x - 0.5F) < reach &&
           fabsf(herd->y[i] - (float)cell.y - 0.5F) < reach;
}

/* They are kept only to be drawn. */
static void forget_cones(struct herd *herd)
{
    for (int i = 0; i < herd->count; i++)
        herd->field[herd->kind->cone_field][i] = herd->field[herd->kind->cone_field + 1][i] = 0;
}

static void free_cache(void *subject)
{
    struct cache *cache = subject;
    herd_free(&cache->crowd.before);
    neighbours_free(&cache->crowd.neighbours);
    occupancy_free(&cache->crowd.occupancy);
    occupancy_free(&cache->occupancy);
    flood_free(&cache->spare_cells);
    for (int i = 0; i < cache->range_count; i++)
        free(cache->births[i].entries);
    free(cache->births);
    free(cache->claims);
    free(cache->dead);
}

void motion_attach(struct rule *rule)
{
    struct behaviour *behaviour = &rule->behaviour;
    behaviour->spawn = spawn;
    behaviour->step = step_all;
    behaviour->totals = totals;
    behaviour->claims = claims;
    behaviour->ignores = USES_ANYTHING;
    behaviour->forget = forget_cones;
    behaviour->cache_size = sizeof(struct cache);
    behaviour->free_cache = free_cache;
    pursuit_attach(rule);
}
