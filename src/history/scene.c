#include "history/scene.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>

const char *const scene_verbs[INPUT_TYPES] = {
    [INPUT_TARGET] = "target", [INPUT_WALL] = "wall",     [INPUT_FLOOR] = "floor",
    [INPUT_ADD] = "add",       [INPUT_REMOVE] = "remove", [INPUT_SET] = "set",
};

void scene_add_input(struct scene *scene, struct input input)
{
    scene->inputs =
        grow(scene->inputs, &scene->input_capacity, scene->input_count + 1, sizeof input);
    scene->inputs[scene->input_count++] = input;
}

void scene_add_check(struct scene *scene, struct check check)
{
    scene->checks =
        grow(scene->checks, &scene->check_capacity, scene->check_count + 1, sizeof check);
    scene->checks[scene->check_count++] = check;
}

void scene_cut(struct scene *scene, int tick)
{
    while (scene->input_count > 0 && scene->inputs[scene->input_count - 1].tick > tick)
        scene->input_count--;
    while (scene->check_count > 0 && scene->checks[scene->check_count - 1].tick > tick)
        scene->check_count--;
    scene->end.tick = tick;
}

void scene_free(struct scene *scene)
{
    map_free(&scene->map);
    free(scene->inputs);
    free(scene->checks);
    *scene = (struct scene){0};
}

/* A file's name may hold any bytes, and a scene must stay plain text. */
static void write_label(FILE *stream, const char *keyword, const char *label, bool ascii)
{
    if (!*label)
        return;
    fprintf(stream, "%s ", keyword);
    for (const unsigned char *byte = (const unsigned char *)label; *byte; byte++)
        fputc(*byte < ' ' || *byte == 0x7f || (ascii && *byte > 0x7f) ? '?' : *byte, stream);
    fputc('\n', stream);
}

static void write_setting(FILE *stream, const struct demo *demo, int index, float value)
{
    const struct param *param = demo_param(demo, index);
    fprintf(stream, "set %s %s\n", param->name, param_format(param, value).chars);
}

static void write_input(FILE *stream, const struct demo *demo, const struct input *input)
{
    fprintf(stream, "at %d ", input->tick);
    if (input->type == INPUT_SET) {
        write_setting(stream, demo, input->param, input->value);
        return;
    }
    fputs(scene_verbs[input->type], stream);
    if (input->kind)
        fprintf(stream, " %s", input->kind->name);
    if (input->type == INPUT_REMOVE)
        fprintf(stream, " %" PRIu32 "\n", input->id);
    else
        fprintf(stream, " %d,%d\n", input->cell.x, input->cell.y);
}

void scene_write(FILE *stream, const struct scene *scene)
{
    const struct map *map = &scene->map;
    fprintf(stream, "scurry scene %d\ndemo %s\nseed %" PRIu64 "\n", SCENE_VERSION,
            demo_name(scene->demo), scene->seed);
    write_label(stream, "preset", scene->preset ? scene->preset : "", true);
    for (int i = 0; demo_param(scene->demo, i); i++)
        write_setting(stream, scene->demo, i, scene->settings.value[i]);

    fprintf(stream, "\nmap %dx%d\n", map->width, map->height);
    map_print_rows(stream, map, false);
    write_label(stream, "name", map->name, true);
    write_label(stream, "caption", map->caption, false);
    fprintf(stream, "target %d,%d\n", map->target.x, map->target.y);
    for (int i = 0; i < map->start_count; i++)
        fprintf(stream, "start %d,%d\n", map->starts[i].x, map->starts[i].y);

    fputc('\n', stream);
    for (int input = 0, check = 0; input < scene->input_count || check < scene->check_count;) {
        if (check < scene->check_count &&
            (input == scene->input_count ||
             scene->checks[check].tick <= scene->inputs[input].tick)) {
            fprintf(stream, "at %d check %016" PRIx64 "\n", scene->checks[check].tick,
                    scene->checks[check].hash);
            check++;
        } else {
            write_input(stream, scene->demo, &scene->inputs[input++]);
        }
    }
    fprintf(stream, "end %d %016" PRIx64 "\n", scene->end.tick, scene->end.hash);
}
