#include "live/command_line.h"

#include "base/printable.h"

#include <inttypes.h>

static void print_map(FILE *stream, const struct recipe *recipe, const char *operand)
{
    print_shell_path(stream, operand);
    if (operand == recipe->map && recipe->level.walls) {
        fputs(" --walls", stream);
        print_shell_word(stream, recipe->level.walls);
    }
    if (operand == recipe->map && recipe->level.level > 0)
        fprintf(stream, " --level %d", recipe->level.level);
}

void command_line_print(FILE *stream, const struct recipe *recipe, const struct slot *slot)
{
    const struct scene *scene = &slot->history->scene;
    const struct map *map = &scene->map;
    fprintf(stream, "scurry %s", demo_name(slot->demo));
    if (slot->map_operand)
        print_map(stream, recipe, slot->map_operand);
    fprintf(stream, " --seed %" PRIu64, scene->seed);
    if (scene->preset != demo_find_preset(slot->demo, NULL))
        fprintf(stream, " --preset %s", scene->preset);

    /* Each is on this map only if it fitted. */
    const bool placed = recipe->has_target && cell_equal(recipe->target, map->target);
    if (placed)
        fprintf(stream, " --target %d,%d", map->target.x, map->target.y);
    const bool started = recipe->start_count > 0 && map->start_count > 0 &&
                         cell_equal(recipe->starts[0], map->starts[0]);
    for (int i = 0; started && i < map->start_count; i++)
        fprintf(stream, " --start %d,%d", map->starts[i].x, map->starts[i].y);

    /* Here the target strolls when live but not in a run, so its speed is always spelled out. */
    const bool strolls = !slot->map_operand && !placed;
    const struct settings defaults = slot_defaults(slot), values = slot_as_it_is(slot).settings;
    const struct param *param;
    for (int i = 0; (param = demo_param(slot->demo, i)); i++)
        if (values.value[i] != defaults.value[i] || (i == TARGET_SPEED && strolls))
            fprintf(stream, " --set %s=%s", param->name,
                    param_format(param, values.value[i]).chars);
    fputc('\n', stream);
}
