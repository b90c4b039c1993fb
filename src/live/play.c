#include "live/play.h"

#include "base/numbers.h"
#include "level/bundled.h"
#include "live/actions.h"
#include "sim/spawn.h"
#include "sim/state.h"

#include <string.h>

static bool is_on_goal(const struct world *world)
{
    return world->map.has_goal && cell_equal(world->target, world->map.goal);
}

bool game_is_over(const struct world *world)
{
    return is_on_goal(world) || world_catcher(world).herd;
}

void play_reset(struct play *play)
{
    way_free(&play->best);
    *play = (struct play){.beat = play->beat};
}

static struct text time_of(int ticks)
{
    return text_of("%.2f s", (double)ticks / TICKS_PER_SECOND);
}

/* A level with no goal is one to hide in. */
static struct quest quest_in(const struct world *world, int beat)
{
    enum { PATIENCE = 60 * TICKS_PER_SECOND };
    return (struct quest){.hide = !world->map.has_goal,
                          .goal = world->map.goal,
                          .beat = beat,
                          .last_tick = min_int(world->tick, MAX_TICKS - PATIENCE) + PATIENCE,
                          .most_bytes = (size_t)HISTORY_MIB << 20,
                          .exhaustive = true};
}

static bool has_next_puzzle(const struct map *map)
{
    const struct bundled_file *puzzle = bundled_next(NULL, true);
    while (puzzle && strcmp(puzzle->name, map->name) != 0)
        puzzle = bundled_next(puzzle, true);
    return map->bundled && puzzle && bundled_next(puzzle, true);
}

/* From the start of the run, in a world of its own. */
static void compare_with_best(struct workbench *bench, const struct job *job)
{
    const int beat = bench->play.beat, ticks = job->amount;
    struct text error;
    struct way best = {.outcome = WAY_ABANDONED};
    queue_leave(&bench->queue);
    struct world *start = world_create(&job->slot->history->resolved, &error);
    if (start) {
        const struct quest quest = quest_in(start, beat);
        best = outwit(start, &quest);
    }
    world_destroy(start);
    queue_return(&bench->queue);
    const struct text verdict = best.outcome != WAY_FOUND ? (struct text){0}
                                : best.end_tick == ticks  ? text_of(", the best possible")
                                                          : text_of("; the best possible is %s",
                                                                    time_of(best.end_tick).chars);
    workbench_say(
        bench, "You got there in %s%s. %sr tries again.", time_of(ticks).chars, verdict.chars,
        has_next_puzzle(&job->slot->history->world->map) ? "m is the next puzzle, and " : "");
    way_free(&best);
}

static void end_game(struct workbench *bench, struct slot *slot)
{
    static const struct job_type score_job = {"finding the best time", compare_with_best, AT_GOAL,
                                              .optional = true};
    struct history *history = slot->history;
    const struct agent catcher = world_catcher(history->world);
    const int tick = history->world->tick;
    workbench_pause(bench, true);
    play_reset(&bench->play);
    if (!catcher.herd) {
        workbench_say(bench, "You got there in %s.", time_of(tick).chars);
        queue_add(&bench->queue, (struct job){&score_job, slot, .amount = tick});
        return;
    }
    const uint32_t id = catcher.herd->id[catcher.index];
    workbench_say(bench, "Caught by %s %u after %s. < rewinds a second, and r starts again.",
                  catcher.herd->kind->name, id, time_of(tick).chars);
    workbench_inspect(bench, slot, catcher.herd->kind, id);
    history_seek_again(history);
}

static struct cell next_cell(struct play *play, const struct world *world)
{
    for (int i = 0; play->guided && i < play->best.move_count; i++)
        if (play->best.moves[i].tick == world->tick)
            return play->best.moves[i].cell;
    if (play->step_count == 0)
        return world->target;
    const struct cell cell = cell_step(world->target, play->steps[0]);
    memmove(play->steps, play->steps + 1, sizeof *play->steps * --play->step_count);
    return map_open(&world->map, cell) ? cell : world->target;
}

static bool has_moved_this_tick(const struct history *history)
{
    const struct input *inputs = history->scene.inputs.items;
    for (int i = history->applied - 1; i >= 0 && inputs[i].tick == history->world->tick; i--)
        if (inputs[i].type == INPUT_TARGET)
            return true;
    return false;
}

int play_take_turn(struct workbench *bench, struct slot *slot)
{
    struct play *play = &bench->play;
    struct history *history = slot->history;
    const struct world *world = history->world;
    /* After a rewind the player plays on afresh, rather than being led to the same end. */
    if (history->scene.end.tick > world->tick && !history_has_later_edits(history))
        history_drop_future(history);
    const bool time_is_up = play->pause_at > 0 && world->tick >= play->pause_at;
    if (!time_is_up && world->tick % play->beat == 0 && !game_is_over(world) &&
        !has_moved_this_tick(history)) {
        const struct cell cell = next_cell(play, world);
        if (!cell_equal(cell, world->target))
            workbench_input(bench, slot, (struct input){.type = INPUT_TARGET, .cell = cell}, "");
    }
    if (game_is_over(world)) {
        end_game(bench, slot);
        return 0;
    }
    if (time_is_up) {
        play->pause_at = 0;
        workbench_pause(bench, true);
        return 0;
    }
    return play->beat - world->tick % play->beat;
}

static void play_on(struct workbench *bench)
{
    struct slot *slot = bench->slot;
    slot->cursor_free = slot->inspecting = slot->following = false;
    if (bench->paused)
        workbench_pause(bench, false);
}

ACTION(act_walk)
{
    struct play *play = &bench->play;
    const enum direction way = (enum direction)(nth % NO_DIRECTION);
    /* A held key repeats faster than the pace, and must not run on once it is let go. */
    if (play->step_count == 0 || play->steps[play->step_count - 1] != way) {
        play->step_count = min_int(play->step_count + 1, MOST_STEPS_AHEAD);
        play->steps[play->step_count - 1] = way;
    }
    play->guided = false;
    play->pause_at = 0;
    play_on(bench);
}

/* With Shift, or by waiting, the game goes a beat at a time. */
ACTION(act_take_beat)
{
    struct play *play = &bench->play;
    if (!bench->slot->shown)
        return;
    if (nth < 2 * NO_DIRECTION)
        act_walk(bench, nth, key);
    const int tick = bench->slot->shown->world->tick;
    play->pause_at =
        divide_up(tick + (nth < 2 * NO_DIRECTION ? play->beat : 1), play->beat) * play->beat;
    play_on(bench);
}

ACTION(act_keep_pace)
{
    workbench_say(bench, "In a game you go on foot, with the arrows.");
}

static struct text advice_on(const struct way *way, bool hiding, const char *way_back)
{
    if (way->outcome == WAY_FOUND && way->move_count == 0)
        return text_of(hiding ? "You are safe where you stand." : "You are there.");
    if (way->outcome == WAY_FOUND)
        return text_of("The best way %s at %s, with waits at o. Space follows it.",
                       hiding ? "to safety ends" : "gets there", time_of(way->end_tick).chars);
    if (way->outcome == WAY_NONE)
        return text_of("There is no way from here%s.%s", way->bounded ? " within a minute" : "",
                       way_back);
    if (way->outcome == WAY_TOO_LARGE)
        return text_of("There are too many ways to search here; 'scurry outwit' can look further.");
    return way->failure;
}

static void find_best_way(struct workbench *bench, const struct job *job)
{
    struct history *history = job->slot->history;
    struct world *world = history->world;
    if (bench->play.beat == 0) {
        workbench_say(bench, "That is for a game. Start with: scurry --play");
        return;
    }
    workbench_pause(bench, true);
    const struct quest quest = quest_in(world, bench->play.beat);
    /* The player who has had this beat's step must let a tick pass. */
    const bool must_wait = has_moved_this_tick(history) && !game_is_over(world);
    queue_leave(&bench->queue);
    struct world *start = world_create_empty(&history->resolved);
    state_copy(start, world);
    struct way way = {.outcome = WAY_ABANDONED};
    if (!must_wait || world_step(start, NULL))
        way = outwit(start, &quest);
    world_destroy(start);
    queue_return(&bench->queue);
    play_reset(&bench->play);
    bench->play.best = way;
    bench->play.guided = true;
    /* The first step is made at tick 0, so no rewind takes it back. */
    const char *way_back = world->tick > 0        ? " < rewinds a second."
                           : history->applied > 0 ? " r takes back your first step."
                                                  : "";
    workbench_say(bench, "%s", advice_on(&way, quest.hide, way_back).chars);
}

const struct job_type best_way_job = {"finding the best way", find_best_way, AT_GOAL,
                                      .optional = true};
