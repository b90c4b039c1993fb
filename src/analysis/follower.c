#include "analysis/follower.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/task.h"

#include <stdlib.h>
#include <string.h>

/*
 * A node is a standing: a cell and a memory. Each leads to one other, so a walk ends at the target,
 * at a node whose fate is known, or at one of its own.
 */
enum { NO_NODE = -1, UNKNOWN = -1, ON_THIS_WALK = -2 };
enum { ON_THIS_LOOP = 1 << 15 }; /* beside the bits of a cell's ways */

/* A walk with more nodes than these allow is taken never to repeat. */
enum { SPARE_NODES = 1 << 16, NODES_PER_CELL = 16, MOST_BYTES = 128 << 20 };

enum { FEWEST_SLOTS = 256, DECISIONS_PER_GLANCE = 64 };

struct follower {
    const struct map *map;
    const struct pursuit *pursuit;
    void *pursuer;
    struct tracks *tracks;
    int target;

    /* For each node. While it is on this walk, its steps hold the node before it. */
    int32_t *end, *steps;
    bool *loops;
    bool any_loop; /* until there is, a huge map is spared reading those */

    /* Unless a node's number is that of its cell, they are numbered as found, and hashed. */
    bool by_cell;
    int32_t *keys; /* the cell and then the memory of each */
    int key_words, count, capacity, most_nodes;
    int32_t *slots; /* a node plus one, or 0 */
    int slot_count;
    uint32_t *last_walk, walk; /* for each cell, which walk last came there */
};

struct follower *follower_open(const struct survey *survey, struct tracks *tracks)
{
    enum { OTHER_WORDS = 7 }; /* that a node takes beside its key, its slots included */
    const struct pursuit *pursuit = survey->behaviour->pursuit;
    const int area = map_area(survey->map), key_words = 1 + pursuit->memory_size;
    struct follower *follower = allocate_aligned(1, sizeof *follower);
    *follower = (struct follower){
        .map = survey->map,
        .pursuit = pursuit,
        .pursuer = survey_open_pursuer(survey, NULL),
        .tracks = tracks,
        .by_cell = tracks && pursuit->memory_size == 0,
        .key_words = key_words,
        .most_nodes = MOST_BYTES / (int)sizeof(int32_t) / (key_words + OTHER_WORDS),
    };
    if (follower->by_cell) {
        follower->end = memset(tracks->end, UNKNOWN, sizeof *tracks->end * area);
        follower->steps = tracks->steps;
        follower->loops = allocate(area, sizeof *follower->loops);
    } else {
        follower->last_walk = allocate(area, sizeof *follower->last_walk);
    }
    return follower;
}

void follower_close(struct follower *follower)
{
    if (!follower)
        return;
    follower->pursuit->close(follower->pursuer);
    if (!follower->by_cell) {
        free(follower->end);
        free(follower->steps);
    }
    free(follower->loops);
    free(follower->keys);
    free(follower->slots);
    free(follower->last_walk);
    free(follower);
}

static int32_t *key_of(const struct follower *follower, int node)
{
    return follower->keys + (size_t)node * follower->key_words;
}

static int cell_of(const struct follower *follower, int node)
{
    return follower->by_cell ? node : *key_of(follower, node);
}

/* The slot that holds the key, or else the empty one where it belongs. */
static int32_t *slot_for(const struct follower *follower, const int32_t *key)
{
    const size_t size = sizeof *key * follower->key_words;
    for (uint64_t i = hash_words(0, key, follower->key_words);; i++) {
        int32_t *slot = &follower->slots[i & (uint64_t)(follower->slot_count - 1)];
        if (*slot == 0 || memcmp(key_of(follower, *slot - 1), key, size) == 0)
            return slot;
    }
}

static void rehash(struct follower *follower, int slot_count)
{
    free(follower->slots);
    follower->slots = allocate(slot_count, sizeof *follower->slots);
    follower->slot_count = slot_count;
    for (int node = 0; node < follower->count; node++)
        *slot_for(follower, key_of(follower, node)) = node + 1;
}

/* It keeps room for about as many, as the next target is much like the last. */
static void forget_nodes(struct follower *follower)
{
    int slot_count = FEWEST_SLOTS;
    while (slot_count < 2 * follower->count)
        slot_count *= 2;
    follower->count = 0;
    rehash(follower, slot_count);
}

static void make_room(struct follower *follower)
{
    if (follower->count == follower->capacity) {
        const int capacity = follower->capacity = max_int(FEWEST_SLOTS, follower->capacity * 3 / 2);
        follower->end = reallocate(follower->end, capacity, sizeof *follower->end);
        follower->steps = reallocate(follower->steps, capacity, sizeof *follower->steps);
        follower->loops = reallocate(follower->loops, capacity, sizeof *follower->loops);
        follower->keys =
            reallocate(follower->keys, capacity, sizeof(int32_t) * follower->key_words);
    }
    if (2 * follower->count >= follower->slot_count)
        rehash(follower, 2 * follower->slot_count);
}

static int hashed_node(struct follower *follower, const struct standing *agent)
{
    make_room(follower);
    const int fresh = follower->count;
    int32_t *key = key_of(follower, fresh);
    key[0] = map_index(follower->map, agent->cell);
    memcpy(key + 1, agent->memory, sizeof *key * (follower->key_words - 1));
    int32_t *slot = slot_for(follower, key);
    if (*slot == 0) {
        follower->end[fresh] = UNKNOWN;
        follower->loops[fresh] = false;
        *slot = ++follower->count;
    }
    return *slot - 1;
}

static inline int node_of(struct follower *follower, const struct standing *agent)
{
    return follower->by_cell ? map_index(follower->map, agent->cell) : hashed_node(follower, agent);
}

bool follower_aim(struct follower *follower, struct cell target)
{
    follower->target = map_index(follower->map, target);
    if (!follower->by_cell)
        forget_nodes(follower);
    return follower->pursuit->aim(follower->pursuer, target);
}

/* The first loop through a cell keeps it, or a ring that is walked both ways has no arrows. */
static void mark_loop_step(const struct follower *follower, int from, int to)
{
    struct tracks *tracks = follower->tracks;
    if (!tracks || from == to)
        return;
    if (!tracks->loop_ways)
        tracks->loop_ways = allocate(map_area(follower->map), sizeof *tracks->loop_ways);
    const struct cell a = map_cell(follower->map, from), b = map_cell(follower->map, to);
    if (tracks->loop_ways[from] == 0 || tracks->loop_ways[from] & ON_THIS_LOOP)
        tracks->loop_ways[from] |=
            (uint16_t)(ON_THIS_LOOP | way_bit(sign_int(b.x - a.x), sign_int(b.y - a.y)));
}

/* Hands a node's fate back along the walk that led to it. */
static inline void hand_back(struct follower *follower, int node, int before)
{
    while (before != NO_NODE) {
        const int earlier = follower->steps[before];
        follower->end[before] = follower->end[node];
        follower->steps[before] =
            follower->steps[node] + (cell_of(follower, before) != cell_of(follower, node));
        if (follower->any_loop && follower->loops[node])
            follower->loops[before] = true;
        node = before;
        before = earlier;
    }
}

/*
 * The walk has come from `last` back to `first`. Wherever it was entered, a loop ends on the first
 * of its cells in reading order. Returns the node that led into it.
 */
static int close_loop(struct follower *follower, int first, int last)
{
    const int entry = follower->steps[first];
    int end = cell_of(follower, first), moves = 0, moves_to_end = 0;
    for (int node = last, next = first; node != entry; next = node, node = follower->steps[node]) {
        moves += cell_of(follower, node) != cell_of(follower, next);
        if (cell_of(follower, node) <= end) {
            end = cell_of(follower, node);
            moves_to_end = moves; /* from there on round to the first */
        }
        mark_loop_step(follower, cell_of(follower, node), cell_of(follower, next));
    }
    follower->any_loop |= moves > 0;
    int steps = moves - moves_to_end;
    for (int node = last, next = first; node != entry;) {
        const int earlier = follower->steps[node], cell = cell_of(follower, node);
        steps = cell == end ? 0 : steps + (cell != cell_of(follower, next));
        follower->end[node] = end;
        follower->steps[node] = steps;
        if (moves > 0)
            follower->loops[node] = true;
        if (moves > 0 && follower->tracks)
            follower->tracks->loop_ways[cell] &= ON_THIS_LOOP - 1;
        next = node;
        node = earlier;
    }
    return entry;
}

/* Takes one node off what the walk is allowed, and adds to that for a cell that is new to it. */
static bool may_walk_on(struct follower *follower, int cell, int *allowance)
{
    if (follower->last_walk[cell] != follower->walk)
        *allowance += NODES_PER_CELL;
    follower->last_walk[cell] = follower->walk;
    return --*allowance > 0 && follower->count < follower->most_nodes;
}

/* Gives a fate to every node from the agent's on, or else to none. */
static enum answer walk(struct follower *follower, int node, struct standing *agent, int *decisions,
                        struct text *why)
{
    enum answer answer = ANSWERED;
    int before = NO_NODE, allowance = SPARE_NODES;
    follower->walk++;
    while (follower->end[node] == UNKNOWN) {
        const int cell = cell_of(follower, node);
        if (cell == follower->target) {
            follower->end[node] = cell;
            follower->steps[node] = 0;
            break;
        }
        if (!follower->by_cell && !may_walk_on(follower, cell, &allowance)) {
            text_set(why, "has fields that do not repeat");
            answer = UNFORESEEABLE;
        } else if (++*decisions % DECISIONS_PER_GLANCE == 0 && task_abandoned()) {
            why->chars[0] = '\0';
            answer = UNANSWERED;
        } else {
            answer = follower->pursuit->next(follower->pursuer, agent, why);
        }
        if (answer != ANSWERED) {
            for (; before != NO_NODE; before = follower->steps[before])
                follower->end[before] = UNKNOWN;
            return answer;
        }
        follower->end[node] = ON_THIS_WALK;
        follower->steps[node] = before;
        before = node;
        node = node_of(follower, agent);
    }
    if (follower->end[node] == ON_THIS_WALK)
        before = close_loop(follower, node, before);
    hand_back(follower, node, before);
    return ANSWERED;
}

static enum outcome_of_start outcome_of(const struct follower *follower, int node)
{
    if (follower->end[node] == follower->target)
        return ARRIVES;
    return follower->any_loop && follower->loops[node] ? LOOPS : STUCK;
}

enum answer follower_judge(struct follower *follower, struct cell start, struct fate *fate,
                           struct text *why)
{
    const struct pursuit *pursuit = follower->pursuit;
    struct standing agent = {start, {0}};
    if (follower->count > follower->most_nodes / 2)
        forget_nodes(follower); /* which loses only the sharing */
    enum answer answer = pursuit->start ? pursuit->start(follower->pursuer, &agent, why) : ANSWERED;
    if (answer != ANSWERED)
        return answer;
    const int node = node_of(follower, &agent);
    int decisions = 0;
    answer = walk(follower, node, &agent, &decisions, why);
    if (answer == ANSWERED)
        *fate = (struct fate){outcome_of(follower, node), follower->end[node],
                              follower->steps[node], decisions};
    return answer;
}

/* Flattened, and on a copy that nothing else can change, it sheds all that serves memory. */
__attribute__((flatten)) enum answer
follower_judge_cells(struct follower *follower, struct cell first, int count, struct text *why)
{
    struct follower copy = *follower;
    copy.by_cell = true;
    uint8_t *outcome = copy.tracks->outcome;
    enum answer answer = ANSWERED;
    struct standing agent;
    for (int i = 0, node = map_index(copy.map, first), decisions = 0; i < count; i++, node++) {
        if (!outcome[node])
            continue;
        agent.cell = (struct cell){first.x + i, first.y};
        answer = walk(&copy, node, &agent, &decisions, why);
        if (answer != ANSWERED)
            break;
        outcome[node] = (uint8_t)outcome_of(&copy, node);
    }
    follower->any_loop = copy.any_loop;
    return answer;
}
