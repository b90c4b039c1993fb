#include "sim/placement.h"

#include "base/memory.h"
#include "map/selector.h"
#include <stdlib.h>
#include <string.h>

int herd_for_object(const struct kind *kinds, const struct level_object *object)
{
    for (int h = 0; kinds[h].name; h++)
        if (selector_chooses(kinds[h].from, object))
            return h;
    return NO_HERD;
}

void placements_make(struct world *world)
{
    const int count = map_object_count(&world->map);
    world->placements = allocate(count, sizeof *world->placements);
    for (int i = 0; i < count; i++) {
        const struct level_object *object = &world->map.contents->objects[i];
        struct placement *placement = &world->placements[i];
        *placement = (struct placement){herd_for_object(world->demo->behaviours[0]->kinds, object),
                                        0, object->path, object->path_count, NULL};
        if (placement->herd == NO_HERD)
            continue;
        struct herd *herd = &world->herds[placement->herd];
        placement->id = world->populations->next_id++;
        herd->is_wide |= herd->kind->is_thing && object->cell_count > 1;
    }
}

void placements_free(struct world *world)
{
    for (int i = 0; world->placements && i < map_object_count(&world->map); i++)
        free(world->placements[i].own_path);
    free(world->placements);
}

void placements_copy_paths(struct world *to, const struct world *from)
{
    to->paths_hash = from->paths_hash;
    for (int i = 0; from->paths_hash && i < map_object_count(&from->map); i++) {
        struct placement *copy = &to->placements[i];
        free(copy->own_path);
        *copy = from->placements[i];
        const size_t size = sizeof *copy->path * copy->path_count;
        if (copy->own_path)
            copy->path = copy->own_path = memcpy(allocate(size, 1), copy->path, size);
    }
}

struct text object_describe(const struct map *map, const struct kind *kind,
                            const struct level_object *object)
{
    const struct cell cell = position_cell(object->at), corner = map->contents->corner;
    struct text text = text_of("%.60s", kind ? kind->name : object->sort);
    if (*object->name)
        text_add(&text, " '%.60s'", object->name);
    text_add(&text, " at %d,%d", cell.x + corner.x, cell.y + corner.y);
    return text;
}

/* The object whose cells it covers, or NULL if it has only its own. */
static const struct level_object *shape_of(const struct herd *herd, int agent)
{
    const struct level_object *object = herd->is_wide ? agent_object(herd, agent) : NULL;
    return object && object->cell_count > 1 ? object : NULL;
}

int agent_cell_count(const struct herd *herd, int agent)
{
    const struct level_object *shape = shape_of(herd, agent);
    return shape ? shape->cell_count : 1;
}

struct cell agent_cell(const struct herd *herd, int agent, int which)
{
    const struct level_object *shape = shape_of(herd, agent);
    const struct cell own = herd_cell(herd, agent);
    if (!shape)
        return own;
    const struct cell start = position_cell(shape->at), cell = shape->cells[which];
    return (struct cell){cell.x + own.x - start.x, cell.y + own.y - start.y};
}

bool agent_covers(const struct herd *herd, int agent, struct cell cell)
{
    for (int i = agent_cell_count(herd, agent); i-- > 0;)
        if (cell_equal(agent_cell(herd, agent, i), cell))
            return true;
    return false;
}
