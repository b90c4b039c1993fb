/* The keys that change a world, or start a new one. */
#include "live/actions.h"

#include "level/bundled.h"
#include "live/rescue.h"

static struct cell settled_cursor(struct slot *slot)
{
    history_settle(slot->history);
    return slot_cursor(slot);
}

ACTION(act_wall)
{
    const struct cell cell = settled_cursor(bench->slot);
    const bool open = map_open(&slot_world(bench->slot)->map, cell);
    workbench_input(bench, (struct input){.type = open ? INPUT_WALL : INPUT_FLOOR, .cell = cell});
}

/* In a demo of several behaviours, it adds to that of the nearest agent. */
ACTION(act_add)
{
    const struct cell cell = settled_cursor(bench->slot);
    const struct world *world = slot_world(bench->slot);
    const struct agent nearest = world_nearest(world, cell, true);
    const struct kind *kind =
        (nearest.herd ? nearest.herd->population : world->populations)->behaviour->kinds;
    if (workbench_input(bench, (struct input){.type = INPUT_ADD, .kind = kind, .cell = cell}))
        workbench_say(bench, "Added a %s at %d,%d.", kind->name, cell.x, cell.y);
}

ACTION(act_remove)
{
    const struct cell cell = settled_cursor(bench->slot);
    const struct agent agent = world_nearest(slot_world(bench->slot), cell, false);
    if (!agent.herd) {
        workbench_say(bench, "There is no agent to remove.");
        return;
    }
    const struct input input = {
        .type = INPUT_REMOVE, .kind = agent.herd->kind, .id = agent.herd->id[agent.index]};
    if (workbench_input(bench, input))
        workbench_say(bench, "Removed %s %u.", input.kind->name, input.id);
}

static struct restart settled_restart(struct slot *slot)
{
    history_settle(slot->history);
    return slot_as_it_is(slot);
}

ACTION(act_restart)
{
    struct restart restart = settled_restart(bench->slot);
    const uint64_t old_seed = restart.seed;
    while (nth == 1 && restart.seed == old_seed)
        restart.seed = fresh_seed();
    workbench_restart(bench, &restart);
}

/* Restarts in a way that throws some work away, and so keeps that as a scene first. */
static void restart_keeping(struct workbench *bench, const struct restart *restart, unsigned lost,
                            const char *news)
{
    struct text kept = {0}, outcome;
    if (bench->slot->unsaved & lost) {
        if (!rescue_slot(bench->slot, &outcome)) {
            workbench_say(bench, "That would lose your edits, so save them with s first (%s).",
                          outcome.chars);
            return;
        }
        text_set(&kept, " Your edits are kept in %s", outcome.chars);
    }
    if (!workbench_restart(bench, restart))
        return;
    bench->slot->unsaved &= ~lost;
    workbench_say(bench, "%s.%s", news, kept.chars);
}

ACTION(act_preset)
{
    const struct demo *demo = bench->slot->demo;
    struct restart restart = settled_restart(bench->slot);
    int next = 0;
    while (restart.preset && demo_preset(demo, next++) != restart.preset)
        continue;
    restart.preset = demo_preset(demo, demo_preset(demo, next) ? next : 0);

    const float stroll = restart.settings.value[TARGET_SPEED];
    struct text error;
    workbench_settings(bench, demo, restart.preset, &restart.settings, &error);
    restart.settings.value[TARGET_SPEED] = stroll;
    const char *help = demo_is_mix(demo)
                           ? "for each behaviour that has it"
                           : behaviour_preset(demo->behaviours[0], restart.preset)->help;
    restart_keeping(bench, &restart, UNSAVED_TUNING | UNSAVED_AGENTS,
                    text_of("Preset %s: %s", restart.preset, help).chars);
}

static void change_map(struct workbench *bench, const char *operand, const struct map *map,
                       const char *note)
{
    struct slot *slot = bench->slot;
    const struct history *before = slot->history;
    struct restart restart = settled_restart(slot);
    restart.map = map;
    restart_keeping(
        bench, &restart, UNSAVED_WALLS | UNSAVED_AGENTS,
        *note ? note : text_of("Map %.200s, %d by %d", operand, map->width, map->height).chars);
    if (slot->history != before)
        slot->map_operand = operand;
}

/* The bundled maps in turn, and then MAP if that is a file. */
ACTION(act_map)
{
    const struct map *now = &slot_world(bench->slot)->map;
    const struct bundled_map *next = now->bundled ? bundled_find(now->name) + 1 : bundled_maps;
    const bool has_file = bench->given_map.width > 0 && !bench->given_map.bundled;
    const char *operand = next->name ? next->name
                          : has_file ? bench->recipe.map
                                     : bundled_maps->name;
    struct map map;
    workbench_load_map(bench, operand, &map);
    change_map(bench, operand, &map, "");
    map_free(&map);
}

ACTION(act_reload)
{
    const char *operand = bench->recipe.map;
    struct map map;
    struct text message, misfit;
    if (!operand) {
        workbench_say(bench, "There is no file to read again. Start with one: scurry %s MAP",
                      demo_name(bench->slot->demo));
    } else if (!recipe_open_map(operand, bench->recipe.level, &map, &message)) {
        workbench_say(bench, "Not read: %s", message.chars);
    } else {
        recipe_place(&bench->recipe, &map, &misfit);
        map_free(&bench->given_map);
        bench->given_map = map;
        change_map(bench, operand, &bench->given_map, message.chars);
    }
}
