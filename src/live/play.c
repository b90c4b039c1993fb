#include "live/play.h"

#include "base/numbers.h"
#include "live/actions.h"
#include "sim/state.h"

#include <string.h>

bool game_is_over(const struct world *world)
{
    return game_outcome(world) != PLAYING;
}

void play_reset(struct play *play)
{
    solution_free(&play->best);
    *play = (struct play){0};
}

static void end_game(struct workbench *bench, struct slot *slot)
{
    struct history *history = slot->history;
    const struct catch catch = game_catch(history->world);
    const int tick = history->world->tick;
    workbench_pause(bench, true);
    play_reset(&bench->play);
    if (!catch.happened) {
        best_way_score(bench, slot);
        return;
    }

    workbench_say(bench, "Caught after %s%s %s. < rewinds, and r starts again.",
                  describe_time(slot->demo, tick).chars, catch.kind ? " by" : ":",
                  game_describe_catch(&catch).chars);
    if (catch.kind) {
        workbench_inspect(bench, slot, catch.kind, catch.id);
        history_seek_again(history);
    }
}

bool has_moved_this_tick(const struct history *history)
{
    const struct input *inputs = history->scene.inputs.items;
    for (int i = history->applied - 1; i >= 0 && inputs[i].tick == history->world->tick; i--)
        if (inputs[i].type == INPUT_TARGET || inputs[i].type == INPUT_MOVE)
            return true;
    return false;
}

static bool may_move(const struct history *history)
{
    return history->world->tick % history->world->beat == 0 && !has_moved_this_tick(history);
}

/* A player who is guided does as the best way does. It is false if the move is refused. */
static bool make_move(struct workbench *bench, struct slot *slot, enum move move)
{
    struct play *play = &bench->play;
    const struct world *world = slot->history->world;
    if (world->tick < play->best_from)
        solution_free(&play->best);
    struct input input;
    bool moves = game_input_for(world, move, &input);
    for (int i = 0; play->guided && i < play->best.count; i++) {
        if (play->best.moves[i].tick == world->tick) {
            input = play->best.inputs.items[i];
            moves = true;
        }
    }
    return !moves || (bench->given.playing && game_is_over(world)) ||
           workbench_input(bench, slot, input, "");
}

/* After a rewind the player plays on afresh, rather than being led to the same end. */
static void drop_old_future(struct history *history)
{
    if (history->scene.end.tick > history->world->tick && !history_has_later_edits(history))
        history_drop_future(history);
}

/* The ticks until the next beat, or none if the game has just been ended. */
static int ticks_to_play(struct workbench *bench, struct slot *slot)
{
    const struct world *world = slot->history->world;
    if (!bench->given.playing || !game_is_over(world))
        return world->beat - world->tick % world->beat;
    end_game(bench, slot);
    return 0;
}

static enum move take_step(struct play *play)
{
    if (play->step_count == 0)
        return MOVE_WAIT;
    const enum move step = play->steps[0];
    memmove(play->steps, play->steps + 1, sizeof *play->steps * --play->step_count);
    return step;
}

int play_take_turn(struct workbench *bench, struct slot *slot)
{
    drop_old_future(slot->history);
    if (may_move(slot->history) && !make_move(bench, slot, take_step(&bench->play)))
        return 0;
    return ticks_to_play(bench, slot);
}

static void begin_beat(struct workbench *bench, struct slot *slot, enum move move)
{
    struct play *play = &bench->play;
    struct history *history = slot->history;
    const bool now = may_move(history);
    drop_old_future(history);
    if (now && !make_move(bench, slot, move))
        return;
    const int ticks = ticks_to_play(bench, slot);
    if (ticks == 0)
        return;
    slot_publish(slot); /* which is what a step that fails or is abandoned goes back to */
    play->seek = now || move == MOVE_WAIT ? PLAYING_BEAT : LEADING_TO_MOVE;
    play->due_move = move;
    history_seek(history, history->world->tick + ticks);
}

void play_end_beat(struct workbench *bench, struct slot *slot)
{
    const enum beat_seek seek = bench->play.seek;
    bench->play.seek = NO_BEAT_SEEK;
    if (seek == TAKING_BACK) {
        drop_old_future(slot->history);
        history_seek(slot->history, slot->history->goal + 1);
    } else if (ticks_to_play(bench, slot) > 0 && seek == LEADING_TO_MOVE) {
        begin_beat(bench, slot, bench->play.due_move);
    }
}

static bool changes_nothing(const struct world *world, enum move move)
{
    struct world *trial = world_clone(world);
    const bool same =
        game_play(trial, move) && !game_is_over(trial) && world_hash(trial) == world_hash(world);
    world_destroy(trial);
    return same;
}

static void take_beat(struct workbench *bench, const struct job *job)
{
    slot_return_cursor(job->slot);
    /* A slip of the finger should not cost a turn. */
    if (demo_has_turns(job->slot->demo) && job->move != MOVE_WAIT && may_move(job->slot->history) &&
        !game_is_over(job->slot->history->world) &&
        changes_nothing(job->slot->history->world, job->move)) {
        workbench_say(bench, "That would do nothing. Press . to wait a turn.");
        return;
    }
    bench->play.guided &= job->move == MOVE_WAIT;
    begin_beat(bench, job->slot, job->move);
}

static void request_beat(struct workbench *bench, enum move move)
{
    static const struct job_type beat_job = {"step", AFTER_SEEK, .commit = take_beat};
    workbench_request(bench, (struct job){&beat_job, .move = move});
}

void play_pause(struct workbench *bench)
{
    workbench_pause(bench, true);
    while (bench->play.step_count > 0)
        request_beat(bench, take_step(&bench->play));
}

void play_on_beat(struct workbench *bench, enum move move)
{
    struct play *play = &bench->play;
    /* A held key repeats faster than the pace, and must not run on once it is let go. */
    if (play->step_count == 0 || play->steps[play->step_count - 1] != move) {
        play->step_count = min_int(play->step_count + 1, MOST_STEPS_AHEAD);
        play->steps[play->step_count - 1] = move;
    }
    play->guided = false;
    slot_return_cursor(bench->slot);
    if (bench->playback.paused)
        workbench_pause(bench, false);
}

void play_one_beat(struct workbench *bench, enum move move)
{
    play_pause(bench);
    request_beat(bench, move);
}

ACTION(act_wait_beat)
{
    play_one_beat(bench, MOVE_WAIT);
}

/* A rewind to a beat would find its move made already. */
static void undo_beat(struct workbench *bench, const struct job *job)
{
    struct history *history = job->slot->history;
    const int beat = history->world->beat,
              tick = max_int(history->world->tick - !has_moved_this_tick(history), 0) / beat * beat;
    slot_return_cursor(job->slot);
    if (tick > 0) {
        bench->play.seek = TAKING_BACK;
        history_seek(history, tick - 1);
        return;
    }
    const struct play kept = bench->play;
    bench->play = (struct play){0};
    job_do(bench, &(struct job){&restart_job, .slot = job->slot});
    bench->play = kept;
}

ACTION(act_undo_beat)
{
    static const struct job_type undo_job = {"rewind", AFTER_SEEK, .commit = undo_beat};
    play_pause(bench);
    workbench_request(bench, (struct job){.type = &undo_job});
}

ACTION(act_keep_pace)
{
    workbench_say(bench, "In a game you go on foot, with the arrows.");
}
