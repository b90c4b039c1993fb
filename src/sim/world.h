/* One running simulation. Once spawned, it changes only by a step and by an input. */
#ifndef SCURRY_SIM_WORLD_H
#define SCURRY_SIM_WORLD_H

#include "base/dice.h"
#include "map/clearance.h"
#include "sim/herd.h"
#include "sim/setup.h"

enum { MAX_HERDS = MAX_KINDS, MAX_VARIABLES = 64 };

/* One behaviour's part of a world. */
struct population {
    const struct behaviour *behaviour;
    struct world *world;
    const float *param; /* indexed as the behaviour's table */
    struct herd *herds; /* indexed as the behaviour's kinds */
    int herd_count;
    uint32_t next_id;
    void *memory;
    size_t memory_size;
    void *cache;
};

struct stroll {
    bool has_goal;
    struct cell goal;
    float progress; /* towards the next cell, in sixtieths of one */
};

/* Why a rule could not go on. */
struct failure {
    struct text cause;       /* empty if nothing has failed */
    const struct kind *kind; /* of the agent whose turn it was, or NULL */
    uint32_t id;
    int line; /* of its source, from 1; 0 for none */
};

enum { CATCH_REASON_SIZE = 100 };

struct catch
{
    bool happened;
    const struct kind *kind;
    uint32_t id;
    char reason[CATCH_REASON_SIZE]; /* as given to catch(); it may be empty */
};

/* What --catches reports. It is no part of the hash or of a snapshot. */
struct tally {
    int64_t catches; /* an agent counts once, until it has ceased to catch */
    int first_catch; /* a tick */
    bool has_won;    /* a game, with no catch before; nothing counts after that */
    int won_at;
    struct id_list present[MAX_HERDS], spare;
    struct id_list declared[MAX_HERDS]; /* by catch(), since the last step began */
};

/* What the calls of one kind of a game have been seen to do. The masks have a bit for each. */
struct usage {
    unsigned uses;
    uint64_t variables_read, variables_written;
    uint64_t herds_seen, herds_changed; /* of other agents; its own herd too, if it is among them */
    bool catches, warps_player, changes_blocks;
};

struct world {
    const struct demo *demo;
    const struct habitat *habitat;
    uint64_t seed;
    int beat;              /* the ticks between the player's moves */
    bool single_precision; /* as in struct setup */

    int tick;
    struct map map;
    struct cell target;
    struct cell facing; /* the signs of its last move */
    struct stroll stroll;
    struct settings settings;
    int param_count; /* of the settings, as many as the demo has */
    struct population populations[MAX_BEHAVIOURS];
    int population_count;
    struct herd *herds; /* it ends with one that has no kind */
    int herd_count;

    struct failure failure;
    struct catch declared; /* by the lowest id, since the last step began */
    struct tally *tally;   /* NULL unless catches are being counted */
    unsigned uses;         /* all that the agents have been seen to use since this was cleared */
    bool notes_player; /* USES_PLAYER is exact, which slows a rule; otherwise it is always set */

    bool whole_steps; /* a rule's step from cell to cell takes no time, as in a game by turns */
    const struct map *sight; /* what a rule sees through, if that is not the map */

    /* Only a game has these. */
    double *variables;
    int variable_count;
    bool won;                     /* by the last step or move, unless the player is caught too */
    struct placement *placements; /* for each object of the level (sim/placement.h) */
    uint64_t paths_hash;          /* of those that the kinds' own `path` gave; 0 if none has one */
    struct blockers *blockers;    /* a cache (sim/blockers.h) */
    struct usage *usage;          /* for each herd, and then for the calls that have no `me` */
    struct id_list *touched;      /* unless NULL, it gets each agent that is touched */
    int64_t calls;                /* into Lua, so far */

    /* Caches, which a rule may update before it spreads its work over threads. */
    struct clearance clearance;
    struct flood routes, stroll_routes;
};

/* An agent as it stands now. The herd is NULL for none. */
struct agent {
    const struct herd *herd;
    int index;
};

/* As "guard 3". */
static inline struct text agent_name(struct agent agent)
{
    return text_of("%s %u", agent.herd->kind->name, agent.herd->id[agent.index]);
}

/* With no agents yet; see world_create(). The setup's habitat must outlive it. */
struct world *world_create_empty(const struct resolved_setup *setup);
void world_destroy(struct world *world);

void world_move_target(struct world *world, struct cell cell);

/* Of the tick, the walls, the target, the parameters and every agent's fields. */
uint64_t world_hash(const struct world *world);

/* One value for each of the demo's columns; returns how many. */
int world_totals(const struct world *world, double values[static MAX_COLUMNS]);

/* What the user should be told about the run as a whole, or NULL. */
const char *world_notice(const struct world *world);

int world_agent_count(const struct world *world);
struct agent world_find(const struct world *world, const struct kind *kind, uint32_t id);

/* With `lively`, scenery and agents that rest on the target are chosen only as a last resort. */
struct agent world_nearest(const struct world *world, struct cell cell, bool lively);

static inline bool world_has_failed(const struct world *world)
{
    return world->failure.cause.chars[0] != '\0';
}

/* Half the side of its agents' square bodies; 0 for points. */
static inline float herd_radius(const struct herd *herd)
{
    return herd->kind->has_radius ? herd->population->param[herd->kind->radius_param] : 0;
}

/* One draw of this tick. A behaviour numbers its draws from 0; the world's own are negative. */
static inline struct dice herd_dice(const struct herd *herd, int draw)
{
    const struct world *world = herd->population->world;
    return dice_for(world->seed, herd->salt, world->tick, draw);
}

#endif
