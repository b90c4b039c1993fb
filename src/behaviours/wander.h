/* What wander.c shares with its kernel. */
#ifndef SCURRY_BEHAVIOURS_WANDER_H
#define SCURRY_BEHAVIOURS_WANDER_H

#include "base/cpu.h"
#include "sim/step.h"

#include <stdatomic.h>

enum wander_param { COUNT, SPEED, RAY, TURN, JITTER_CHANCE, JITTER, TRAIL };
enum wander_state { CRUISING, TURNING };
enum wander_draw { DRAW_HEADING, DRAW_JITTER };
enum wander_note { NOTE_HEADING, NOTE_BUMPED, NOTE_JITTER };

/* Sums and sets of bits come out the same in any order, so threads may share them. */
struct wander_memory {
    atomic_uint_least64_t bumps;
    atomic_uint_least32_t visited[]; /* a bit for each cell */
};

static inline void wander_visit(struct wander_memory *memory, int cell_index)
{
    atomic_uint_least32_t *word = &memory->visited[(unsigned)cell_index / 32];
    const uint32_t bit = 1U << (unsigned)cell_index % 32;
    if (!(atomic_load_explicit(word, memory_order_relaxed) & bit))
        atomic_fetch_or_explicit(word, bit, memory_order_relaxed);
}

/* The context is a struct step, and the world's clearance table is up to date. */
DECLARE_KERNEL(range_function, wander_range);

#endif
