/* The player, goals and objects that are in walls. */
#include "check/trial.h"

#include "sim/placement.h"

#include <string.h>

static void add_in_wall(struct level_trial *trial, struct cell cell, const char *what)
{
    trial_add(trial, FINDING_MISPLACED, &cell, text_of("%s is in a wall", what),
              evidence_of(trial, NULL, 0, false));
}

/* A goal that is drawn over several cells is in a wall only if all of them are. */
static void find_buried_goals(struct level_trial *trial)
{
    const struct map *map = &trial->setup.map;
    struct map goals;
    struct flood patches = {0};
    map_init(&goals, map->width, map->height);
    memset(goals.wall, 1, map_area(map));
    for (int i = 0; i < map->goal_count; i++)
        goals.wall[map_index(map, map->goals[i])] = 0;
    flood_clear(&patches, &goals);
    for (int i = 0; i < map->goal_count; i++) {
        const struct cell goal = map->goals[i];
        int cell = patches.count;
        flood_add(&patches, &goals, goal, ANY_LENGTH);
        bool buried = cell < patches.count;
        for (; cell < patches.count; cell++)
            buried &= !map_open(map, cell_widen(patches.order[cell]));
        if (buried)
            add_in_wall(trial, goal,
                        text_of("the goal at %s", describe_cell(trial, goal).chars).chars);
    }
    flood_free(&patches);
    map_free(&goals);
}

void find_misplaced(struct level_trial *trial)
{
    const struct world *world = trial->world;
    const struct map *map = &trial->setup.map;
    if (!map_open(map, map->target))
        add_in_wall(trial, map->target,
                    text_of("the player at %s", describe_cell(trial, map->target).chars).chars);
    find_buried_goals(trial);
    for (int i = 0; i < map_object_count(map); i++) {
        const struct level_object *object = &map->contents->objects[i];
        const int herd = world->placements  ? world->placements[i].herd
                         : object->is_start ? 0
                                            : NO_HERD;
        const struct kind *kind = herd == NO_HERD ? NULL : world->herds[herd].kind;
        bool buried = kind && kind->body != BODY_FLIES && !kind->blocks;
        for (int c = 0; buried && kind->is_thing && c < object->cell_count; c++)
            buried = !map_open(map, object->cells[c]);
        if (buried && !map_open(map, position_cell(object->at)))
            add_in_wall(trial, position_cell(object->at),
                        object_describe(&trial->setup.map, kind, object).chars);
    }
}
