/* One agent during one call of its rule: what it is, can sense, and has asked for. */
#ifndef SCURRY_RULE_ACTOR_H
#define SCURRY_RULE_ACTOR_H

#include "base/angle.h"
#include "map/neighbours.h"
#include "rule/tables.h"
#include "sim/tick.h"
#include <pthread.h>
#include <stdatomic.h>

/* Which agent is in each cell, or stepping into it. Starts zeroed. */
struct occupancy {
    int32_t *holder; /* one more than its index; 0 for none, and SHARED for several */
    int32_t *held;   /* the cells that are not 0 */
    int count, capacity;
};

enum { SHARED = -1 };

/* The other agents. Their indexes are built when a call first asks, by whichever thread. */
struct crowd {
    struct herd before; /* as they stood at the start of the tick */
    struct neighbours neighbours;
    struct occupancy occupancy;
    atomic_bool has_neighbours, has_occupancy;
    pthread_mutex_t lock;
};

/* The same for every call of a tick. */
struct surroundings {
    const struct map *map;
    const float *param;
    struct cell target, facing;
    int tick;
    uint64_t dice_key;
    struct crowd *crowd;   /* NULL for an agent that is alone */
    bool single_precision; /* as in struct setup */
    bool notes_player;     /* as in struct world */

    const struct map *sight; /* what it sees through, if that is not the map */
    struct game_run *game;   /* NULL for a plain rule */
};

/* The fields come last, so that only those in use need be copied. */
struct self {
    uint32_t id;
    int state;
    bool blocked;
    float x, y, heading;
    float field[MAX_RULE_FIELDS];
};

/* A list of births, each followed by the ways in which the child differs. */
struct birth_entry {
    enum { BIRTH, NEW_STATE, NEW_FIELD } sort;
    int32_t index; /* of the parent, the state or the field */
    float value;   /* of the field; for a birth, the line that asked for it */
};

struct births {
    struct birth_entry *entries;
    int count, capacity;
};

struct actor {
    const struct rule_kind *kind;
    const struct surroundings *around;
    const struct herd *herd; /* in a game; NULL there for a call that has no agent */
    int index;               /* in its herd; for ENTRY_PATH, that of the object */
    struct cell asked;       /* the step that the player's move() is told of */
    struct births *births;   /* NULL if none are wanted */
    struct probe *probe;     /* NULL unless it is being inspected */

    struct call_outcome {
        struct cell step;
        float speed; /* of the step; negative for the parameter's */
        bool state_set, moved, dies, catches, agrees; /* the last is what wins() returned */
        int draws, children;
        float cone_range, cone_degrees; /* of its farthest look with spots() */
        unsigned uses;
    } outcome;
    char catch_reason[CATCH_REASON_SIZE];
    struct self self;
};

/* Alone, and watched by nobody. Its self is left to be filled in. */
static inline void actor_begin(struct actor *actor, const struct rule_kind *kind,
                               const struct surroundings *around)
{
    actor->kind = kind;
    actor->herd = NULL;
    actor->around = around;
    actor->index = 0;
    actor->births = NULL;
    actor->probe = NULL;
    actor->outcome = (struct call_outcome){0};
}

/* Floods to the destinations last asked for. Starts zeroed. */
struct route_cache {
    struct cached_route *items;
    int count, capacity;
    uint64_t uses;
};

struct route {
    int steps; /* or NO_ROUTE */
    struct cell first;
};

/* It is false if the task was abandoned. */
bool route_find(struct route_cache *cache, const struct actor *actor, struct cell from,
                struct cell to, struct route *route);
void route_cache_free(struct route_cache *cache);

/* Whether a square body, or a point, can make the whole of a move. */
bool move_is_clear(const struct map *map, float x, float y, float dx, float dy, float radius);

void occupancy_clear(struct occupancy *occupancy, const struct map *map);
void occupancy_add(struct occupancy *occupancy, int cell_index, int agent);
void occupancy_free(struct occupancy *occupancy);

static inline bool occupancy_allows(const struct occupancy *occupancy, int cell_index, int agent)
{
    return occupancy->holder[cell_index] == 0 || occupancy->holder[cell_index] == agent + 1;
}

/* Any number of degrees as a heading. */
static inline float heading_from(double degrees)
{
    const float within_a_turn = (float)(fabs(degrees) <= 360 ? degrees : fmod(degrees, 360));
    /* As angle_wrap(), but with no branch, as a rule's headings fall on either side at random. */
    const int turns = (within_a_turn > 180) - (within_a_turn <= -180);
    return within_a_turn - (float)(360 * turns) + 0.0F;
}

static inline float self_heading(const struct rule_kind *kind, const struct self *self)
{
    return kind->heading_field < 0 ? self->heading
                                   : heading_from((double)self->field[kind->heading_field]);
}

/* Shows the inspector something that it sensed. */
void actor_mark(struct actor *actor, struct mark mark);

#endif
