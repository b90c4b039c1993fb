/* What glow.c shares with its kernel. */
#ifndef SCURRY_BEHAVIOURS_GLOW_H
#define SCURRY_BEHAVIOURS_GLOW_H

#include "base/cpu.h"
#include "sim/step.h"

enum glow_param { COUNT, SPEED, JITTER, CHAIN, NEAR, FAR, LIGHT, PATIENCE };
enum glow_field { RETREATED };
enum glow_state { APPROACHING, RETREATING };
enum glow_draw { DRAW_JITTER };
enum glow_note { NOTE_DISTANCE, NOTE_MOVE, NOTE_JITTER_X, NOTE_JITTER_Y, NOTE_GAVE_UP };

/* In chains: for each worm, where the one before it was at the start of the tick. */
struct glow_cache {
    float *ahead_x, *ahead_y;
    int capacity;
};

/* The context is a struct step. */
DECLARE_KERNEL(range_function, glow_range);

#endif
