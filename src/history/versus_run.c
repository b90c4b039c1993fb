#include "history/versus_run.h"

#include "base/memory.h"
#include "base/task.h"
#include "sim/difference.h"
#include "sim/spawn.h"
#include "sim/tick.h"

#include <stdlib.h>

struct versus_run *versus_run_begin(const struct versus_options *versus,
                                    const struct run_options *given, const struct history *leader,
                                    struct text *error)
{
    struct versus_setup start;
    if (!versus_options_apply(versus, given, &leader->scene.setup, &start, error))
        return NULL;
    struct scene scene = {.setup = start.setup};
    map_copy(&scene.setup.map, &leader->scene.setup.map);
    *error = (struct text){0};
    struct history *history = history_begin(&scene, KEEP_ALL, error);
    if (!history)
        return NULL;
    struct versus_run *run = allocate(1, sizeof *run);
    *run = (struct versus_run){.start = start, .history = history};
    return run;
}

void versus_run_destroy(struct versus_run *run)
{
    if (!run)
        return;
    history_destroy(run->history);
    inputs_free(&run->passed_on);
    free(run);
}

/* The first input that was passed on and that the leader has since dropped, or NULL. */
static const struct input *first_dropped(const struct versus_run *run, const struct history *leader)
{
    const int kept = inputs_in_common(&run->passed_on, &leader->scene.inputs);
    return kept < run->passed_on.count ? &run->passed_on.items[kept] : NULL;
}

static const struct kind *kind_to_inspect(const struct versus_run *run,
                                          const struct history *leader)
{
    const struct herd *partner =
        difference_partner(leader->world, leader->probe.kind, run->history->world);
    return partner ? partner->kind : NULL;
}

static uint32_t id_to_inspect(const struct versus_run *run, const struct history *leader)
{
    const struct agent agent = world_find(leader->world, leader->probe.kind, leader->probe.id);
    return agent.herd ? difference_partner_id(agent, run->history->world) : leader->probe.id;
}

static bool inspects_partner(const struct versus_run *run, const struct history *leader)
{
    const struct probe *probe = &run->history->probe;
    return probe->kind == kind_to_inspect(run, leader) && probe->id == id_to_inspect(run, leader);
}

bool versus_run_has_caught_up(const struct versus_run *run, const struct history *leader)
{
    return !history_seeking(run->history) && run->history->world->tick == leader->world->tick &&
           run->passed_on.count >= leader->applied && inspects_partner(run, leader) &&
           !first_dropped(run, leader);
}

bool versus_run_advance(struct versus_run *run, const struct history *leader)
{
    struct history *history = run->history;
    const struct input *dropped = first_dropped(run, leader);
    const struct input *pending = run->passed_on.count < leader->applied
                                      ? &leader->scene.inputs.items[run->passed_on.count]
                                      : NULL;
    const int goal = dropped ? dropped->tick - 1 : pending ? pending->tick : leader->world->tick;
    if (history->goal != goal)
        history_seek(history, goal);
    if (!inspects_partner(run, leader)) {
        history_inspect(history, kind_to_inspect(run, leader), id_to_inspect(run, leader));
        if (history->probe.kind && !history_seeking(history))
            history_seek_again(history);
    }
    if (history_seeking(history))
        return history_advance(history);

    if (dropped) {
        history_drop_future(history);
        run->passed_on.count = inputs_before(&run->passed_on, goal + 1);
    } else if (pending) {
        struct input input = *pending;
        /* This world may refuse what the other took, such as a wall where it has an agent. */
        if (versus_options_translate(&run->start, leader->scene.setup.demo, &input))
            history_input(history, input, &(struct text){0});
        inputs_add(&run->passed_on, *pending);
    }
    return true;
}

static struct divergence compare(const struct world *first, const struct world *second)
{
    const struct agent ours = difference_next(first, second, (struct agent){0});
    if (ours.herd)
        return (struct divergence){first->tick, agent_name(ours), ours.herd->kind,
                                   ours.herd->id[ours.index]};
    const struct agent theirs = difference_next(second, first, (struct agent){0});
    if (!theirs.herd)
        return (struct divergence){first->tick, .what = difference_in_play(first, second)};
    const struct herd *partner = difference_partner(second, theirs.herd->kind, first);
    return (struct divergence){first->tick, agent_name(theirs), partner ? partner->kind : NULL,
                               difference_partner_id(theirs, first)};
}

static bool step(struct replay *replay, struct text *error)
{
    return replay_step(replay) || FAIL(error, "%s", replay->world->failure.cause.chars);
}

bool versus_run_find_divergence(const struct versus_run *run, const struct history *leader,
                                int last_tick, struct divergence *divergence, struct text *error)
{
    *error = (struct text){0};
    struct world *first = world_create(&leader->resolved, error);
    struct world *second = first ? world_create(&run->history->resolved, error) : NULL;
    struct inputs translated = {0};
    for (int i = 0; i < leader->scene.inputs.count; i++) {
        struct input input = leader->scene.inputs.items[i];
        if (versus_options_translate(&run->start, leader->scene.setup.demo, &input))
            inputs_add(&translated, input);
    }
    bool whole = second;
    if (whole) {
        struct replay left = replay_begin(first, &leader->scene.inputs),
                      right = replay_begin(second, &translated);
        while (whole && !(*divergence = compare(first, second)).what.chars[0] &&
               first->tick < last_tick)
            whole = !task_abandoned() && step(&left, error) && step(&right, error);
    }
    inputs_free(&translated);
    world_destroy(first);
    world_destroy(second);
    return whole;
}
