/* Runs agents in a real world, with a player who stands still. */
#include "analysis/tracer.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/task.h"
#include "sim/game.h"
#include "sim/placement.h"
#include "sim/spawn.h"
#include "sim/state.h"
#include "sim/tick.h"

#include <string.h>

/* Where the agent from one start has got to. */
struct course {
    uint32_t id;
    struct cell cell;
    int steps;
    int moved_at, awake_at; /* the last ticks at which it changed cell, and did not rest */
    bool arrived;
};

struct simulated_tracer {
    const struct trace_options *options;
    struct demo demo;
    struct small_cell home; /* the whole of the habitat */
    struct habitat habitat;
    struct world *world;
    struct herd *herd;
    char *empty;         /* its state with no agent but a game's things */
    struct text failure; /* in making that */
    uint32_t first_id;   /* after those */
    struct course *courses;
    int count;
};

struct simulated_tracer *simulated_tracer_open(const struct trace_options *options, int agents)
{
    struct simulated_tracer *tracer = allocate_aligned(1, sizeof *tracer);
    *tracer = (struct simulated_tracer){options,
                                        {.behaviours = {options->behaviour}},
                                        .habitat = {&tracer->home, 1},
                                        .courses = allocate_aligned(agents, sizeof(struct course)),
                                        .count = agents};
    struct resolved_setup setup = {&tracer->demo, options->map, &tracer->habitat,
                                   .facing = options->facing};
    const int first = demo_first_param(&tracer->demo, 0);
    memcpy(&setup.settings.value[first], options->param, sizeof(float) * (MAX_PARAMS - first));
    setup.settings.value[TARGET_SPEED] = 0;
    const struct game *game = options->behaviour->game;
    setup.settings.value[first + options->kind->census.param] = game ? 0 : (float)agents;
    tracer->world = world_create_empty(&setup);
    tracer->herd = &tracer->world->herds[options->kind - options->behaviour->kinds];
    if (game && !world_has_failed(tracer->world)) {
        struct task *task = task_current(), never_abandoned = {0};
        task_adopt(&never_abandoned);
        game->populate(tracer->world);
        task_adopt(task);
    }
    tracer->failure = tracer->world->failure.cause;
    tracer->first_id = tracer->world->populations->next_id;
    game_begin_tally(tracer->world);
    tracer->empty = allocate(1, state_size(tracer->world));
    state_save(tracer->world, tracer->empty);
    return tracer;
}

void simulated_tracer_close(struct simulated_tracer *tracer)
{
    if (!tracer)
        return;
    world_destroy(tracer->world);
    free(tracer->empty);
    free(tracer->courses);
    free(tracer);
}

/* Half way through a diagonal step, rounding may put an agent in either of the cells beside it. */
static bool is_on_corner(const struct herd *herd, int agent)
{
    const float margin = 0.002F, x = herd->x[agent] + margin, y = herd->y[agent] + margin;
    return x - (float)(int)x < 2 * margin && y - (float)(int)y < 2 * margin;
}

/* A bit for each herd that the judged kind has added to in this run, or those in their turn. */
static uint64_t herds_of_offspring(const struct simulated_tracer *tracer)
{
    const struct world *world = tracer->world;
    uint64_t made = world->usage ? 0 : UINT64_MAX;
    for (uint64_t before = UINT64_MAX; made != before;) {
        before = made;
        for (int h = 0; h < world->herd_count; h++)
            if ((&world->herds[h] == tracer->herd || made >> h & 1) &&
                world->usage[h].uses & USES_BIRTH)
                made |= world->usage[h].herds_changed;
    }
    return made;
}

/* A lone agent's clones and arrows catch for it, but not those that a game's things make. */
static bool has_caught(const struct simulated_tracer *tracer, struct course *course)
{
    const struct world *world = tracer->world;
    for (int h = 0; h < world->herd_count; h++) {
        const struct id_list *catchers = &world->tally->present[h];
        for (int i = 0; i < catchers->count; i++) {
            const uint32_t id = catchers->id[i];
            const bool is_newcomer = id > tracer->first_id && id < world->populations->next_id;
            if (tracer->count == 1
                    ? id == tracer->first_id || (is_newcomer && herds_of_offspring(tracer) >> h & 1)
                    : id == course->id) {
                course->id = &world->herds[h] == tracer->herd ? id : course->id;
                return true;
            }
        }
    }
    return false;
}

/* Brings a course up to this tick. An agent that arrives leaves, to make way for the others. */
static void follow(struct simulated_tracer *tracer, struct course *course)
{
    const struct world *world = tracer->world;
    struct herd *herd = tracer->herd;
    if (tracer->count == 1 && herd->count > 0)
        course->id = herd->id[0]; /* the eldest clone stands in for it */
    course->arrived = has_caught(tracer, course);
    const int agent = find_id(herd->id, herd->count, course->id);
    if (agent == NO_AGENT || !herd_state(herd, agent)->resting)
        course->awake_at = world->tick;
    if (agent == NO_AGENT || (is_on_corner(herd, agent) && !course->arrived))
        return;
    const struct cell cell = herd_cell(herd, agent);
    if (!cell_equal(cell, course->cell))
        course->moved_at = world->tick;
    course->steps += max_int(abs(cell.x - course->cell.x), abs(cell.y - course->cell.y));
    course->cell = cell;
    if (course->arrived)
        herd_remove(herd, &agent, 1);
}

static bool swarms(const struct simulated_tracer *tracer)
{
    return tracer->herd->count >= tracer->count + MOST_CLONES;
}

/* In a game it takes its path and its properties from the nearest object of its kind. */
static void add_agent(struct herd *herd, struct cell start)
{
    const struct world *world = herd->population->world;
    int nearest = NO_OBJECT, least = INT32_MAX;
    for (int i = 0; world->placements && i < map_object_count(&world->map); i++) {
        const int gap = cell_gap(position_cell(world->map.contents->objects[i].at), start);
        if (world->placements[i].herd == herd - world->herds && gap < least) {
            nearest = i;
            least = gap;
        }
    }
    if (demo_game(world->demo))
        demo_game(world->demo)->add(herd, nearest, start);
    else
        spawn_at(herd, (float)start.x + 0.5F, (float)start.y + 0.5F);
}

/* It is false if the rule failed or the task was abandoned. */
static bool run(struct simulated_tracer *tracer, struct cell target, const struct cell *starts,
                uint64_t seed)
{
    struct world *world = tracer->world;
    struct herd *herd = tracer->herd;
    state_restore(world, tracer->empty);
    if (tracer->failure.chars[0])
        return FAIL(&world->failure.cause, "%s", tracer->failure.chars);
    for (int h = 0; h < world->herd_count; h++) {
        world->tally->declared[h].count = 0;
        if (world->usage)
            world->usage[h] = (struct usage){0};
    }
    world->tally->has_won = false;
    world->seed = seed;
    world->target = target;
    tracer->home = (struct small_cell){(uint16_t)starts->x, (uint16_t)starts->y};
    for (int i = 0; i < tracer->count; i++) {
        tracer->courses[i] =
            (struct course){herd->population->next_id, starts[i], .awake_at = -STUCK_TICKS};
        add_agent(herd, starts[i]);
    }
    game_update_tally(world);
    for (bool ok = !world->failure.cause.chars[0]; ok && !task_abandoned();
         ok = world_step(world, NULL)) {
        world->tally->has_won = false; /* or it would stop counting */
        int arrived = 0;
        for (struct course *course = tracer->courses; course < tracer->courses + tracer->count;
             course++) {
            if (!course->arrived)
                follow(tracer, course);
            arrived += course->arrived;
        }
        if (arrived == tracer->count || world->tick >= tracer->options->ticks ||
            world_agent_count(world) == 0 || swarms(tracer))
            return true;
    }
    return false;
}

static enum ending ending_of(const struct herd *herd, const struct course *course)
{
    const struct world *world = herd->population->world;
    if (course->arrived)
        return ARRIVES;
    if (world->tick - course->awake_at >= STUCK_TICKS)
        return RESTS;
    const bool dead = find_id(herd->id, herd->count, course->id) == NO_AGENT;
    return dead || world->tick - course->moved_at >= STUCK_TICKS ? STUCK : LATE;
}

static bool is_failure(enum ending ending)
{
    return ending == STUCK || ending == LATE;
}

static bool is_worse(const struct trace *trace, const struct trace *than)
{
    if (is_failure(than->ending))
        return false;
    return is_failure(trace->ending) ||
           (than->ending == ARRIVES && (trace->ending == RESTS || trace->steps >= than->steps));
}

enum trace_status simulated_trace(struct simulated_tracer *tracer, struct cell target,
                                  const struct cell *starts, struct trace *traces, struct text *why)
{
    const struct trace_options *options = tracer->options;
    const struct world *world = tracer->world;
    for (int seed = 0, failures = 0; seed < options->seeds && failures < tracer->count; seed++) {
        if (!run(tracer, target, starts, options->seed + (uint64_t)seed)) {
            *why = world->failure.cause;
            return TRACE_FAILED;
        }
        failures = 0;
        for (int i = 0; i < tracer->count; i++) {
            const struct course *course = &tracer->courses[i];
            const struct trace trace = {ending_of(tracer->herd, course),
                                        map_index(&world->map, course->cell), course->steps,
                                        GREAT_EFFORT, .swarms = swarms(tracer)};
            if (seed == 0 || is_worse(&trace, &traces[i]))
                traces[i] = trace;
            traces[i].uses = world->uses | ~options->behaviour->ignores;
            failures += is_failure(traces[i].ending);
        }
    }
    return TRACED;
}
