/* Follows an agent, a decision at a time, until it arrives or repeats itself. */
#include "analysis/tracer.h"

#include "base/intern.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/task.h"

#include <stdlib.h>
#include <string.h>

/*
 * A node is a cell and a memory. Each leads to one other, so a walk ends at the target,
 * at a node whose trace is known, or at one of its own.
 */
enum { NO_NODE = -1, UNKNOWN = -1, ON_THIS_WALK = -2 };
enum { ON_THIS_LOOP = 1 << 15 }; /* beside the bits of a cell's ways */

/* A walk with more nodes than these allow is taken never to repeat. */
enum { SPARE_NODES = 1 << 16, NODES_PER_CELL = 16, MOST_BYTES = 128 << 20 };

enum { DECISIONS_PER_CHECK = 64 }; /* of task_abandoned() */

struct exact_tracer {
    const struct map *map;
    const struct pursuit *pursuit;
    void *context;
    struct tracks *tracks;
    int target;

    /* For each node. While it is on this walk, its steps hold the node before it. */
    int32_t *end, *steps;
    uint8_t *ending; /* LOOPS, RESTS or 0. While it is on this walk, RESTS if its own state rests */
    bool has_endings; /* until then they are all 0, and a huge map is spared reading them */

    /* Without memory a node is its cell's index, and the tracks serve as the first two arrays. */
    bool by_cell;
    struct intern_set nodes; /* otherwise: the cell's index and then the memory of each */
    int capacity, most_nodes;
    uint32_t *last_walk, walk; /* for each cell, which walk last came there */
};

struct exact_tracer *exact_tracer_open(const struct trace_options *options, struct tracks *tracks)
{
    enum { OTHER_WORDS = 7 }; /* that a node takes beside its key, its slots included */
    const struct pursuit *pursuit = options->behaviour->pursuit;
    const int area = map_area(options->map), key_words = 1 + pursuit->memory_size;
    struct exact_tracer *tracer = allocate_aligned(1, sizeof *tracer);
    *tracer = (struct exact_tracer){
        .map = options->map,
        .pursuit = pursuit,
        .context = trace_open_pursuit(options, NULL),
        .tracks = tracks,
        .by_cell = tracks && pursuit->memory_size == 0,

        .most_nodes = MOST_BYTES / (int)sizeof(int32_t) / (key_words + OTHER_WORDS),
    };
    if (tracer->by_cell) {
        tracer->end = memset(tracks->end, UNKNOWN, sizeof *tracks->end * area);
        tracer->steps = tracks->steps;
        tracer->ending = allocate(area, 1);
    } else {
        tracer->has_endings = true;
        tracer->last_walk = allocate(area, sizeof *tracer->last_walk);
    }
    return tracer;
}

void exact_tracer_close(struct exact_tracer *tracer)
{
    if (!tracer)
        return;
    tracer->pursuit->close(tracer->context);
    if (!tracer->by_cell) {
        free(tracer->end);
        free(tracer->steps);
    }
    free(tracer->ending);
    intern_set_free(&tracer->nodes);
    free(tracer->last_walk);
    free(tracer);
}

static int cell_of(const struct exact_tracer *tracer, int node)
{
    return tracer->by_cell ? node : *(const int32_t *)interned(&tracer->nodes, node);
}

static int interned_node(struct exact_tracer *tracer, const struct traced_agent *agent)
{
    const int fresh = tracer->nodes.count, words = tracer->pursuit->memory_size;
    int32_t key[1 + MAX_MEMORY];
    key[0] = map_index(tracer->map, agent->cell);
    memcpy(key + 1, agent->memory, sizeof *key * words);
    const int node = intern(&tracer->nodes, key, sizeof *key * (1 + words));
    if (node < fresh)
        return node;
    if (node == tracer->capacity) {
        tracer->end = grow(tracer->end, &tracer->capacity, node + 1, sizeof *tracer->end);
        tracer->steps = reallocate(tracer->steps, tracer->capacity, sizeof *tracer->steps);
        tracer->ending = reallocate(tracer->ending, tracer->capacity, 1);
    }
    tracer->end[node] = UNKNOWN;
    tracer->ending[node] = agent->rests ? RESTS : 0;
    return node;
}

static inline int node_of(struct exact_tracer *tracer, const struct traced_agent *agent)
{
    return tracer->by_cell ? map_index(tracer->map, agent->cell) : interned_node(tracer, agent);
}

bool exact_tracer_aim(struct exact_tracer *tracer, struct cell target)
{
    tracer->target = map_index(tracer->map, target);
    intern_set_clear(&tracer->nodes);
    return tracer->pursuit->aim(tracer->context, target);
}

/* The first loop through a cell keeps it, or a ring that is walked both ways has no arrows. */
static void mark_loop_step(const struct exact_tracer *tracer, int from, int to)
{
    struct tracks *tracks = tracer->tracks;
    if (!tracks || from == to)
        return;
    if (!tracks->loop_ways)
        tracks->loop_ways = allocate(map_area(tracer->map), sizeof *tracks->loop_ways);
    const struct cell a = map_cell(tracer->map, from), b = map_cell(tracer->map, to);
    if (tracks->loop_ways[from] == 0 || tracks->loop_ways[from] & ON_THIS_LOOP)
        tracks->loop_ways[from] |=
            (uint16_t)(ON_THIS_LOOP | way_bit(sign_int(b.x - a.x), sign_int(b.y - a.y)));
}

/* Hands a node's trace back along the walk that led to it. */
static inline void hand_back(struct exact_tracer *tracer, int node, int before)
{
    while (before != NO_NODE) {
        const int earlier = tracer->steps[before];
        tracer->end[before] = tracer->end[node];
        tracer->steps[before] =
            tracer->steps[node] + (cell_of(tracer, before) != cell_of(tracer, node));
        if (tracer->has_endings)
            tracer->ending[before] = tracer->ending[node];
        node = before;
        before = earlier;
    }
}

/*
 * The walk has come from `last` back to `first`. Wherever it was entered, a loop ends on the first
 * of its cells in reading order. Returns the node that led into it.
 */
static int close_loop(struct exact_tracer *tracer, int first, int last)
{
    const int entry = tracer->steps[first];
    int end = cell_of(tracer, first), moves = 0, moves_to_end = 0;
    bool rests = tracer->has_endings;
    for (int node = last, next = first; node != entry; next = node, node = tracer->steps[node]) {
        rests = rests && tracer->ending[node] == RESTS;
        moves += cell_of(tracer, node) != cell_of(tracer, next);
        if (cell_of(tracer, node) <= end) {
            end = cell_of(tracer, node);
            moves_to_end = moves; /* from there on round to the first */
        }
    }
    const uint8_t ending = rests ? RESTS : moves > 0 ? LOOPS : 0;
    tracer->has_endings |= ending != 0;
    for (int node = last, next = first; ending == LOOPS && node != entry;
         next = node, node = tracer->steps[node])
        mark_loop_step(tracer, cell_of(tracer, node), cell_of(tracer, next));
    int steps = moves - moves_to_end;
    for (int node = last, next = first; node != entry;) {
        const int earlier = tracer->steps[node], cell = cell_of(tracer, node);
        steps = cell == end ? 0 : steps + (cell != cell_of(tracer, next));
        tracer->end[node] = end;
        tracer->steps[node] = steps;
        if (tracer->has_endings)
            tracer->ending[node] = ending;
        if (ending == LOOPS && tracer->tracks)
            tracer->tracks->loop_ways[cell] &= ON_THIS_LOOP - 1;
        next = node;
        node = earlier;
    }
    return entry;
}

/* Takes one node off what the walk is allowed, and adds to that for a cell that is new to it. */
static bool may_walk_on(struct exact_tracer *tracer, int cell, int *allowance)
{
    if (tracer->last_walk[cell] != tracer->walk)
        *allowance += NODES_PER_CELL;
    tracer->last_walk[cell] = tracer->walk;
    return --*allowance > 0 && tracer->nodes.count < tracer->most_nodes;
}

/* Gives a trace to every node from the agent's on, or else to none. */
static enum trace_status walk(struct exact_tracer *tracer, int node, struct traced_agent *agent,
                              int *decisions, struct text *why)
{
    enum trace_status status = TRACED;
    int before = NO_NODE, allowance = SPARE_NODES;
    tracer->walk++;
    while (tracer->end[node] == UNKNOWN) {
        const int cell = cell_of(tracer, node);
        if (cell == tracer->target) {
            tracer->end[node] = cell;
            tracer->steps[node] = 0;
            break;
        }
        if (!tracer->by_cell && !may_walk_on(tracer, cell, &allowance)) {
            text_set(why, "has fields that do not repeat");
            status = NEEDS_SIMULATION;
        } else if (++*decisions % DECISIONS_PER_CHECK == 0 && task_abandoned()) {
            why->chars[0] = '\0';
            status = TRACE_FAILED;
        } else {
            status = tracer->pursuit->next(tracer->context, agent, why);
        }
        if (status != TRACED) {
            for (; before != NO_NODE; before = tracer->steps[before])
                tracer->end[before] = UNKNOWN;
            return status;
        }
        tracer->end[node] = ON_THIS_WALK;
        tracer->steps[node] = before;
        before = node;
        node = node_of(tracer, agent);
    }
    if (tracer->end[node] == ON_THIS_WALK)
        before = close_loop(tracer, node, before);
    hand_back(tracer, node, before);
    return TRACED;
}

static enum ending ending_of(const struct exact_tracer *tracer, int node)
{
    if (tracer->end[node] == tracer->target)
        return ARRIVES;
    return tracer->has_endings && tracer->ending[node] ? tracer->ending[node] : STUCK;
}

enum trace_status exact_trace(struct exact_tracer *tracer, struct cell start, struct trace *trace,
                              struct text *why)
{
    const struct pursuit *pursuit = tracer->pursuit;
    struct traced_agent agent = {.cell = start};
    if (tracer->nodes.count > tracer->most_nodes / 2)
        intern_set_clear(&tracer->nodes); /* which loses only the sharing */
    enum trace_status status =
        pursuit->start ? pursuit->start(tracer->context, &agent, why) : TRACED;
    if (status != TRACED)
        return status;
    const int node = node_of(tracer, &agent);
    int decisions = 0;
    status = walk(tracer, node, &agent, &decisions, why);
    if (status == TRACED)
        *trace = (struct trace){ending_of(tracer, node), tracer->end[node], tracer->steps[node],
                                decisions, .uses = agent.uses};
    return status;
}

/* Inlined whole, and on a local copy, so that the compiler drops all the code for memory. */
__attribute__((flatten)) enum trace_status
exact_trace_row(struct exact_tracer *tracer, struct cell first, int count, struct text *why)
{
    struct exact_tracer copy = *tracer;
    copy.by_cell = true;
    uint8_t *ending = copy.tracks->ending;
    enum trace_status status = TRACED;
    struct traced_agent agent = {0};
    for (int i = 0, node = map_index(copy.map, first), decisions = 0; i < count; i++, node++) {
        if (!ending[node])
            continue;
        agent.cell = (struct cell){first.x + i, first.y};
        status = walk(&copy, node, &agent, &decisions, why);
        if (status != TRACED)
            break;
        ending[node] = (uint8_t)ending_of(&copy, node);
    }
    tracer->has_endings = copy.has_endings;
    return status;
}
