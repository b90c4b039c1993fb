/* The map's target, starts and goals, from the objects that have those roles. */
#include "editors/choose.h"

#include "base/bounds.h"
#include "base/counts.h"
#include "base/memory.h"
#include "editors/names.h"
#include "map/selector.h"

enum { MOST_NAMED = 3 };

static const char *name_of(const struct level_object *object)
{
    return *object->name ? object->name : object->sort;
}

static void place_player(struct map *map, struct note *note)
{
    struct contents *contents = map->contents;
    int count = 0;
    for (int i = 0; i < contents->object_count; i++) {
        const struct level_object *object = &contents->objects[i];
        const struct cell cell = position_cell(object->at);
        if (!(object->roles & ROLE_PLAYER) || count++ > 0)
            continue;
        map->has_target = true;
        map->target = map_nearest_open(map, cell);
        contents->player = string_copy(selector_for_name(name_of(object)).chars);
        text_set(&note->player, "'%.30s' at %d,%d", name_of(object), map->target.x, map->target.y);
        if (!map_open(map, cell))
            text_add(&note->remarks, "; moved the player out of the wall at %d,%d", cell.x, cell.y);
    }
    if (count > 1)
        text_add(&note->player, " (the first of %d)", count);
}

/* In reading order and one to a cell, as the map would be if it were printed and read again. */
static void place_enemies(struct map *map, bool for_game, uint8_t *roles, struct note *note)
{
    struct counts sorts = {0};
    for (int i = 0; i < map->contents->object_count; i++) {
        const struct level_object *object = &map->contents->objects[i];
        const struct cell cell = position_cell(object->at);
        if (!object->is_start)
            continue;
        if (map_open(map, cell) && !(map->has_target && cell_equal(cell, map->target))) {
            roles[map_index(map, cell)] |= ROLE_ENEMY;
            counts_add(&sorts, object->sort, 1);
        } else if (!for_game && !(object->roles & ROLE_PLAYER)) {
            note_left_out(note, name_of(object), cell.x, cell.y,
                          map_open(map, cell) ? "on the player" : "in a wall");
        }
    }
    for (int i = 0; sorts.names.count > 0 && i < map_area(map); i++)
        if (roles[i] & ROLE_ENEMY)
            map_add_start(map, map_cell(map, i));
    note->enemies = counts_text(&sorts, MOST_NAMED);
    counts_free(&sorts);
}

/* Returns whether it is floor. */
static bool add_goal(struct map *map, struct cell cell, uint8_t *roles)
{
    if (map_open(map, cell) && !(roles[map_index(map, cell)] & ROLE_GOAL))
        map_add_goal(map, cell);
    roles[map_index(map, cell)] |= ROLE_GOAL;
    return map_open(map, cell);
}

static void place_goals(struct map *map, uint8_t *roles, struct note *note)
{
    struct counts names = {0};
    struct text selector = {0};
    int64_t effort = 0;
    for (int i = 0; i < map->contents->object_count; i++) {
        const struct level_object *object = &map->contents->objects[i];
        if (!object->roles && !object->is_taken && object->tile == NO_TILE &&
            name_has(name_of(object), WAY_OUT_WORDS))
            note->likely_goal = selector_for_name(name_of(object));
        if (!(object->roles & ROLE_GOAL))
            continue;
        bool has_floor = false;
        for (int j = 0; j < object->cell_count; j++)
            has_floor |= add_goal(map, object->cells[j], roles);
        /* A door is often set in the wall. Seeking floor costs the square of the distance. */
        if (!has_floor && effort < MAX_LAYER_CELLS) {
            const struct cell cell = position_cell(object->at), floor = map_nearest_open(map, cell);
            effort += (int64_t)cell_gap(cell, floor) * cell_gap(cell, floor);
            add_goal(map, floor, roles);
        }
        counts_add(&names, name_of(object), 1);
    }
    for (int i = 0; i < names.names.count; i++)
        text_add(&selector, "%s%s", i > 0 ? "," : "",
                 selector_for_name(counts_name(&names, i)).chars);
    if (names.names.count > 0) {
        map->contents->goal = string_copy(selector.chars);
        note->goal = names.names.count > 1 || names.times[0] > 1
                         ? counts_text(&names, MOST_NAMED)
                         : text_of("'%.30s' at %d,%d", counts_name(&names, 0), map->goals[0].x,
                                   map->goals[0].y);
    }
    counts_free(&names);
}

void choose_places(struct map *map, bool for_game, struct note *note)
{
    uint8_t *roles = allocate(map_area(map), 1); /* of each cell */
    place_player(map, note);
    place_enemies(map, for_game, roles, note);
    place_goals(map, roles, note);
    free(roles);
}
