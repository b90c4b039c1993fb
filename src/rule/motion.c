#include "rule/motion.h"

#include "base/memory.h"
#include "base/task.h"
#include "rule/births.h"
#include "rule/code.h"
#include "rule/script.h"
#include "sim/step.h"

#include "rule/stepping.h"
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
    const struct rule_kind *kind;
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

static void decide(struct tick *tick, struct actor *actor, float carried)
{
    const struct rule_kind *kind = tick->kind;
    const int i = actor->index;
    if (actor->outcome.dies) {
        motion(kind, tick->herd, DYING)[i] = 1;
        tick->has_dying = true;
    }
    keep_cone(actor, tick->herd);
    if (actor->outcome.catches) {
        pthread_mutex_lock(&tick->lock);
        game_declare_catch(tick->herd->population->world, tick->herd, actor->self.id,
                           actor->catch_reason);
        pthread_mutex_unlock(&tick->lock);
    }
    if (kind->on_grid)
        step_check(actor);
    if (kind->on_grid && !kind->solid) {
        set_out(kind, tick->herd, i, &actor->self, &actor->outcome, carried);
        return;
    }
    self_store(&actor->self, kind, tick->herd, i);
    if (kind->solid)
        tick->cache->claims[i] = (struct claim){true, carried, actor->outcome};
}

/* Ranges after a failure are left, but never one before it, so that the first is reported. */
static void step_range(void *context, int first, int end)
{
    struct tick *tick = context;
    const struct rule_kind *kind = tick->kind;
    struct births *births = &tick->cache->births[first / CALLS_PER_RANGE];
    struct failure failure;
    struct script *script = script_prepare(tick->rule, &tick->around, &failure);
    struct actor actor;
    actor_begin(&actor, kind, &tick->around);

    const float *dying = motion(kind, tick->herd, DYING);
    int calls = 0;
    for (int i = first; i < end && i < tick->first_failed; i++) {
        float carried = 0;
        if (dying[i] != 0) {
            tick->has_dying = true; /* since it was spawned */
            continue;
        }
        if (kind->on_grid && !glide(kind, tick->herd, i, &carried))
            continue;
        calls++;
        actor.index = i;
        actor.probe = i == tick->probed ? tick->probe : NULL;
        /* Past the limit, each range keeps only its first, to be named in the error. */
        actor.births = tick->room >= 0 || births->count == 0 ? births : NULL;
        self_load(&actor.self, kind, tick->herd, i);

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

static void occupy(struct occupancy *occupancy, const struct rule_kind *kind,
                   const struct herd *herd)
{
    const struct map *map = &herd->population->world->map;
    occupancy_clear(occupancy, map);
    for (int i = 0; i < herd->count; i++) {
        occupancy_add(occupancy, map_index(map, herd_cell(herd, i)), i);
        if (kind->on_grid)
            occupancy_add(occupancy, map_index(map, destination_of(kind, herd, i)), i);
    }
}

static void settle_claims(const struct tick *tick)
{
    const struct herd *herd = tick->herd;
    struct occupancy *occupancy = &tick->cache->occupancy;
    occupy(occupancy, tick->kind, herd);
    for (int i = 0; i < herd->count; i++) {
        struct claim *claim = &tick->cache->claims[i];
        if (!claim->made)
            continue;
        struct self self;
        struct cell *step = &claim->outcome.step;
        self_load(&self, tick->kind, herd, i);
        const int to = map_index(tick->around.map,
                                 (struct cell){(int)self.x + step->x, (int)self.y + step->y});
        if (is_step(*step) && !occupancy_allows(occupancy, to, i)) {
            self.blocked = true;
            *step = (struct cell){0, 0};
        } else {
            occupancy_add(occupancy, to, i);
        }
        set_out(tick->kind, herd, i, &self, &claim->outcome, claim->carried);
    }
}

static bool settle_births_and_deaths(struct tick *tick, int adults)
{
    struct cache *cache = tick->cache;
    for (int range = 0; range < divide_up(adults, CALLS_PER_RANGE); range++) {
        const struct births *births = &cache->births[range];
        if (tick->room < 0 && births->count > 0)
            return refuse_births(tick->rule, tick->herd, births->entries[0]);
        give_birth(tick->kind, tick->herd, births);
    }
    int dead = 0;
    for (int i = 0; tick->has_dying && i < adults; i++) {
        if (motion(tick->kind, tick->herd, DYING)[i] == 0)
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
    occupy(&crowd->occupancy, rule_kind_of(crowd->before.population->herds), &crowd->before);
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

static void clear_requests(struct cache *cache, const struct rule_kind *kind, int agents)
{
    const int ranges = divide_up(agents, CALLS_PER_RANGE);
    cache->births = grow(cache->births, &cache->range_capacity, ranges, sizeof *cache->births);
    for (; cache->range_count < ranges; cache->range_count++)
        cache->births[cache->range_count] = (struct births){0};
    for (int i = 0; i < ranges; i++)
        cache->births[i].count = 0;
    if (kind->solid && agents > 0) {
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
        .kind = rule_kind_of(herd),
        .herd = herd,
        .cache = population->cache,
        .around = surroundings_of(population, herd->salt, ENTRY_DECIDE),
        .probe = observer->probe,
        .probed = observed_agent(observer, herd),
        .room = room_for_children(herd),
        .first_failed = adults,
        .lock = PTHREAD_MUTEX_INITIALIZER,
    };
    tick.around.crowd = &tick.cache->crowd;
    gather_crowd(tick.around.crowd, herd);
    clear_requests(tick.cache, tick.kind, adults);
    const bool finished = pool_for(adults, CALLS_PER_RANGE, step_range, &tick);
    population->world->uses |= tick.uses | (tick.kind->solid ? USES_OTHERS : 0) |
                               (tick.kind->states_follow_moves ? USES_PLAYER : 0);
    population->world->calls += tick.calls;
    if (!finished || tick.first_failed < adults)
        return false;
    if (tick.kind->solid)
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
    const struct rule_kind *kind = rule->rule_kinds;
    const struct surroundings around = surroundings_of(herd->population, herd->salt, ENTRY_SPAWN);
    if (kind->solid && world->tick == 0 && herd->id[i] < (uint32_t)around.param[RULE_COUNT])
        make_way(herd, i);
    struct actor actor;
    actor_begin(&actor, kind, &around);
    self_begin(&actor.self, kind, around.target, herd->x[i], herd->y[i]);
    actor.self.id = herd->id[i];
    actor.index = i;
    actor.births = births;
    struct script *script = script_prepare(rule, &around, &world->failure);
    if (!script || !script_call(script, ENTRY_SPAWN, &actor, &world->failure))
        return;
    self_store(&actor.self, kind, herd, i);
    keep_cone(&actor, herd);
    if (actor.outcome.catches)
        game_declare_catch(world, herd, herd->id[i], actor.catch_reason);
    motion(kind, herd, DYING)[i] = actor.outcome.dies;
    if (kind->on_grid)
        come_to_rest(kind, herd, i);
    if (births->count > 0 && actor.outcome.children > room_for_children(herd))
        refuse_births(rule, herd, births->entries[0]);
    else
        give_birth(kind, herd, births);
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
    for (int state = 0; state < rule_kind_of(herd)->state_count; state++)
        values[1 + state] = counts[state];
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
    behaviour->claims = rule_claims;
    behaviour->ignores = USES_ANYTHING;
    behaviour->forget = forget_cones;
    behaviour->cache_size = sizeof(struct cache);
    behaviour->free_cache = free_cache;
    pursuit_attach(rule);
}
