#include "live/command_line.h"

#include "base/printable.h"

#include <inttypes.h>

static void print_option(FILE *stream, const char *name, const char *value)
{
    if (!value)
        return;
    fprintf(stream, " --%s", name);
    print_shell_word(stream, value);
}

static void print_map(FILE *stream, const struct run_options *given, const char *operand)
{
    const struct level_options *level = &given->level;
    print_shell_path(stream, operand);
    if (operand != given->map)
        return;
    for (int i = 0; i < level->solid_count; i++)
        print_option(stream, "solid", level->solids[i]);
    print_option(stream, "walls", level->walls);
    print_option(stream, "player", level->player);
    print_option(stream, "enemies", level->enemies);
    print_option(stream, "level", level->level_name);
    if (level->level > 0)
        fprintf(stream, " --level %d", level->level);
}

void command_line_print(FILE *stream, const struct run_options *given, const struct slot *slot,
                        const char *rule)
{
    const struct tick_copy *shown = slot->shown;
    const struct map *map = &shown->world->map;
    const bool is_rule = slot->demo->behaviours[0]->source && (rule || !given->on_puzzles);
    if (is_rule && !rule)
        return; /* only its scene has the text */
    fputs("scurry", stream);
    print_shell_path(stream, is_rule ? rule : demo_name(slot->demo));
    if (slot->map_operand)
        print_map(stream, given, slot->map_operand);
    fprintf(stream, " --seed %" PRIu64, shown->world->seed);
    if (shown->preset && shown->preset != demo_find_preset(slot->demo, NULL))
        fprintf(stream, " --preset %s", shown->preset);

    /* Each is on this map only if it fitted. */
    const bool moved = slot->map_operand == given->map &&
                       (map->outside ? !map->target_is_marked : slot->map_version > 0);
    const bool placed = moved || (given->has_target && cell_equal(given->target, map->target));
    if (placed)
        fprintf(stream, " --target %d,%d", map->target.x, map->target.y);
    if (given->facing.x != 0 || given->facing.y != 0)
        fprintf(stream, " --facing %d,%d", given->facing.x, given->facing.y);
    const bool started = given->start_count > 0 && map->start_count > 0 &&
                         cell_equal(given->starts[0], map->starts[0]);
    for (int i = 0; started && i < map->start_count; i++)
        fprintf(stream, " --start %d,%d", map->starts[i].x, map->starts[i].y);
    if (slot->path.count > 0) {
        fputs(" --path", stream);
        print_shell_path(stream, given->path);
        if (given->scale.tile > 0)
            fprintf(stream, " --tile %.12g", given->scale.tile);
        if (given->scale.rate > 0)
            fprintf(stream, " --rate %.12g", given->scale.rate);
    }

    /* Here the target strolls when live but not in a run, so its speed is always spelled out. */
    const bool strolls = !slot->map_operand && !placed;
    const struct settings defaults = slot_defaults(slot),
                          values = slot_with_wanted(slot, shown->world->settings);
    const struct param *param;
    for (int i = 0; (param = demo_param(slot->demo, i)); i++)
        if (values.value[i] != defaults.value[i] || (i == TARGET_SPEED && strolls))
            fprintf(stream, " --set %s=%s", param->name,
                    param_format(param, values.value[i]).chars);
    fputc('\n', stream);
}
