/* The player, goals and objects that are in walls. */
#include "check/trial.h"

#include "editors/options.h"
#include "sim/placement.h"

static void add_in_wall(struct level_trial *trial, struct cell cell, struct text what)
{
    trial_add(trial, FINDING_MISPLACED, &cell, text_of("%s is in a wall", what.chars),
              evidence_of(trial, NULL, 0, false));
}

static bool is_all_in_walls(const struct map *map, const struct level_object *object)
{
    for (int i = 0; i < object->cell_count; i++)
        if (map_open(map, object->cells[i]))
            return false;
    return true;
}

/* The reader has put such a player or goal on the nearest floor, unless an option overrode it. */
static void find_moved_role(struct level_trial *trial, const struct level_object *object)
{
    const struct map *map = &trial->setup.map;
    const struct cell cell = position_cell(object->at);
    if (!(object->roles & (ROLE_PLAYER | ROLE_GOAL)) || map_open(map, cell))
        return;
    const struct cell floor = map_nearest_open(map, cell);
    const bool is_player = object->roles & ROLE_PLAYER && cell_equal(floor, map->target);
    if (is_player ||
        (object->roles & ROLE_GOAL && is_all_in_walls(map, object) && map_is_goal(map, floor)))
        add_in_wall(trial, cell,
                    text_of("the %s '%.60s' at %s", is_player ? "player" : "goal",
                            *object->name ? object->name : object->sort,
                            describe_cell(trial, cell).chars));
}

/* A thing may overlap a wall, so long as some of it can be touched. */
static void find_buried_agent(struct level_trial *trial, const struct kind *kind,
                              const struct level_object *object)
{
    const struct map *map = &trial->setup.map;
    const struct cell cell = position_cell(object->at);
    if (kind->body != BODY_FLIES && !kind->blocks && !map_open(map, cell) &&
        (!kind->is_thing || is_all_in_walls(map, object)))
        add_in_wall(trial, cell, object_describe(map, kind, object));
}

void find_misplaced(struct level_trial *trial)
{
    const struct world *world = trial->world;
    const struct map *map = &trial->setup.map;
    if (!map_open(map, map->target))
        add_in_wall(trial, map->target,
                    text_of("the player at %s", describe_cell(trial, map->target).chars));
    /* Otherwise wins() alone would decide, as on a level that has no goal. */
    if (map->goal_count == 0 && map->contents && map->contents->roles_off_map & ROLE_GOAL)
        trial_add(trial, FINDING_MISPLACED, NULL, text_of("the goal is off the map"),
                  evidence_of(trial, NULL, 0, false));
    for (int i = 0; i < map_object_count(map); i++) {
        const struct level_object *object = &map->contents->objects[i];
        const int herd = world->placements  ? world->placements[i].herd
                         : object->is_start ? 0
                                            : NO_HERD;
        find_moved_role(trial, object);
        if (herd != NO_HERD)
            find_buried_agent(trial, world->herds[herd].kind, object);
    }
}
