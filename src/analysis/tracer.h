/*
 * A tracer finds what becomes of an agent that sets out from a cell, while the player stands still.
 * The exact one follows its decisions. The simulated one runs it, and serves any rule.
 */
#ifndef SCURRY_ANALYSIS_TRACER_H
#define SCURRY_ANALYSIS_TRACER_H

#include "map/flood.h"
#include "sim/pursuit.h"
#include "sim/settings.h"

struct trace_options {
    const struct map *map;
    const struct behaviour *behaviour;
    const struct kind *kind; /* its first, or any enemy of a game */
    float param[MAX_PARAMS]; /* indexed as its table */
    int within;              /* only starts this near the target, across plus down, count */
    struct cell facing;      /* the signs of the target's last move */
    bool every_cell;         /* is a start, even if the map marks some */
    bool together;           /* the marked starts set out at once, in one world */

    /* For a simulation. */
    int ticks;
    uint64_t seed;
    int seeds; /* how many, counting up from that */
};

enum ending { NOT_A_START, ARRIVES, STUCK, CUT_OFF, LOOPS, LATE, RESTS, ENDINGS };

/* As "cut-off". */
const char *ending_name(enum ending ending);

enum { GREAT_EFFORT = 256 }; /* enough to be worth reading the clock */

/* What becomes of an agent from one start. */
struct trace {
    enum ending ending; /* never CUT_OFF, which takes a flood to tell */
    int end;            /* the index of the cell where it ends up */
    int steps;          /* the moves that take it there */
    int effort;         /* about how many decisions it took to find out */
    unsigned uses;      /* what those depended on, as enum use */
    bool swarms;        /* its run was cut short by MOST_CLONES */
};

/* The traces to one target, with an element for each cell. */
struct tracks {
    uint8_t *ending; /* not 0 for a start */
    int32_t *end, *steps;
    uint16_t *loop_ways; /* a way_bit() for each step of a loop; NULL until one is found */
};

static inline unsigned way_bit(int dx, int dy)
{
    return 1U << (3 * (dy + 1) + dx + 1);
}

/*
 * For any distance, and ten seconds with seed 1. It traces the first of the demo's behaviours that
 * offers a pursuit, or else its first; and the first kind of that which is no thing.
 */
struct trace_options trace_options_for(const struct demo *demo, const struct settings *settings,
                                       const struct map *map);

/* The longest route that is sure to be followed. */
int trace_insight(const struct trace_options *options);

static inline bool trace_has_diagonals(const struct trace_options *options)
{
    const struct pursuit *pursuit = options->behaviour->pursuit;
    return options->kind->eight_ways || (pursuit && pursuit->diagonals);
}

static inline bool trace_starts_are_marked(const struct trace_options *options)
{
    return options->map->start_count > 0 && !options->every_cell;
}

/* A byte for each cell, which is 1 for a start. The caller frees it. */
uint8_t *trace_starts(const struct trace_options *options);

/* The starts are as for struct pursuit_terms. */
void *trace_open_pursuit(const struct trace_options *options, const uint8_t *starts);

/* The tracks may be NULL, and must be if it is to be aimed more than once. */
struct exact_tracer *exact_tracer_open(const struct trace_options *options, struct tracks *tracks);
void exact_tracer_close(struct exact_tracer *tracer);

/* It is false if the task was abandoned. */
bool exact_tracer_aim(struct exact_tracer *tracer, struct cell target);

/* Starts that merge share their work. After an abandoned task, the start can be asked again. */
enum trace_status exact_trace(struct exact_tracer *tracer, struct cell start, struct trace *trace,
                              struct text *why);

/* The same for part of a row, straight into the tracks. It is quicker, but only without memory. */
enum trace_status exact_trace_row(struct exact_tracer *tracer, struct cell first, int count,
                                  struct text *why);

/* A simulated agent is stuck if it ends with this long in one cell. */
enum { STUCK_TICKS = 2 * TICKS_PER_SECOND, MOST_CLONES = 1000 };

/* For so many agents at once. The options must outlive it. */
struct simulated_tracer *simulated_tracer_open(const struct trace_options *options, int agents);
void simulated_tracer_close(struct simulated_tracer *tracer);

/*
 * A trace for each start: with the first seed that fails, or else the one that takes most steps.
 * It never gives NEEDS_SIMULATION.
 */
enum trace_status simulated_trace(struct simulated_tracer *tracer, struct cell target,
                                  const struct cell *starts, struct trace *traces,
                                  struct text *why);

#endif
