/*
 * One tick of the ecosystem. Spores drift; all organisms sense that same snapshot; births and
 * meals are settled in the order of ids; and then each organism starves a little, and swims.
 */
#include "behaviours/ecosystem.h"

#include "base/memory.h"

#include <stdlib.h>

enum { SWIMMERS_PER_RANGE = 4096 };

static const struct event_type birth = {"birth", 218, 2.5F, true};
static const struct event_type death = {"death", 243, 3.5F, true};
static const struct event_type meal = {"meal", 229, 0, false};

static float roll(const struct herd *herd, int i, int draw, float low, float high)
{
    return dice_between(herd_dice(herd, draw), herd->id[i], low, high);
}

void ecosystem_spawn(struct herd *herd, int i)
{
    const float *param = herd->population->param;
    if (kind_of(herd) == SPORES) {
        herd->state[i] = roll(herd, i, DRAW_NEW_RICH, 0, 1) < param[SPORE_RICH] ? RICH : PLAIN;
        herd->field[SPORE_VX][i] =
            roll(herd, i, DRAW_NEW_VX, -param[SPORE_SPEED], param[SPORE_SPEED]);
        herd->field[SPORE_VY][i] =
            roll(herd, i, DRAW_NEW_VY, -param[SPORE_SPEED], param[SPORE_SPEED]);
        herd->field[SPORE_SIZE][i] =
            roll(herd, i, DRAW_NEW_SIZE, param[SPORE_SMALLEST], param[SPORE_LARGEST]);
        return;
    }
    const float *trait = traits_of(herd);
    herd->heading[i] = herd->field[AIM][i] = angle_wrap(roll(herd, i, DRAW_NEW_HEADING, -180, 180));
    herd->field[ENERGY][i] = roll(herd, i, DRAW_NEW_ENERGY, param[ENERGY_MIN], param[ENERGY_MAX]);
    herd->field[SPEED][i] = roll(herd, i, DRAW_NEW_SPEED, trait[SPEED_MIN], trait[SPEED_MAX]);
    herd->field[SIZE][i] = roll(herd, i, DRAW_NEW_SIZE, trait[SMALLEST], trait[LARGEST]);
}

static float wrap(float coordinate, int side)
{
    if (coordinate >= (float)side)
        return coordinate - (float)side;
    return coordinate < 0 ? fminf(coordinate + (float)side, last_coordinate(side)) : coordinate;
}

int ecosystem_slide(const struct map *map, float *x, float *y, float dx, float dy)
{
    const float to_x = wrap(*x + dx, map->width), to_y = wrap(*y + dy, map->height);
    const struct cell from = {(int)*x, (int)*y}, to = {(int)to_x, (int)to_y};
    int blocked = 0;
    if (map_has_walls(map) && !cell_equal(from, to)) {
        blocked |= map_open(map, (struct cell){to.x, from.y}) ? 0 : BLOCKED_X;
        blocked |= map_open(map, (struct cell){from.x, to.y}) ? 0 : BLOCKED_Y;
        if (!blocked && !map_open(map, to))
            blocked = BLOCKED_X | BLOCKED_Y;
    }
    *x = blocked & BLOCKED_X ? *x : to_x;
    *y = blocked & BLOCKED_Y ? *y : to_y;
    return blocked;
}

static bool room_for_one_more(struct population *population)
{
    const int agents = organism_count(population) + population->herds[SPORES].count;
    if (agents < (int)population->param[LIMIT] && population->next_id < INT32_MAX * 2U)
        return true;
    memory_of(population)->hit_limit = true;
    return false;
}

/* Adds an agent within `spread` of a place on each axis, or on it if a wall is in the way. */
static int add_near(struct herd *herd, float x, float y, float spread)
{
    const uint32_t id = herd->population->next_id;
    const struct ray ray = {x, y, dice_spread(herd_dice(herd, DRAW_NEW_X), id, spread),
                            dice_spread(herd_dice(herd, DRAW_NEW_Y), id, spread)};
    if (ray_blocked(&herd->population->world->map, ray, NULL))
        return spawn_at(herd, x, y);
    return spawn_at(herd, x + ray.dx, y + ray.dy);
}

static void announce(struct observer *observer, const struct event_type *type,
                     const struct herd *herd, int i, float amount)
{
    observe_event(observer, (struct event){type, herd->x[i], herd->y[i],
                                           (int)herd->population->param[RIPPLE], amount});
}

static void note_outcome(const struct step *step, int i, enum meeting_outcome outcome, float amount)
{
    if (i != step->probed || step->note[NOTE_OUTCOME] == SUCCEEDED)
        return;
    step->note[NOTE_OUTCOME] = outcome;
    step->note[NOTE_AMOUNT] = (double)amount;
}

static void breed(const struct step *step, struct observer *observer, struct intent *intents, int i)
{
    struct herd *herd = step->herd;
    const float *trait = traits_of(herd);
    const int partner = intents[i].goal;
    if (intents[partner].bred && intents[partner].goal == i) {
        note_outcome(step, i, SUCCEEDED, trait[BREED_COST]);
        return;
    }
    if (herd->field[ENERGY][i] <= trait[BREED_ENERGY] ||
        herd->field[ENERGY][partner] <= trait[BREED_ENERGY] ||
        !room_for_one_more(herd->population)) {
        note_outcome(step, i, TOO_LATE, 0);
        return;
    }
    intents[i].bred = true;
    herd->field[ENERGY][i] -= trait[BREED_COST];
    herd->field[ENERGY][partner] -= trait[BREED_COST];
    const int child = add_near(herd, herd->x[i], herd->y[i], step->param[BIRTH_SPREAD]);
    memory_of(herd->population)->births++;
    announce(observer, &birth, herd, child, herd->field[ENERGY][child] - 2 * trait[BREED_COST]);
    note_outcome(step, i, SUCCEEDED, trait[BREED_COST]);
    note_outcome(step, partner, SUCCEEDED, trait[BREED_COST]);
}

static void mark_gone(struct ecosystem_cache *cache, int *count, int agent)
{
    cache->gone = grow(cache->gone, &cache->gone_capacity, *count + 1, sizeof *cache->gone);
    cache->gone[(*count)++] = agent;
}

/* Settles the births and meals of the first `adults`, adding each spore eaten to cache->gone. */
static void settle(const struct step *step, struct observer *observer, int adults, int *eaten_count)
{
    const struct herd *herd = step->herd, *spores = &herd->population->herds[SPORES];
    struct ecosystem_cache *cache = herd->population->cache;
    struct intent *intents = cache->intents[kind_of(herd)];
    const float *trait = traits_of(herd);
    const float reach[] = {
        [ROAMING] = 0, [FEEDING] = trait[BITE_DISTANCE], [COURTING] = trait[BREED_DISTANCE]};
    for (int i = 0; i < adults; i++) {
        const int goal = intents[i].goal;
        if (intents[i].distance >= reach[herd->state[i]])
            continue;
        if (herd->state[i] == COURTING) {
            breed(step, observer, intents, i);
        } else if (cache->eaten[goal]) {
            note_outcome(step, i, TOO_LATE, 0);
        } else {
            const float gain = spores->field[SPORE_SIZE][goal] * trait[YIELD];
            herd->field[ENERGY][i] += gain;
            cache->eaten[goal] = true;
            mark_gone(cache, eaten_count, goal);
            announce(observer, &meal, spores, goal, gain);
            note_outcome(step, i, SUCCEEDED, gain);
        }
    }
}

static int compare_ints(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static void remove_eaten(struct herd *spores, int count)
{
    struct ecosystem_cache *cache = spores->population->cache;
    if (count == 0)
        return;
    for (int i = 0; i < count; i++)
        cache->eaten[cache->gone[i]] = false;
    qsort(cache->gone, count, sizeof *cache->gone, compare_ints);
    herd_remove(spores, cache->gone, count);
}

static void swim_range(void *context, int first, int end)
{
    const struct step *step = context;
    const struct herd *herd = step->herd;
    const struct ecosystem_cache *cache = herd->population->cache;
    const struct map *map = &step->world->map;
    const struct intent *intents = cache->intents[kind_of(herd)];
    const float *trait = traits_of(herd), hunger = per_tick(step->param[HUNGER]);
    const struct dice aim_dice = herd_dice(herd, DRAW_AIM),
                      speed_dice = herd_dice(herd, DRAW_SPEED);
    for (int i = first; i < end; i++) {
        prefetch_map_ahead(map, herd, i, end);
        herd->field[ENERGY][i] -= hunger;
        if (herd->field[ENERGY][i] <= 0)
            continue;
        float aim = angle_wrap(herd->field[AIM][i] +
                               dice_spread(aim_dice, herd->id[i], trait[TURN_JITTER]));
        const float heading =
            angle_wrap(herd->heading[i] + angle_wrap(aim - herd->heading[i]) * trait[EASE]);
        const float change =
            intents[i].speed_change + dice_spread(speed_dice, herd->id[i], trait[SPEED_JITTER]);
        const float speed =
            clamp_float(herd->field[SPEED][i] + change, trait[SPEED_MIN], trait[SPEED_MAX]);
        const float dx = angle_cos(heading) * per_tick(speed),
                    dy = angle_sin(heading) * per_tick(speed);
        const int blocked = ecosystem_slide(map, &herd->x[i], &herd->y[i], dx, dy);

        /* It slides along a wall while its aim bounces off, and so peels away. */
        if (blocked & BLOCKED_X && angle_cos(aim) * dx > 0)
            aim = angle_wrap(180 - aim);
        if (blocked & BLOCKED_Y && angle_sin(aim) * dy > 0)
            aim = angle_wrap(-aim);
        herd->field[AIM][i] = aim;
        herd->field[SPEED][i] = speed;
        herd->heading[i] = heading;
        if (i == step->probed)
            step->note[NOTE_BLOCKED] = blocked;
    }
}

/* The share of its spores that a corpse leaves. Falling with the crowd is what keeps a balance. */
static float corpse_share(const struct population *population)
{
    const double crowd = (double)population->param[CROWDING] * ponds_in(population->world->habitat);
    return crowd > 0 ? (float)fmax(0, 1 - organism_count(population) / crowd) : 1;
}

static void bury_the_dead(struct herd *herd, struct observer *observer, int adults, float share)
{
    struct population *population = herd->population;
    struct ecosystem_cache *cache = population->cache;
    int dead = 0;
    for (int i = 0; i < adults; i++) {
        if (herd->field[ENERGY][i] > 0)
            continue;
        int spores = (int)ceilf(population->param[CORPSE] * herd->field[SIZE][i] * share);
        while (spores-- > 0 && room_for_one_more(population))
            add_near(&population->herds[SPORES], herd->x[i], herd->y[i], traits_of(herd)[CLOUD]);
        announce(observer, &death, herd, i, -herd->field[ENERGY][i]);
        mark_gone(cache, &dead, i);
    }
    herd_remove(herd, cache->gone, dead);
    memory_of(population)->deaths += dead;
}

static void rain(struct population *population)
{
    const struct world *world = population->world;
    const double rate = (double)population->param[SPORE_RAIN] * ponds_in(world->habitat);
    int drops = (int)(floor(rate * world->tick / TICKS_PER_SECOND) -
                      floor(rate * (world->tick - 1) / TICKS_PER_SECOND));
    while (drops-- > 0 && room_for_one_more(population))
        spawn_anywhere(&population->herds[SPORES]);
}

bool ecosystem_step(struct population *population, struct observer *observer)
{
    struct ecosystem_cache *cache = population->cache;
    struct herd *herds = population->herds;
    struct step steps[KINDS];
    int adults[KINDS]; /* those born in this tick take no turn in it */
    for (int kind = 0; kind < KINDS; kind++) {
        steps[kind] = step_begin(&herds[kind], observer);
        adults[kind] = herds[kind].count;
    }
    const float share = corpse_share(population);
    if (cache->eaten_capacity < herds[SPORES].capacity) {
        free(cache->eaten);
        cache->eaten_capacity = herds[SPORES].capacity;
        cache->eaten = allocate(cache->eaten_capacity, sizeof *cache->eaten);
    }

    if (!clearance_update(&population->world->clearance, &population->world->map) ||
        !pool_for(adults[SPORES], AGENTS_PER_RANGE, BEST_KERNEL(drift_range), &steps[SPORES]))
        return false;
    int eaten = 0;
    for (int kind = DARTERS; kind < KINDS; kind++) {
        if (!ecosystem_sense(&steps[kind])) {
            remove_eaten(&herds[SPORES], eaten); /* which leaves the cache as it must be */
            return false;
        }
        /* The kinds share neither food nor partners, so one may settle before the other senses. */
        settle(&steps[kind], observer, adults[kind], &eaten);
    }
    remove_eaten(&herds[SPORES], eaten);
    for (int kind = DARTERS; kind < KINDS; kind++) {
        if (!pool_for(adults[kind], SWIMMERS_PER_RANGE, swim_range, &steps[kind]))
            return false;
        bury_the_dead(&herds[kind], observer, adults[kind], share);
    }
    rain(population);
    return true;
}

void ecosystem_free_cache(void *subject)
{
    struct ecosystem_cache *cache = subject;
    for (int kind = 0; kind < KINDS; kind++) {
        neighbours_free(&cache->food[kind]);
        neighbours_free(&cache->mates[kind]);
        free(cache->intents[kind]);
    }
    free(cache->eaten);
    free(cache->gone);
}
