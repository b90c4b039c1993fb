/*
 * The simulation, a beat at a time, with every result remembered. What is not yet known is asked
 * for, and then simulated in one batch on all threads.
 */
#ifndef SCURRY_SEARCH_MODEL_H
#define SCURRY_SEARCH_MODEL_H

#include "search/outwit.h"
#include "search/packing.h"
#include "search/pair_map.h"

enum beat_end { BEAT_UNKNOWN, BEAT_ASKED, BEAT_REFUSED, BEAT_CAUGHT, BEAT_WON, BEAT_PLAYED };

/* What comes of a move, by the next beat. */
struct beat {
    uint32_t next;    /* the situation or the loner's record, if it is played */
    uint32_t context; /* the same for all beats in which any loner would do the same */
    uint16_t ticks;   /* after the move, at which it was caught or won */
    uint8_t end;
    bool joint : 1;    /* it met separable enemies, or would have if they had been there */
    bool composed : 1; /* of those enemies' own beats and the rest's */
};

enum { FOR_EVER = INT32_MAX };

static inline int64_t most_work_for(const struct outwit_options *options)
{
    return options->effort > 0 ? (int64_t)(options->effort * WORK_PER_EFFORT) : INT64_MAX;
}

/* A fifth of the limit is left for tables that are copied as they grow. */
static inline size_t most_bytes_for(const struct outwit_options *options)
{
    return ((size_t)(options->memory_mib > 0 ? options->memory_mib : USUAL_SEARCH_MIB) << 20) / 5 *
           4;
}

/* Whether one of the agents in a list, from `first` on, is not to be touched. */
static inline bool touches_untouchable(const struct outwit_options *options,
                                       const struct id_list *touched, int first)
{
    for (int i = first; options->has_untouchable && i < touched->count; i++)
        if (touched->id[i] == options->untouchable)
            return true;
    return false;
}

/* Empties the list into flags, one for each id at the start. Later agents have none. */
void note_touches(bool *flags, const struct world *start, struct id_list *touches);

struct model {
    struct ledger *ledger;
    const struct outwit_options *options;
    struct packing packing;
    enum move moves[MAX_MOVES]; /* elsewhere in the search, a move is an index into these */
    int move_count;             /* a step's index, and a wait's, is its own number */
    struct words loners;        /* their records at the start, which is situation 0 */

    bool loners_have_touch; /* or separable enemies do */
    int ticks;              /* that a beat with no loner needs */

    struct beat *steps; /* for each situation and move */
    int situation_count, situation_capacity;
    struct pair_map loner_beats;
    bool *touched; /* for each id at the start of a game, whether any beat has touched that agent */

    struct words parted, parted_next; /* the separable enemies of the beat in hand */
    struct beat_request *requests;
    int request_count, request_capacity;
    struct simulator *simulators[MAX_THREADS];
};

/* Of the ledger's start, where the game must not be over. */
struct model *model_create(struct ledger *ledger, const struct outwit_options *options);
void model_destroy(struct model *model);
size_t model_bytes(const struct model *model);

/* With no loner. One that is not known is asked for, and is BEAT_ASKED until model_simulate(). */
struct beat model_step(struct model *model, int situation, int move);

/* The same with some loners. If it is played, `next` gets their records, in the same order. */
struct beat model_beat(struct model *model, int situation, int move, const uint32_t *loners,
                       int count, uint32_t *next);

/* Answers all that has been asked. It is false if the ledger is no longer GOING. */
bool model_simulate(struct model *model);

#endif
