/*
 * A world as numbers. Each state of an agent is kept once, as a record. All that is not a loner is
 * a situation: the player, the variables, and the records of the shared herds.
 */
#ifndef SCURRY_SEARCH_PACKING_H
#define SCURRY_SEARCH_PACKING_H

#include "base/intern.h"
#include "search/plan.h"

/* Starts zeroed. */
struct words {
    uint32_t *items;
    int count, capacity;
};

/* Returns where the new ones go. */
uint32_t *words_extend(struct words *words, int count);

/* In place of a record: an agent that has died, or none at all. */
enum { NOBODY = INT32_MAX - 1 };

/* A record is these, and then a word from each of its herd's arrays. */
enum { RECORD_HERD, RECORD_TICK, RECORD_ARRAYS };

/* Starts zeroed but for the first two. */
struct packing {
    const struct world *start; /* on a beat */
    struct plan plan;
    struct intern_set records, herds, situations, contexts;
    struct words numbers; /* of the herd in hand */
};

/*
 * Writing only reads the packing, so that threads may do it at once. What they wrote is then kept,
 * in a fixed order, which gives it its number.
 */
void write_record(const struct packing *packing, const struct herd *herd, int agent,
                  struct words *words);
void write_situation(const struct packing *packing, struct world *world, struct words *words);
int keep_record(struct packing *packing, const uint32_t *words);
int keep_situation(struct packing *packing, const uint32_t *words);

/* Evens out whatever no later step depends on. It comes before any writing. */
void forget_details(struct world *world);

/* The world then has no loner. One that is for a loner gets only what that may meet. */
void load_situation(const struct packing *packing, int situation, bool for_loner,
                    struct world *world);

/* One number for the player, its move, and all of a situation that can affect a loner. */
int keep_context(struct packing *packing, int situation, uint32_t player, uint32_t move);

/*
 * The situation without its separable enemies, whose records replace what the list held. A herd in
 * which any has been born stays, as ids must be kept in order.
 */
int keep_core(struct packing *packing, int situation, struct words *parted);

/* The reverse. It passes over any that are NOBODY. */
int keep_rejoined(struct packing *packing, int core, const struct words *parted);

/* Whether a situation can be more than the player's place. */
bool packing_has_shared(const struct packing *packing);

/* Adds a loner to its herd. */
void load_record(const struct packing *packing, int record, struct world *world);

/* The player's cell, and its facing if that matters, as one number. */
uint32_t player_word(const struct packing *packing, struct cell cell, struct cell facing);
struct cell player_cell(uint32_t word);
uint32_t situation_player(const struct packing *packing, int situation);

static inline struct cell situation_cell(const struct packing *packing, int situation)
{
    return player_cell(situation_player(packing, situation));
}

/* The records of one of a situation's shared herds. Returns how many. */
int situation_herd(const struct packing *packing, int situation, int herd,
                   const uint32_t **records);

double situation_variable(const struct packing *packing, int situation, int variable);

/* One of the floats of a herd like its own, as the record has it. */
float record_value(const struct packing *packing, int record, const struct herd *herd,
                   const float *array);
int record_herd(const struct packing *packing, int record);
struct cell record_cell(const struct packing *packing, int record);

size_t packing_bytes(const struct packing *packing);
void packing_free(struct packing *packing);

#endif
