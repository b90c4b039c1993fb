#include "analysis/runner.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/task.h"
#include "sim/spawn.h"
#include "sim/state.h"
#include "sim/tick.h"

#include <string.h>

enum { STUCK_TICKS = 2 * TICKS_PER_SECOND, MOST_CLONES = 1000 };

struct runner {
    const struct survey *survey;
    struct demo demo;
    struct small_cell start; /* the whole of the habitat */
    struct habitat habitat;
    struct world *world;
    char *empty; /* its state before any agent */
};

/* Where the eldest agent has got to. */
struct course {
    struct cell cell;
    int steps, since;
};

struct runner *runner_open(const struct survey *survey)
{
    struct runner *runner = allocate_aligned(1, sizeof *runner);
    runner->survey = survey;
    runner->demo.behaviours[0] = survey->behaviour;
    runner->habitat = (struct habitat){&runner->start, 1};
    struct resolved_setup setup = {&runner->demo, survey->map, &runner->habitat,
                                   .facing = survey->facing};
    const int first = demo_first_param(&runner->demo, 0);
    memcpy(&setup.settings.value[first], survey->param, sizeof(float) * (MAX_PARAMS - first));
    setup.settings.value[TARGET_SPEED] = 0;
    setup.settings.value[first + survey->behaviour->kinds->census.param] = 1;
    runner->world = world_create_empty(&setup);
    runner->empty = allocate(1, state_size(runner->world));
    state_save(runner->world, runner->empty);
    return runner;
}

void runner_close(struct runner *runner)
{
    if (!runner)
        return;
    world_destroy(runner->world);
    free(runner->empty);
    free(runner);
}

/* Half way through a diagonal step, rounding may put an agent in either of the cells beside it. */
static bool is_on_corner(const struct herd *herd, int agent)
{
    const float margin = 0.002F, x = herd->x[agent] + margin, y = herd->y[agent] + margin;
    return x - (float)(int)x < 2 * margin && y - (float)(int)y < 2 * margin;
}

static void move_to(struct course *course, struct cell cell, int tick)
{
    const int cells = max_int(abs(cell.x - course->cell.x), abs(cell.y - course->cell.y));
    if (cells > 0)
        *course = (struct course){cell, course->steps + cells, tick};
}

static bool has_arrived(const struct world *world)
{
    const struct herd *herd = world->herds;
    for (int i = 0; i < herd->count; i++)
        if (cell_equal(herd_cell(herd, i), world->target) && !is_on_corner(herd, i))
            return true;
    return false;
}

/* It is false if the rule failed or the task was abandoned. */
static bool run_once(struct runner *runner, struct cell target, uint64_t seed, struct fate *fate)
{
    struct world *world = runner->world;
    struct herd *herd = world->herds;
    state_restore(world, runner->empty);
    world->seed = seed;
    world->target = target;
    struct course course = {cell_widen(runner->start), 0, 0};
    spawn_at(herd, (float)course.cell.x + 0.5F, (float)course.cell.y + 0.5F);
    if (world->failure.cause.chars[0] || task_abandoned())
        return false;
    while (!has_arrived(world) && world->tick < runner->survey->ticks && herd->count > 0 &&
           herd->count <= MOST_CLONES) {
        if (!world_step(world, NULL) || task_abandoned())
            return false;
        if (herd->count > 0 && !is_on_corner(herd, 0))
            move_to(&course, herd_cell(herd, 0), world->tick);
    }
    fate->outcome = has_arrived(world)                                              ? ARRIVES
                    : herd->count == 0 || world->tick - course.since >= STUCK_TICKS ? STUCK
                                                                                    : LATE;
    if (fate->outcome == ARRIVES)
        move_to(&course, target, world->tick); /* as it may be a clone that got there */
    fate->end = map_index(&world->map, course.cell);
    fate->steps = course.steps;
    return true;
}

enum answer runner_judge(struct runner *runner, struct cell target, struct cell start,
                         struct fate *fate, struct text *why)
{
    const struct survey *survey = runner->survey;
    runner->start = (struct small_cell){(uint16_t)start.x, (uint16_t)start.y};
    *fate = (struct fate){.outcome = ARRIVES};
    for (int i = 0; i < survey->seeds && fate->outcome == ARRIVES; i++) {
        struct fate run = {.effort = GREAT_EFFORT};
        if (!run_once(runner, target, survey->seed + (uint64_t)i, &run)) {
            *why = runner->world->failure.cause;
            return UNANSWERED;
        }
        if (run.outcome != ARRIVES || run.steps >= fate->steps)
            *fate = run;
    }
    return ANSWERED;
}
