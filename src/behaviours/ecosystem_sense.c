/* How organisms choose a partner or a spore, all from the same snapshot. */
#include "behaviours/ecosystem.h"

#include "base/memory.h"
#include "base/task.h"

/* Sensing is dearer than the other rules, so fewer organisms are worth a thread. */
enum { ORGANISMS_PER_RANGE = 1024 };

/* What the organisms of one kind sense with. */
struct senses {
    const struct step *step;
    const struct herd *herd, *spores;
    const float *trait;
    struct neighbours *food, *mates;
    struct intent *intents;
};

static struct neighbour point_of(const struct herd *herd, int i)
{
    return (struct neighbour){herd->x[i], herd->y[i], i};
}

static bool fertile(const struct senses *senses, int i)
{
    return senses->herd->field[ENERGY][i] > senses->trait[BREED_ENERGY];
}

static const struct herd *goals_of(const struct senses *senses, int i)
{
    return senses->herd->state[i] == COURTING ? senses->herd : senses->spores;
}

/* Lays out the spores that the kind eats, and its possible partners. */
static void take_snapshot(const struct senses *senses)
{
    const struct herd *herd = senses->herd;
    const int32_t diet = diet_of(herd);
    neighbours_reset(senses->food, senses->spores->count);
    /* Copies, which the stores below cannot alias. */
    const struct herd spores = *senses->spores;
    struct neighbours food = *senses->food;
    for (int i = 0; i < spores.count; i++)
        neighbours_offer(&food, point_of(&spores, i), spores.state[i] == diet);
    *senses->food = food;
    neighbours_sort(senses->food);

    neighbours_reset(senses->mates, herd->count);
    for (int i = 0; i < herd->count; i++)
        neighbours_offer(senses->mates, point_of(herd, i), fertile(senses, i));
    neighbours_sort(senses->mates);
}

static void choose_goal(const struct senses *senses, int i)
{
    const struct herd *herd = senses->herd;
    const struct world *world = senses->step->world;
    struct intent *intent = &senses->intents[i];
    *intent = (struct intent){.goal = NO_NEIGHBOUR};
    herd->state[i] = ROAMING;
    if (fertile(senses, i))
        intent->goal =
            neighbours_nearest(senses->mates, &world->map, &world->clearance, point_of(herd, i),
                               senses->trait[BREED_RANGE], &intent->distance);
    if (intent->goal != NO_NEIGHBOUR) {
        herd->state[i] = COURTING;
        __builtin_prefetch(&herd->field[SPEED][intent->goal]);
    } else if (herd->field[ENERGY][i] < senses->trait[FEED_CAP]) {
        const struct neighbour mouth = {herd->x[i], herd->y[i], NO_NEIGHBOUR};
        intent->goal = neighbours_nearest(senses->food, &world->map, &world->clearance, mouth,
                                          senses->trait[FEED_RANGE], &intent->distance);
        herd->state[i] = intent->goal != NO_NEIGHBOUR ? FEEDING : ROAMING;
    }
    if (intent->goal != NO_NEIGHBOUR) {
        __builtin_prefetch(&goals_of(senses, i)->x[intent->goal]);
        __builtin_prefetch(&goals_of(senses, i)->y[intent->goal]);
    }
}

static void aim_at_goal(const struct senses *senses, int i)
{
    const struct step *step = senses->step;
    const struct herd *herd = senses->herd, *goals = goals_of(senses, i);
    const float *speed = herd->field[SPEED], jitter = senses->trait[SPEED_JITTER];
    struct intent *intent = &senses->intents[i];
    const int goal = intent->goal;
    if (goal != NO_NEIGHBOUR)
        herd->field[AIM][i] = angle_of(goals->x[goal] - herd->x[i], goals->y[goal] - herd->y[i]);
    /* Drawing their speeds apart keeps a pair from orbiting for ever. */
    if (herd->state[i] == COURTING)
        intent->speed_change = speed[i] < speed[goal] ? -jitter : jitter;
    if (i == step->probed) {
        step->note[NOTE_ENERGY] = (double)herd->field[ENERGY][i];
        step->note[NOTE_GOAL] = goal != NO_NEIGHBOUR ? goals->id[goal] : 0;
        step->note[NOTE_DISTANCE] = (double)intent->distance;
    }
}

/*
 * Writes only the organism's own state, aim and intent, none of which another one senses. Each
 * stage asks for the memory that the next will read, as a big world does not fit in the cache.
 */
static void sense_range(void *context, int first, int end)
{
    const struct senses *senses = context;
    const struct world *world = senses->step->world;
    for (; first < end && !task_abandoned(); first += AGENTS_AHEAD) {
        const int stop = min_int(first + AGENTS_AHEAD, end);
        for (int i = first; i < stop; i++)
            neighbours_prefetch(fertile(senses, i) ? senses->mates : senses->food, &world->map,
                                &world->clearance, point_of(senses->herd, i));
        for (int i = first; i < stop; i++)
            choose_goal(senses, i);
        for (int i = first; i < stop; i++)
            aim_at_goal(senses, i);
    }
}

bool ecosystem_sense(const struct step *step)
{
    const struct herd *herd = step->herd;
    struct ecosystem_cache *cache = herd->population->cache;
    const int kind = kind_of(herd);
    cache->intents[kind] = grow(cache->intents[kind], &cache->intent_capacity[kind], herd->count,
                                sizeof(struct intent));
    struct senses senses = {
        .step = step,
        .herd = herd,
        .spores = &herd->population->herds[SPORES],
        .trait = traits_of(herd),
        .food = &cache->food[kind],
        .mates = &cache->mates[kind],
        .intents = cache->intents[kind],
    };
    take_snapshot(&senses);
    return pool_for(herd->count, ORGANISMS_PER_RANGE, sense_range, &senses) && !task_abandoned();
}
