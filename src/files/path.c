#include "files/path.h"

#include "files/scene.h"
#include "sim/tick.h"

static void add_move(struct log *path, int tick, struct cell cell)
{
    log_add(path, (struct log_row){tick, .x = cell.x, .y = cell.y});
}

/* A stroll comes first in a step, so each of its moves is one by hand at the end of the last. */
static void stroll_until(struct log *path, struct world *world, int tick)
{
    while (world->tick < tick && world->settings.value[TARGET_SPEED] > 0) {
        const struct cell before = world->target;
        world_step(world, NULL);
        if (!cell_equal(before, world->target))
            add_move(path, world->tick - 1, world->target);
    }
    world->tick = tick;
}

/* Where the target goes depends on no agent, so the scene is played without them. */
static bool follow_scene(struct log *path, const struct scene *scene, struct text *error)
{
    static const struct demo nobody;
    struct world *world =
        world_create_empty(&(struct resolved_setup){.demo = &nobody,
                                                    .map = &scene->setup.map,
                                                    .seed = scene->setup.seed,
                                                    .settings = scene->setup.settings});
    bool ok = true;
    for (int i = 0; ok && i < scene->input_count; i++) {
        const struct input *input = &scene->inputs[i];
        stroll_until(path, world, input->tick);
        if (input->type == INPUT_TARGET)
            add_move(path, input->tick, input->cell);
        if (input->type == INPUT_SET)
            world->settings.value[input->param] = input->value;
        else if (input->type != INPUT_ADD && input->type != INPUT_REMOVE)
            ok = input_apply(world, input, error);
    }
    if (ok)
        stroll_until(path, world, scene->end.tick);
    world_destroy(world);
    return ok;
}

static bool read_scene(struct log *path, const struct lines *lines, const struct map *map,
                       struct text *error)
{
    struct scene scene;
    if (!scene_read(&scene, lines, error))
        return false;
    if (!cell_equal(scene.setup.map.target, map->target))
        add_move(path, 0, scene.setup.map.target);
    bool ok = follow_scene(path, &scene, error);
    for (int i = 0; ok && i < path->count; i++) {
        const struct input move = path_move(&path->rows[i]);
        ok = map_contains(map, move.cell) ||
             FAIL(error,
                  "at tick %d its target is at %d,%d, off this map; give the scene as MAP too",
                  move.tick, move.cell.x, move.cell.y);
    }
    if (!ok)
        lines_locate(lines, -1, error);
    scene_free(&scene);
    return ok;
}

bool path_open(struct log *path, const char *file, const struct map *map, struct scale scale,
               struct text *message)
{
    struct lines lines;
    *message = (struct text){0};
    if (!lines_read(&lines, file, message))
        return false;
    const bool ok = scene_claims(&lines)
                        ? read_scene(path, &lines, map, message)
                        : log_read(path, &lines, (struct log_context){map, scale, NULL}, message);
    lines_free(&lines);
    return ok;
}

struct input path_move(const struct log_row *row)
{
    return (struct input){row->tick, INPUT_TARGET, .cell = {(int)row->x, (int)row->y}};
}

void path_apply(const struct log *path, struct world *world)
{
    for (int i = log_find(path, world->tick); i < path->count && path->rows[i].tick == world->tick;
         i++) {
        const struct input move = path_move(&path->rows[i]);
        struct text refusal; /* there is none, as every move is on the map */
        input_apply(world, &move, &refusal);
    }
}

bool path_step(const struct log *path, struct world *world)
{
    if (!world_step(world, NULL))
        return false;
    path_apply(path, world);
    return true;
}
