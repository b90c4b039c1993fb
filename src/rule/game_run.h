/* A game as it runs. game_tick.c has the order of a tick, and game_agents.c the rest but `like`. */
#ifndef SCURRY_RULE_GAME_RUN_H
#define SCURRY_RULE_GAME_RUN_H

#include "rule/stepping.h"

enum { MAX_GAME_AGENTS = 2 * MAX_OBJECTS };

/* An agent that a call has asked for. */
struct newcomer {
    int herd;
    struct self self;
};

/* A population's cache. Nothing in it matters beyond a move or a step. */
struct game_run {
    struct world *world;
    struct rule *rule;
    struct herd *before;              /* each kind that moves, as the tick began */
    struct world *shadows[MAX_KINDS]; /* for each kind that is like another (rule/like.h) */
    struct probe *probe;

    /* For near(). A kind's bit is set while its index agrees with what calls see. */
    struct neighbours neighbours[MAX_KINDS];
    uint64_t indexed;

    struct newcomer *newcomers;
    int newcomer_count, newcomer_capacity;

    /* Of the call that is being made. */
    enum entry entry;
    struct usage *usage;
    bool warps_self, warps_player;
    struct position self_to;
    struct cell player_to;
};

/* Gives the game's behaviour, and its struct game, their functions. */
void game_attach(struct rule *rule);

static inline struct game_run *game_run_of(const struct world *world)
{
    return world->populations->cache;
}

static inline bool game_kind_moves(const struct rule_kind *kind)
{
    return kind->has_entry[ENTRY_DECIDE] || kind->like.demo;
}

static inline bool game_is_dying(const struct herd *herd, int agent)
{
    return motion(rule_kind_of(herd), herd, DYING)[agent] != 0;
}

/* A herd as the call that is being made sees it. */
static inline const struct herd *game_herd_seen(const struct game_run *run, int herd)
{
    return run->entry == ENTRY_DECIDE && game_kind_moves(&run->rule->rule_kinds[herd])
               ? &run->before[herd]
               : &run->world->herds[herd];
}

/* Before each round of choose or watch. Any other call does it for itself. */
void game_begin_calls(struct game_run *run);

/* The walls of one that moves as this kind does, as of the last blockers_update(). */
const struct map *game_map_for(const struct herd *herd);

/*
 * Makes one call, for an agent or with a herd of NULL, and then its effects. The actor is left as
 * the call left it, and for ENTRY_MOVE it brings the step that is asked for. It is false if the
 * rule failed or the task was abandoned.
 */
bool game_call(struct game_run *run, enum entry entry, const struct herd *herd, int agent,
               struct actor *actor);

/* Whether another solid agent, or with `or_enemy` any enemy, is in a cell or stepping into it. */
bool game_cell_is_taken(const struct actor *actor, struct cell cell, bool or_enemy);

void game_kill(const struct herd *herd, int agent);

/* Adds an agent with the next id, and calls nothing. Returns its index. */
int game_append(struct herd *herd, const struct self *self);

/* Removes the dead, and adds the newcomers. */
void game_settle(struct game_run *run);

/* As the members of struct game and struct behaviour. */
void game_open(struct world *world);
bool game_place_objects(struct world *world);
void game_add(struct herd *herd, int object, struct cell cell);
void game_spawn(struct herd *herd, int agent);
void game_free_run(void *cache);

/* The agents of some herds, in order of id. */
struct id_order {
    const struct herd *herds[MAX_KINDS];
    int next[MAX_KINDS], end[MAX_KINDS];
    int count;
};

/* The mask has a bit for each herd. Agents that are added later are left out. */
void id_order_begin(struct id_order *order, const struct world *world, uint64_t mask);

/* Its herd is NULL after the last. */
struct agent id_order_next(struct id_order *order);

#endif
