/* A roamer that feels ahead with a ray and turns from what it meets. The rule is in its kernel. */
#include "behaviours/wander.h"

static const struct param params[] = {
    [COUNT] = {"wander.count", "agents", 0, MAX_AGENTS, AUTOMATIC, 1,
               .help = "How many wanderers; auto is 10, or as the map suggests",
               .flags = PARAM_CENSUS},
    [SPEED] = {"wander.speed", "cells/s", 0, 60, 2.8125F, 0.25F,
               .help = "How fast it moves along its heading"},
    [RAY] = {"wander.ray", "cells", 0, 32, 1, 0.25F, .help = "How far ahead it feels for walls"},
    [TURN] = {"wander.turn", "degrees", -180, 180, 16, 1,
              .help = "Its turn in a tick when the ray meets a wall; + is clockwise"},
    [JITTER_CHANCE] = {"wander.jitter-chance", "share", 0, 1, 0.2F, 0.05F,
                       .help = "The share of ticks with a random turn"},
    [JITTER] = {"wander.jitter", "degrees", 0, 180, 15, 1,
                .help = "The largest random turn, either way"},
    [TRAIL] = {"wander.trail", "ticks", 0, MAX_TRAIL_TICKS, 90, 10,
               .help = "How long its trail shows", .flags = PARAM_WHOLE},
    {0},
};

static const struct preset presets[] = {
    {"classic", "", "A short ray and sharp turns"},
    {"wary", "wander.ray=3 wander.turn=5 wander.jitter=8", "A long ray and wide curves"},
    {"frantic", "wander.speed=8 wander.turn=-35 wander.jitter-chance=0.5",
     "Fast, twitchy and left-handed"},
    {0},
};

enum { RAY_CLEAR = 244, RAY_HIT = 220, FELT_WALL = 94 };

static const struct state states[] = {
    [CRUISING] = {"cruising", GLYPH_ARROW, 51, .legend = "wanderer"},
    [TURNING] = {"turning", GLYPH_ARROW, RAY_HIT, .legend = "turning"},
    {0},
};

static const struct kind kinds[] = {
    {
        .name = "wanderer",
        .states = states,
        .census = {.param = COUNT, .usual = 10},
        .shades = {37, 30, 239},
        .trail = TRAIL_DOTS,
        .trail_param = TRAIL,
    },
    {0},
};

static const struct column columns[] = {
    {"agents", 0, 0, NULL},
    {"turning", 0, RAY_HIT, NULL},
    {"bumps", 0, 203, "total so far"},
    {"coverage", 4, 51, "share of open cells"},
    {0},
};

static int visited_words(const struct map *map)
{
    return divide_up(map_area(map), 32);
}

static size_t memory_size(const struct map *map)
{
    return sizeof(struct wander_memory) + visited_words(map) * sizeof(atomic_uint_least32_t);
}

static void spawn(struct herd *herd, int i)
{
    herd->heading[i] = angle_wrap(dice_spread(herd_dice(herd, DRAW_HEADING), herd->id[i], 180));
    wander_visit(herd->population->memory,
                 map_index(&herd->population->world->map, herd_cell(herd, i)));
}

static bool step_all(struct population *population, struct observer *observer)
{
    struct step step = step_begin(population->herds, observer);
    return clearance_update(&population->world->clearance, &population->world->map) &&
           pool_for(step.herd->count, AGENTS_PER_RANGE, BEST_KERNEL(wander_range), &step);
}

static void wall_built(struct population *population, struct cell cell)
{
    struct wander_memory *memory = population->memory;
    const int index = map_index(&population->world->map, cell);
    memory->visited[index / 32] &= ~(1U << index % 32);
}

static void totals(const struct population *population, double *values)
{
    const struct wander_memory *memory = population->memory;
    const struct map *map = &population->world->map;
    int visited = 0;
    for (int word = 0; word < visited_words(map); word++)
        visited += __builtin_popcount(memory->visited[word]);
    values[0] = population->herds->count;
    values[1] = herd_count_state(population->herds, TURNING);
    values[2] = (double)memory->bumps;
    values[3] = (double)visited / map->open_count;
}

static void explain(const struct herd *herd, int i, const double *note, struct text *why)
{
    const float *param = herd->population->param;
    if (herd->state[i] == TURNING)
        text_set(why,
                 "Turning: at heading %.1f its %g-cell ray met a wall, so it turned by %+g degrees",
                 note[NOTE_HEADING], (double)param[RAY], (double)param[TURN]);
    else
        text_set(why, "Cruising: at heading %.1f its %g-cell ray met nothing", note[NOTE_HEADING],
                 (double)param[RAY]);
    if (note[NOTE_JITTER] != 0)
        text_add(why, "; jitter turned it by %+.1f.", note[NOTE_JITTER]);
    else
        text_add(why, "; there was no jitter.");
    if (note[NOTE_BUMPED] != 0)
        text_add(why, " A wall was in the way of its move, so it stayed put: a bump.");
}

static void sketch_senses(const struct herd *herd, int i, struct sketch *sketch)
{
    const float length = herd->population->param[RAY], heading = herd->heading[i];
    const struct ray ray = {herd->x[i], herd->y[i], angle_cos(heading) * length,
                            angle_sin(heading) * length};
    struct cell wall;
    const bool blocked = ray_blocked(&herd->population->world->map, ray, &wall);
    const float share = blocked ? ray_share_before(ray, wall) : 1;
    sketch_add(sketch, (struct mark){MARK_RAY, blocked ? RAY_HIT : RAY_CLEAR, .x = ray.x, ray.y,
                                     ray.x + ray.dx * share, ray.y + ray.dy * share});
    if (sketch->detailed)
        sketch_add(sketch, (struct mark){MARK_RING, 240, .x = ray.x, ray.y, .radius = length});
    if (sketch->detailed && blocked)
        sketch_add(sketch, (struct mark){MARK_CELL, FELT_WALL, .x = (float)wall.x, (float)wall.y});
}

const struct behaviour wander_behaviour = {
    .name = "wander",
    .motto = "Each feels ahead and turns away from walls",
    .home = "gallery",
    .home_floor = 582,
    .stroll_speed = 3,
    .params = params,
    .presets = presets,
    .kinds = kinds,
    .columns = columns,
    .spawn = spawn,
    .step = step_all,
    .totals = totals,
    .explain = explain,
    .ignores = USES_ANYTHING & ~USES_DICE,
    .sketch = sketch_senses,
    .sketch_legend = "The line is its ray, and the ring is how far that reaches",
    .wall_built = wall_built,
    .memory_size = memory_size,
};
