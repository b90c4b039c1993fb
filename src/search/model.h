/*
 * The simulation, a beat at a time, with every result remembered. What is not yet known is asked
 * for, and then simulated in one batch on all threads.
 */
#ifndef SCURRY_SEARCH_MODEL_H
#define SCURRY_SEARCH_MODEL_H

#include "search/packing.h"
#include "search/pair_map.h"
#include "search/solution.h"

enum beat_end { BEAT_UNKNOWN, BEAT_ASKED, BEAT_REFUSED, BEAT_CAUGHT, BEAT_WON, BEAT_PLAYED };

/* What comes of a move, by the next beat. */
struct beat {
    uint32_t next;  /* the situation or the loner's record; but see model_step() */
    uint16_t ticks; /* after the move, at which it was caught or won */
    uint8_t end;
};

/* In place of a record: a loner that has died, or none at all. */
enum { NOBODY = INT32_MAX - 1 };

enum { FOR_EVER = INT32_MAX };

struct model_terms {
    bool quiet, hiding;
};

struct model {
    struct ledger *ledger;
    struct model_terms terms;
    struct packing packing;
    enum move moves[MAX_MOVES]; /* elsewhere in the search, a move is an index into these */
    int move_count, wait;
    struct words loners; /* their records at the start, which is situation 0 */

    struct beat *steps; /* for each situation and move */
    int situation_count, situation_capacity;
    struct pair_map loner_beats, standing_times;

    struct beat_request *requests;
    int request_count, request_capacity;
    struct simulator *simulators[MAX_THREADS];
};

/* The start must be on a beat, with the game not over, and must outlive the model. */
struct model *model_create(const struct world *start, struct model_terms terms,
                           struct ledger *ledger);
void model_destroy(struct model *model);
size_t model_bytes(const struct model *model);

/*
 * The beat of a situation, with no loner. If it is not BEAT_PLAYED, its `next` is only the player's
 * word. One that is not known is asked for, and is BEAT_ASKED until model_simulate().
 */
struct beat model_step(struct model *model, int situation, int move);

/* The same with some loners. If it is played, `next` gets their records, in the same order. */
struct beat model_beat(struct model *model, int situation, int move, const uint32_t *loners,
                       int count, uint32_t *next);

/* Answers all that has been asked. It is false if the ledger is no longer GOING. */
bool model_simulate(struct model *model);

/*
 * The ticks until a player who makes a move and then stands still is caught, by the situation or by
 * one loner. It is FOR_EVER if that comes round again, and it stops counting once past `enough`.
 */
int model_standing_time(struct model *model, int situation, int move, uint32_t loner, int enough);

#endif
