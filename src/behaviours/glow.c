/* Worms of light that follow the target or each other. The rule is in its kernel. */
#include "behaviours/glow.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static const struct param params[] = {
    [COUNT] = {"glow.count", "agents", 0, MAX_AGENTS, AUTOMATIC, 1,
               .help = "How many worms; auto is 24", .flags = PARAM_CENSUS},
    [SPEED] = {"glow.speed", "cells/s", 0, 120, 7, 0.5F,
               .help = "How fast it flies to or from its leader"},
    [JITTER] = {"glow.jitter", "cells", 0, 8, 0.22F, 0.02F,
                .help = "The largest random shift on each axis in a tick"},
    [CHAIN] = {"glow.chain", "worms", 1, MAX_AGENTS, 1, 1,
               .help = "The length of a chain; at 1 all follow the target", .flags = PARAM_WHOLE},
    [NEAR] = {"glow.near", "cells", 0, 256, 1.25F, 0.25F,
              .help = "Nearer to its leader than this it retreats; 0 is never",
              .at_most = "glow.far"},
    [FAR] = {"glow.far", "cells", 0, 256, 6, 0.25F,
             .help = "Farther from its leader than this it approaches again"},
    [LIGHT] = {"glow.light", "cells", 0, 12, 5, 1, .help = "How far its light reaches",
               .flags = PARAM_WHOLE},
    [PATIENCE] = {"glow.patience", "s", 0, 600, 0, 0.25F,
                  .help = "How long until a retreat ends anyway; 0 is never",
                  .flags = PARAM_SINCE_SCENE_2},
    {0},
};

static const struct preset presets[] = {
    {"swarm", "", "A breathing cloud that trails the target"},
    {"chain", "glow.chain=12 glow.speed=7 glow.jitter=0.04 glow.near=0.75 glow.far=0.75",
     "Two strings of lights"},
    {"classic", "glow.speed=1 glow.jitter=1 glow.near=0",
     "The textbook's numbers, which look like noise"},
    {"restless", "glow.patience=1", "A cloud that no edge can pin"},
    {0},
};

static const struct state states[] = {
    [APPROACHING] = {"approaching", '*', 230, .legend = "worm"},
    [RETREATING] = {"retreating", '*', 228, .legend = NULL},
    {0},
};

static const struct field fields[] = {
    [RETREATED] = {"retreated", .unhashed_at_zero = true},
    {0},
};

static double same_everywhere(const struct habitat *habitat)
{
    (void)habitat;
    return 1;
}

/* Worms in a string keep close, and would be lost in their own glare. */
static float brightness(const struct herd *herd)
{
    return herd->population->param[CHAIN] > 1 ? 0.22F : 1;
}

static const struct kind kinds[] = {
    {
        .name = "worm",
        .states = states,
        .fields = fields,
        .headless = true,
        .body = BODY_FLIES,
        .census = {.param = COUNT, .usual = 24, .scale = same_everywhere},
        .shades = {191, 148, 106},
        .shines = true,
        .light_param = LIGHT,
        .brightness = brightness,
    },
    {0},
};

static const struct column columns[] = {
    {"agents", 0, 0, NULL},
    {"retreating", 0, 228, NULL},
    {"mean_distance", 4, 148, "cells"},
    {0},
};

static void spawn(struct herd *herd, int i)
{
    herd->state[i] = APPROACHING;
}

static void free_cache(void *cache)
{
    const struct glow_cache *chains = cache;
    free(chains->ahead_x);
    free(chains->ahead_y);
}

static void remember_leaders(struct glow_cache *chains, const struct herd *herd)
{
    if (chains->capacity < herd->capacity) {
        free_cache(chains);
        chains->ahead_x = allocate_aligned(herd->capacity, sizeof(float));
        chains->ahead_y = allocate_aligned(herd->capacity, sizeof(float));
        chains->capacity = herd->capacity;
    }
    memcpy(chains->ahead_x + 1, herd->x, sizeof(float) * max_int(herd->count - 1, 0));
    memcpy(chains->ahead_y + 1, herd->y, sizeof(float) * max_int(herd->count - 1, 0));
}

static void patient_range(void *context, int first, int end)
{
    const struct step *step = context;
    const struct herd *herd = step->herd;
    const float limit = step->param[PATIENCE] * TICKS_PER_SECOND;
    for (int i = first; i < end; i++) {
        const float ticks = herd->state[i] == RETREATING ? herd->field[RETREATED][i] + 1 : 0;
        const bool gives_up = ticks >= limit;
        herd->field[RETREATED][i] = gives_up ? 0 : ticks;
        if (gives_up)
            herd->state[i] = APPROACHING;
        if (i == step->probed)
            step->note[NOTE_GAVE_UP] = gives_up;
    }
    BEST_KERNEL(glow_range)(context, first, end);
}

static bool step_all(struct population *population, struct observer *observer)
{
    if (population->param[CHAIN] > 1)
        remember_leaders(population->cache, population->herds);
    struct step step = step_begin(population->herds, observer);
    return pool_for(step.herd->count, 2 * AGENTS_PER_RANGE,
                    step.param[PATIENCE] > 0 ? patient_range : BEST_KERNEL(glow_range), &step);
}

static bool heads_chain(const struct herd *herd, int i)
{
    return i % (int)herd->population->param[CHAIN] == 0;
}

static void totals(const struct population *population, double *values)
{
    const struct herd *herd = population->herds;
    const struct cell target = population->world->target;
    const int chain = (int)population->param[CHAIN];
    double sum = 0;
    for (int i = 0, rank = 0; i < herd->count; i++, rank = rank + 1 < chain ? rank + 1 : 0) {
        const float dx = (rank == 0 ? (float)target.x + 0.5F : herd->x[i - 1]) - herd->x[i];
        const float dy = (rank == 0 ? (float)target.y + 0.5F : herd->y[i - 1]) - herd->y[i];
        sum += (double)sqrtf(dx * dx + dy * dy);
    }
    values[0] = herd->count;
    values[1] = herd_count_state(herd, RETREATING);
    values[2] = sum / max_int(herd->count, 1);
}

static void explain(const struct herd *herd, int i, const double *note, struct text *why)
{
    const double near = (double)herd->population->param[NEAR];
    const double far = (double)herd->population->param[FAR];
    const bool retreating = herd->state[i] == RETREATING;
    const struct text leader =
        heads_chain(herd, i) ? text_of("the target") : text_of("worm %u", herd->id[i - 1]);
    text_set(why, "%s: its leader, %s, was %.2f cells off",
             retreating ? "Retreating" : "Approaching", leader.chars, note[NOTE_DISTANCE]);
    if (note[NOTE_DISTANCE] < near)
        text_add(why, ", nearer than %g", near);
    else if (near > 0 && note[NOTE_DISTANCE] > far)
        text_add(why, ", farther than %g", far);
    else if (note[NOTE_GAVE_UP] > 0)
        text_add(why, ", and its patience had run out");
    else if (near > 0)
        text_add(why, ", between %g and %g where it keeps its course", near, far);
    text_add(why, "; it flew %.3f %s and jittered by %+.2f, %+.2f.", note[NOTE_MOVE],
             retreating ? "away" : "closer", note[NOTE_JITTER_X], note[NOTE_JITTER_Y]);
}

/* A string has a hue of its own, which fades from a large head down a thread to the tail. */
static void sketch_string(const struct herd *herd, int i, struct sketch *sketch)
{
    static const uint8_t hues[][TRAIL_SHADES] = {{229, 221, 215}, {195, 123, 81}, {225, 219, 213}};
    const int chain = (int)herd->population->param[CHAIN], rank = i % chain;
    const uint8_t *hue = hues[i / chain % COUNT_OF(hues)];
    const float *x = herd->x, *y = herd->y;
    if (rank > 0) {
        const uint8_t colour = hue[1 + 2 * rank / chain];
        sketch_add(sketch, (struct mark){MARK_RAY, colour, .x = x[i], y[i], x[i - 1], y[i - 1]});
        sketch_add(sketch, (struct mark){MARK_HEAD, colour, .x = x[i], y[i], .glyph = '*'});
    }
    /* Again after each follower, which might have hidden it. */
    sketch_add(sketch,
               (struct mark){MARK_HEAD, hue[0], .x = x[i - rank], y[i - rank], .glyph = 'O'});
}

static void sketch_senses(const struct herd *herd, int i, struct sketch *sketch)
{
    if (herd->population->param[CHAIN] > 1)
        sketch_string(herd, i, sketch);
    if (!sketch->detailed)
        return;
    const float *param = herd->population->param;
    const struct cell target = herd->population->world->target;
    const float x = heads_chain(herd, i) ? (float)target.x + 0.5F : herd->x[i - 1];
    const float y = heads_chain(herd, i) ? (float)target.y + 0.5F : herd->y[i - 1];
    sketch_add(sketch, (struct mark){MARK_DOTS, 187, .x = herd->x[i], herd->y[i], x, y});
    if (param[NEAR] > 0) {
        sketch_add(sketch, (struct mark){MARK_RING, 209, .x = x, y, .radius = param[NEAR]});
        sketch_add(sketch, (struct mark){MARK_RING, 75, .x = x, y, .radius = param[FAR]});
    }
}

const struct behaviour glow_behaviour = {
    .name = "glow",
    .motto = "Worms of light close in on you, and shy away again",
    .home = "cave",
    .home_floor = 558,
    .stroll_speed = 2.5F,
    .params = params,
    .presets = presets,
    .kinds = kinds,
    .columns = columns,
    .spawn = spawn,
    .step = step_all,
    .totals = totals,
    .explain = explain,
    .ignores = USES_FACING | USES_DEATH | USES_BIRTH,
    .sketch = sketch_senses,
    .sketch_legend = "Dots lead to its leader; it retreats from the inner ring to the outer",
    .cache_size = sizeof(struct glow_cache),
    .free_cache = free_cache,
};
