#include "files/path.h"

#include "files/scene.h"
#include "sim/tick.h"

static void add_move(struct inputs *path, int tick, struct cell cell)
{
    inputs_add(path, (struct input){tick, INPUT_TARGET, .cell = cell});
}

/* Where the target goes depends on no agent, so the scene is played without them. */
static void follow_scene(struct inputs *path, const struct scene *scene)
{
    static const struct demo nobody;
    struct world *world =
        world_create_empty(&(struct resolved_setup){.demo = &nobody,
                                                    .map = &scene->setup.map,
                                                    .seed = scene->setup.seed,
                                                    .settings = scene->setup.settings});
    struct inputs kept = {0};
    for (int i = 0; i < scene->inputs.count; i++)
        if (!scene->inputs.items[i].kind && scene->inputs.items[i].param == TARGET_SPEED)
            inputs_add(&kept, scene->inputs.items[i]);
    struct replay replay = {world, &kept, 0};
    for (int copied = 0;;) {
        replay_apply_due(&replay, &(struct text){0});
        for (; copied < replay.next; copied++)
            if (kept.items[copied].type == INPUT_TARGET)
                inputs_add(path, kept.items[copied]);
        if (world->tick == scene->end.tick)
            break;
        const struct cell before = world->target;
        if (world->settings.value[TARGET_SPEED] > 0)
            world_step(world, NULL);
        else
            world->tick = copied < kept.count ? kept.items[copied].tick : scene->end.tick;
        /* The target strolls before the agents step, which is the same as a move in the tick
         * before. */
        if (!cell_equal(before, world->target))
            add_move(path, world->tick - 1, world->target);
    }
    inputs_free(&kept);
    world_destroy(world);
}

static bool follow_game(struct inputs *path, const struct scene *scene, const struct demo *demo,
                        struct text *error)
{
    float speed = scene->setup.settings.value[TARGET_SPEED];
    for (int i = 0; i < scene->inputs.count; i++) {
        struct input input = scene->inputs.items[i];
        if (speed > 0 && input.tick > (i > 0 ? scene->inputs.items[i - 1].tick : 0))
            break;
        if (!input_is_edit(&input))
            speed = input.type == INPUT_SET ? input.value : 0;
        if (input.type != INPUT_MOVE && input.type != INPUT_TARGET)
            continue;
        if (!input_translate(&input, scene->setup.demo, demo))
            return FAIL(error,
                        "at tick %d its player makes a move that %s lacks; play it with a game "
                        "that has the same moves",
                        input.tick, demo_name(demo));
        inputs_add(path, input);
    }
    return speed == 0 || FAIL(error, "its player strolls, which leaves no moves to follow; give "
                                     "the scene as MAP, or save one that was played by hand");
}

static bool read_scene(struct inputs *path, const struct lines *lines, const struct demo *demo,
                       const struct map *map, struct text *error)
{
    struct scene scene;
    if (!scene_read(&scene, lines, error))
        return false;
    if (!cell_equal(scene.setup.map.target, map->target))
        add_move(path, 0, scene.setup.map.target);
    bool ok = true;
    if (demo_game(scene.setup.demo))
        ok = follow_game(path, &scene, demo, error);
    else
        follow_scene(path, &scene);
    for (int i = 0; ok && i < path->count; i++) {
        const struct input move = path->items[i];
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

bool path_open(struct inputs *path, const char *file, const struct demo *demo,
               const struct map *map, struct scale scale, struct text *message)
{
    struct lines lines;
    *message = (struct text){0};
    if (!lines_read(&lines, file, message))
        return false;
    struct log log = {0};
    const bool ok =
        scene_claims(&lines)
            ? read_scene(path, &lines, demo, map, message)
            : log_read(&log, &lines,
                       (struct log_context){map, scale, NULL, demo_game(demo) ? demo : NULL},
                       message);
    for (int i = 0; ok && i < log.count; i++)
        if (log.rows[i].has_move)
            inputs_add(path,
                       (struct input){log.rows[i].tick, INPUT_MOVE, .move = log.rows[i].move});
        else
            add_move(path, log.rows[i].tick, (struct cell){(int)log.rows[i].x, (int)log.rows[i].y});
    log_free(&log);
    lines_free(&lines);
    return ok;
}
