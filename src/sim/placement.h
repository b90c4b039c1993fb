/* How a game's agents stand for its level's objects, and which cells they cover. */
#ifndef SCURRY_SIM_PLACEMENT_H
#define SCURRY_SIM_PLACEMENT_H

#include "map/objects.h"
#include "sim/world.h"

#include <math.h>

/* The fields that every agent of a game has, from kind.game_field on. */
enum game_field {
    OBJECT_FIELD,   /* one more than the index of its object; 0 for none */
    BLOCKS_FIELD,   /* an enum blocking */
    TOUCHING_FIELD, /* it has been touched, and has not parted from the player since */
    LIKE_ID_FIELD,  /* its number among its kind, for what it is `like` */
    GAME_FIELDS
};

/* Each stops all that the one before it does. */
enum blocking { BLOCKS_NOTHING, BLOCKS_PLAYER, BLOCKS_WALKERS, BLOCKS_ALL };

enum { NO_HERD = -1, NO_OBJECT = -1 };

/* What a game makes of one object, whether or not that agent is alive now. */
struct placement {
    int herd; /* or NO_HERD */
    uint32_t id;
    const struct position *path; /* the object's, or what its kind's `path` gave */
    int path_count;
    struct position *own_path; /* holds the second of those */
};

/* The first of a game's kinds that selects an object, or NO_HERD. */
int herd_for_object(const struct kind *kinds, const struct level_object *object);

/* Gives each object to that kind. */
void placements_make(struct world *world);
void placements_free(struct world *world);

/* A kind's `path` may have looked at walls or parameters that have changed since. */
void placements_copy_paths(struct world *to, const struct world *from);

static inline int map_object_count(const struct map *map)
{
    return map->contents ? map->contents->object_count : 0;
}

static inline float *game_field(const struct herd *herd, enum game_field field)
{
    return herd->field[herd->kind->game_field + field];
}

/* NO_OBJECT for an agent that was added later, or is not of a game. */
static inline int agent_object_index(const struct herd *herd, int agent)
{
    return herd->kind->from ? (int)game_field(herd, OBJECT_FIELD)[agent] - 1 : NO_OBJECT;
}

/* NULL if it has none. */
static inline const struct level_object *agent_object(const struct herd *herd, int agent)
{
    const int index = agent_object_index(herd, agent);
    return index == NO_OBJECT ? NULL : &herd->population->world->map.contents->objects[index];
}

/* As the editor would show it: "door 'west door' at 4,2".  */
struct text object_describe(const struct map *map, const struct kind *kind,
                            const struct level_object *object);

/* A thing covers all that its object does, wherever it has moved to. An enemy has one cell. */
int agent_cell_count(const struct herd *herd, int agent);

/* One of those. It may be off the map. */
struct cell agent_cell(const struct herd *herd, int agent, int which);

bool agent_covers(const struct herd *herd, int agent, struct cell cell);

/* Whether a square body at a place covers the centre of a cell. */
static inline bool body_covers(float x, float y, float radius, struct cell cell)
{
    return radius > 0 && fabsf(x - (float)cell.x - 0.5F) <= radius &&
           fabsf(y - (float)cell.y - 0.5F) <= radius;
}

/* Whether it would touch a player in that cell. */
static inline bool agent_meets(const struct herd *herd, int agent, struct cell cell)
{
    return cell_equal(herd_cell(herd, agent), cell) ||
           body_covers(herd->x[agent], herd->y[agent], herd_radius(herd), cell) ||
           (herd->is_wide && agent_covers(herd, agent, cell));
}

#endif
