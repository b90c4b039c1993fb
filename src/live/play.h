/* --play: the target is a player who keeps to a pace, can be caught, and has a goal. */
#ifndef SCURRY_LIVE_PLAY_H
#define SCURRY_LIVE_PLAY_H

#include "search/solution.h"
#include "sim/game.h"

struct history;
struct slot;
struct workbench;

enum { MOST_STEPS_AHEAD = 2 };

/* Starts zeroed. */
struct play {
    enum move steps[MOST_STEPS_AHEAD]; /* that were asked for, and await their beats */
    int step_count;

    /* A key that takes one beat has it played as a seek, so that later keys wait their turn. */
    enum beat_seek {
        NO_BEAT_SEEK,
        PLAYING_BEAT,
        LEADING_TO_MOVE, /* up to the beat on which `due_move` is made */
        TAKING_BACK,     /* to the tick before a beat, which is then reached afresh */
    } seek;
    enum move due_move;

    struct solution best; /* on show if it has moves */
    int best_from;        /* the tick that it begins at */
    bool guided;          /* the player follows it */
};

/* The player is caught, or on the goal. Time then goes no further. */
bool game_is_over(const struct world *world);

/*
 * For a job, before any ticks: makes the move that is due, and returns how many ticks may pass
 * before it must be called again. With none, the game has been paused.
 */
int play_take_turn(struct workbench *bench, struct slot *slot);

/* Forgets what was asked for or shown in another run, or at another tick. */
void play_reset(struct play *play);

/* For a job, when the seek of a single beat has ended. */
void play_end_beat(struct workbench *bench, struct slot *slot);

/* Both make a move on the next beat. The first then runs on, and the second pauses. */
void play_on_beat(struct workbench *bench, enum move move);
void play_one_beat(struct workbench *bench, enum move move);

/* Pauses, after any steps that have been asked for. */
void play_pause(struct workbench *bench);

bool has_moved_this_tick(const struct history *history);

#endif
