/* A pursuer that only ever steps towards its target, and so can be fooled. */
#include "behaviours/chase.h"

#include "sim/step.h"

#include <stdlib.h>

static const struct param params[] = {
    [COUNT] = {"chase.count", "agents", 0, MAX_AGENTS, AUTOMATIC, 1,
               .help = "How many chasers; auto is 8, or as the map suggests",
               .flags = PARAM_CENSUS},
    [SPEED] = {"chase.speed", "cells/s", 0, 60, 7.5F, 0.5F,
               .help = "How fast it glides from cell to cell"},
    [INSIGHT] = {"chase.insight", "cells", 0, ANY_LENGTH, 0, 1,
                 .help = "It follows the shortest route if that is no longer than this",
                 .flags = PARAM_WHOLE},
    [TRAIL] = {"chase.trail", "ticks", 0, MAX_TRAIL_TICKS, 60, 10,
               .help = "How long its trail shows", .flags = PARAM_WHOLE},
    [CARRY] = {"chase.carry", "switch", 0, 1, 0, 1,
               .help = "At 1, time left over at a cell carries into the next step",
               .flags = PARAM_WHOLE | PARAM_SINCE_SCENE_2},
    {0},
};

static const struct preset presets[] = {
    {"flawed", "", "Steps towards the target or not at all"},
    {"perfect", "chase.insight=16777216", "Always takes the shortest route"},
    {0},
};

enum { MOVING, STUCK, ROUTING, ARRIVED };
static const struct state states[] = {
    [MOVING] = {"moving", GLYPH_ARROW, 214, .legend = "chaser"},
    [STUCK] = {"stuck", '?', 203, .legend = "stuck"},
    [ROUTING] = {"routing", GLYPH_ARROW, 117, .legend = NULL},
    [ARRIVED] = {"arrived", GLYPH_ARROW, 214, .on_target = true},
    {0},
};

/* A step outlasts the tick that chose it, so the reasons for the choice are kept as fields. */
enum { FROM_X, FROM_Y, PROGRESS, GAP_X, GAP_Y, ROUTE, REASON };
static const struct field fields[] = {
    [FROM_X] = {"from-x", .unit = ""},
    [FROM_Y] = {"from-y", .unit = ""},
    [PROGRESS] = {"progress", .unit = "/60 of a step"},
    [GAP_X] = {"gap-x", .unit = ""},
    [GAP_Y] = {"gap-y", .unit = ""},
    [ROUTE] = {"route", .unit = NULL},
    [REASON] = {"reason", .unit = NULL},
    {0},
};

static const struct kind kinds[] = {
    {
        .name = "chaser",
        .states = states,
        .fields = fields,
        .census = {.param = COUNT, .usual = 8},
        .shades = {166, 130, 94},
        .trail = TRAIL_DOTS,
        .trail_param = TRAIL,
    },
    {0},
};

static const struct column columns[] = {
    {"agents", 0, 0, NULL},
    {"moving", 0, 214, NULL},
    {"stuck", 0, 203, NULL},
    {"arrived", 0, 231, NULL},
    {0},
};

/* The two steps towards the target, in the order that they are tried. y wins ties. */
struct tries {
    enum direction first, second;
};

static inline struct tries tries_for(int gap_x, int gap_y)
{
    const enum direction across = gap_x > 0 ? EAST : gap_x < 0 ? WEST : NO_DIRECTION;
    const enum direction down = gap_y > 0 ? SOUTH : gap_y < 0 ? NORTH : NO_DIRECTION;
    return abs(gap_x) > abs(gap_y) ? (struct tries){across, down} : (struct tries){down, across};
}

static enum direction along_route(const struct chase_goal *goal, struct cell cell,
                                  struct tries tries)
{
    const int shorter = flood_length(goal->routes, goal->map, cell) - 1;
    if (flood_length(goal->routes, goal->map, cell_step(cell, tries.first)) == shorter)
        return tries.first;
    if (flood_length(goal->routes, goal->map, cell_step(cell, tries.second)) == shorter)
        return tries.second;
    return flood_downhill(goal->routes, goal->map, cell);
}

struct chase_choice chase_choose(const struct chase_goal *goal, struct cell cell)
{
    if (cell_equal(cell, goal->target))
        return (struct chase_choice){NO_DIRECTION, CHASE_ON_TARGET};
    const struct tries tries = tries_for(goal->target.x - cell.x, goal->target.y - cell.y);
    if (goal->insight > 0) {
        const int length = flood_length(goal->routes, goal->map, cell);
        if (length != NO_ROUTE && length <= goal->insight)
            return (struct chase_choice){along_route(goal, cell, tries), CHASE_ROUTE};
    }
    if (map_open(goal->map, cell_step(cell, tries.first)))
        return (struct chase_choice){tries.first, CHASE_MAIN_AXIS};
    if (tries.second != NO_DIRECTION && map_open(goal->map, cell_step(cell, tries.second)))
        return (struct chase_choice){tries.second, CHASE_OTHER_AXIS};
    return (struct chase_choice){NO_DIRECTION, CHASE_BLOCKED};
}

static enum chase_reason reason_of(const struct herd *herd, int i)
{
    return (enum chase_reason)herd->field[REASON][i];
}

static struct cell origin_of(const struct herd *herd, int i)
{
    return (struct cell){(int)herd->field[FROM_X][i], (int)herd->field[FROM_Y][i]};
}

/* The direction of the step that it is in the middle of, if any. */
static enum direction direction_of(const struct herd *herd, int i)
{
    const enum chase_reason reason = reason_of(herd, i);
    if (reason != CHASE_MAIN_AXIS && reason != CHASE_OTHER_AXIS && reason != CHASE_ROUTE)
        return NO_DIRECTION;
    return (enum direction)((int)(herd->heading[i] * (1.0F / 90) + 4.5F) & 3);
}

static void spawn(struct herd *herd, int i)
{
    const struct cell cell = herd_cell(herd, i);
    herd->field[FROM_X][i] = (float)cell.x;
    herd->field[FROM_Y][i] = (float)cell.y;
    herd->state[i] = cell_equal(cell, herd->population->world->target) ? ARRIVED : MOVING;
}

/* Returns whether it is now at rest on a cell centre. */
static bool glide(struct herd *herd, int i, float speed)
{
    const enum direction direction = direction_of(herd, i);
    if (direction == NO_DIRECTION)
        return true;
    /* Counting in sixtieths of a cell makes round speeds take whole numbers of ticks. */
    const float progress = clamp_float(herd->field[PROGRESS][i] + speed, 0, TICKS_PER_SECOND);
    const struct cell from = origin_of(herd, i), unit = cell_step((struct cell){0, 0}, direction);
    herd->field[PROGRESS][i] = progress;
    herd->x[i] = (float)from.x + 0.5F + (float)unit.x * per_tick(progress);
    herd->y[i] = (float)from.y + 0.5F + (float)unit.y * per_tick(progress);
    return progress == TICKS_PER_SECOND;
}

static void decide(struct herd *herd, int i, const struct chase_goal *goal)
{
    static const int32_t state_after[] = {
        [CHASE_MAIN_AXIS] = MOVING, [CHASE_OTHER_AXIS] = MOVING, [CHASE_ROUTE] = ROUTING,
        [CHASE_BLOCKED] = STUCK,    [CHASE_ON_TARGET] = ARRIVED,
    };
    const struct cell cell = herd_cell(herd, i);
    const struct chase_choice choice = chase_choose(goal, cell);
    herd->state[i] = state_after[choice.reason];
    if (choice.direction != NO_DIRECTION)
        herd->heading[i] = angle_wrap(90.0F * (float)choice.direction);
    herd->field[FROM_X][i] = (float)cell.x;
    herd->field[FROM_Y][i] = (float)cell.y;
    herd->field[PROGRESS][i] = 0;
    herd->field[GAP_X][i] = (float)(goal->target.x - cell.x);
    herd->field[GAP_Y][i] = (float)(goal->target.y - cell.y);
    herd->field[ROUTE][i] =
        choice.reason == CHASE_ROUTE ? (float)flood_length(goal->routes, goal->map, cell) : 0;
    herd->field[REASON][i] = (float)choice.reason;
}

static void step_range(void *context, int first, int end)
{
    const struct step *step = context;
    const struct world *world = step->world;
    const struct chase_goal goal = {&world->map, world->target, (int)step->param[INSIGHT],
                                    &world->routes};
    const bool carries = step->param[CARRY] > 0;
    for (int i = first; i < end; i++) {
        const float spare = step->herd->field[PROGRESS][i] + step->param[SPEED] - TICKS_PER_SECOND;
        if (!glide(step->herd, i, step->param[SPEED]))
            continue;
        prefetch_map_ahead(&world->map, step->herd, i, end);
        decide(step->herd, i, &goal);
        if (carries && spare > 0)
            glide(step->herd, i, spare);
    }
}

static bool step_all(struct population *population, struct observer *observer)
{
    struct world *world = population->world;
    if (population->param[INSIGHT] > 0 &&
        !flood_from(&world->routes, &world->map, world->target, (int)population->param[INSIGHT]))
        return false;
    struct step step = step_begin(population->herds, observer);
    return pool_for(step.herd->count, AGENTS_PER_RANGE, step_range, &step);
}

static void totals(const struct population *population, double *values)
{
    const struct herd *herd = population->herds;
    const int stuck = herd_count_state(herd, STUCK), arrived = herd_count_state(herd, ARRIVED);
    values[0] = herd->count;
    values[1] = herd->count - stuck - arrived;
    values[2] = stuck;
    values[3] = arrived;
}

static void explain(const struct herd *herd, int i, const double *note, struct text *why)
{
    (void)note; /* its fields hold the reasons */
    const int gap_x = (int)herd->field[GAP_X][i], gap_y = (int)herd->field[GAP_Y][i];
    const struct tries tries = tries_for(gap_x, gap_y);
    const char *first = direction_name(tries.first), *second = direction_name(tries.second);
    const char *direction = direction_name(direction_of(herd, i));
    const double route = (double)herd->field[ROUTE][i];
    const struct text gap =
        text_of("the target %s %d %s and %d %s", herd->field[PROGRESS][i] > 0 ? "was" : "is",
                abs(gap_x), gap_x < 0 ? "west" : "east", abs(gap_y), gap_y < 0 ? "north" : "south");
    switch (reason_of(herd, i)) {
    case CHASE_MAIN_AXIS:
        text_set(why, "Moving %s: %s; %s, and %s is open.", direction, gap.chars,
                 abs(gap_x) == abs(gap_y) ? "north and south win a tie"
                                          : "it closes the wider gap first",
                 first);
        break;
    case CHASE_OTHER_AXIS:
        text_set(why, "Moving %s: %s; %s is a wall, so it closes the other gap.", direction,
                 gap.chars, first);
        break;
    case CHASE_ROUTE:
        text_set(why, "Routing %s: %s; the shortest route, of %.0f cell%s, is within its insight.",
                 direction, gap.chars, route, plural(route));
        break;
    case CHASE_BLOCKED:
        if (tries.second == NO_DIRECTION)
            text_set(why, "Stuck: %s; %s is a wall, and there is no other way to try.", gap.chars,
                     first);
        else
            text_set(why, "Stuck: %s; %s and %s are both walls, and it never steps away.",
                     gap.chars, first, second);
        if (herd->population->param[INSIGHT] > 0)
            text_add(why, " No route is within its insight of %.0f.",
                     (double)herd->population->param[INSIGHT]);
        break;
    default:
        text_set(why, "Arrived: the target is in its own cell.");
    }
}

/* Without carrying, a step takes a whole number of ticks. */
static void advise(const float *param, struct text *advice)
{
    enum { MOST_TICKS = 3600 }; /* at a lower speed the loss is too small to mention */
    const float speed = param[SPEED];
    float progress = 0;
    int ticks = 0;
    for (; progress < TICKS_PER_SECOND && ticks < MOST_TICKS; ticks++)
        progress += speed;
    const double real = (double)TICKS_PER_SECOND / ticks;
    if (param[CARRY] == 0 && real < (double)speed * 0.9995)
        text_set(advice,
                 "chase.speed=%s really runs at %.4g cells/s, as the time left over at each cell "
                 "is dropped; chase.carry=1 keeps it",
                 text_float(speed).chars, real);
}

static bool claims(const struct herd *herd, int i, struct cell cell)
{
    const struct cell from = origin_of(herd, i);
    return cell_equal(cell, from) || cell_equal(cell, cell_step(from, direction_of(herd, i)));
}

/* The reasons for a step only explain it, so a search need not tell states apart by them. */
static void clear_reasons(struct herd *herd)
{
    for (int i = 0; i < herd->count; i++) {
        const bool rests = direction_of(herd, i) == NO_DIRECTION;
        herd->state[i] = rests ? STUCK : MOVING;
        herd->field[REASON][i] = (float)(rests ? CHASE_BLOCKED : CHASE_MAIN_AXIS);
        herd->field[GAP_X][i] = herd->field[GAP_Y][i] = herd->field[ROUTE][i] = 0;
        if (rests)
            herd->heading[i] = 0;
    }
}

enum { BLOCKING_WALL = 88, OWN_ROUTE = 214, SHORTEST_ROUTE = 75 };

static void sketch_wall(struct sketch *sketch, struct cell cell, enum direction direction)
{
    const struct cell wall = cell_step(cell, direction);
    if (direction != NO_DIRECTION)
        sketch_add(sketch,
                   (struct mark){MARK_CELL, BLOCKING_WALL, .x = (float)wall.x, (float)wall.y});
}

/* Repeats a mark, placed within its cell, along the way that a chaser would go from here. */
static void sketch_route(struct sketch *sketch, const struct chase_goal *goal, struct cell cell,
                         struct mark mark)
{
    enum { LONGEST = 400 }; /* longer than any that a screen shows cell by cell */
    for (int steps = 0; steps < LONGEST; steps++) {
        const struct cell next = cell_step(cell, chase_choose(goal, cell).direction);
        if (cell_equal(next, cell))
            return;
        sketch_add(sketch, (struct mark){MARK_GLYPH, mark.colour, .x = mark.x + (float)next.x,
                                         mark.y + (float)next.y, .glyph = mark.glyph});
        cell = next;
    }
}

static void sketch_senses(const struct herd *herd, int i, struct sketch *sketch)
{
    const struct world *world = herd->population->world;
    const struct cell from = origin_of(herd, i);
    if (herd->state[i] == STUCK) {
        const struct tries tries =
            tries_for((int)herd->field[GAP_X][i], (int)herd->field[GAP_Y][i]);
        sketch_wall(sketch, from, tries.first);
        sketch_wall(sketch, from, tries.second);
    }
    if (!sketch->detailed)
        return;
    /* On a huge map the routes are found over several frames, so that none of them is slow. */
    enum { CELLS_PER_FRAME = 1 << 19 };
    const struct cell next = cell_step(from, direction_of(herd, i));
    if (sketch->unfinished ||
        (!flood_partly(&sketch->routes, &world->map, world->target, ANY_LENGTH, CELLS_PER_FRAME))) {
        sketch->unfinished = true;
        if (flood_length(&sketch->routes, &world->map, next) == NO_ROUTE)
            return;
    }
    struct chase_goal goal = {&world->map, world->target, ANY_LENGTH, &sketch->routes};
    if (flood_length(&sketch->routes, &world->map, next) != NO_ROUTE)
        sketch_route(sketch, &goal, next,
                     (struct mark){.colour = SHORTEST_ROUTE, .x = 0.75F, .y = 0.5F, .glyph = '+'});
    goal.insight = (int)herd->population->param[INSIGHT];
    sketch_route(sketch, &goal, next,
                 (struct mark){.colour = OWN_ROUTE, .x = 0.25F, .y = 0.5F, .glyph = 'o'});
}

const struct behaviour chase_behaviour = {
    .name = "chase",
    .motto = "They only step towards you: hide behind a wall",
    .home = "ambush",
    .home_floor = 589,
    .stroll_speed = 9,
    .params = params,
    .presets = presets,
    .kinds = kinds,
    .columns = columns,
    .spawn = spawn,
    .step = step_all,
    .totals = totals,
    .explain = explain,
    .pursuit = &chase_pursuit,
    .ignores = USES_ANYTHING & ~USES_PLAYER,
    .forget = clear_reasons,
    .sketch = sketch_senses,
    .sketch_legend = "o the way that it will go   + the shortest route   red: the wall in its way",
    .claims = claims,
    .advise = advise,
};
