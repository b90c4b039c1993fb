#include "files/scene.h"

#include "base/file.h"
#include "base/memory.h"
#include "map/object_lines.h"
#include "rule/rule.h"
#include "sim/game.h"
#include "sim/tick.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char *const scene_verbs[INPUT_TYPES] = {
    [INPUT_TARGET] = "target", [INPUT_WALL] = "wall", [INPUT_FLOOR] = "floor", [INPUT_ADD] = "add",
    [INPUT_REMOVE] = "remove", [INPUT_SET] = "set",   [INPUT_MOVE] = "move",
};

void scene_add_check(struct scene *scene, struct check check)
{
    scene->checks =
        grow(scene->checks, &scene->check_capacity, scene->check_count + 1, sizeof check);
    scene->checks[scene->check_count++] = check;
}

void scene_cut(struct scene *scene, int tick)
{
    scene->inputs.count = inputs_before(&scene->inputs, tick + 1);
    while (scene->check_count > 0 && scene->checks[scene->check_count - 1].tick > tick)
        scene->check_count--;
    scene->end.tick = tick;
}

void scene_free(struct scene *scene)
{
    map_free(&scene->setup.map);
    inputs_free(&scene->inputs);
    free(scene->checks);
    *scene = (struct scene){0};
}

static bool same_setup(const struct setup *a, const struct setup *b)
{
    bool same = a->demo == b->demo && a->seed == b->seed && cell_equal(a->facing, b->facing) &&
                a->map.wall_hash == b->map.wall_hash && cell_equal(a->map.target, b->map.target) &&
                a->map.start_count == b->map.start_count;
    for (int i = 0; same && i < a->map.start_count; i++)
        same = cell_equal(a->map.starts[i], b->map.starts[i]);
    same = same &&
           (!demo_game(a->demo) || (a->beat == b->beat && maps_hold_the_same(&a->map, &b->map)));
    for (int i = 0; same && demo_param(a->demo, i); i++)
        same = a->settings.value[i] == b->settings.value[i];
    return same;
}

bool scene_continues(const struct scene *later, const struct scene *earlier)
{
    const int shared = earlier->inputs.count;
    return same_setup(&later->setup, &earlier->setup) && later->end.tick >= earlier->end.tick &&
           inputs_in_common(&later->inputs, &earlier->inputs) == shared &&
           inputs_before(&later->inputs, earlier->end.tick) <= shared;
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
    if (input->type == INPUT_MOVE)
        fprintf(stream, " %s\n", game_move_name(demo, input->move));
    else if (input->type == INPUT_REMOVE)
        fprintf(stream, " %" PRIu32 "\n", input->id);
    else
        fprintf(stream, " %d,%d\n", input->cell.x, input->cell.y);
}

static int64_t count_lines(const struct scene *scene, bool start_lines)
{
    enum { OTHER_LINES = 16 + MAX_PARAMS + MAX_SOURCE_LINES };
    const struct map *map = &scene->setup.map;
    const int64_t game_lines =
        demo_game(scene->setup.demo) ? map->goal_count + contents_count_lines(map->contents) : 0;
    return game_lines + OTHER_LINES + map->height + scene->inputs.count + scene->check_count +
           (start_lines ? map->start_count : 0);
}

/* Starts too many for a line each are marked in the rows, which keeps only reading order. */
static bool marks_starts(const struct scene *scene)
{
    const struct map *map = &scene->setup.map;
    bool marks = count_lines(scene, true) > MAX_FILE_LINES;
    for (int i = 1; marks && i < map->start_count; i++)
        marks = map_index(map, map->starts[i - 1]) < map_index(map, map->starts[i]);
    return marks;
}

static bool is_newer(const struct demo *demo, int param)
{
    return demo_param(demo, param)->flags & PARAM_SINCE_SCENE_2;
}

static bool is_written(const struct setup *setup, int param)
{
    return !is_newer(setup->demo, param) ||
           setup->settings.value[param] != demo_param(setup->demo, param)->initial;
}

static bool has_facing(const struct setup *setup)
{
    return setup->facing.x != 0 || setup->facing.y != 0;
}

/* Whether a rule reads this value otherwise than it did in scenes of version 2. */
static bool reads_as_decimal(const struct setup *setup, int param, float value)
{
    return rule_source(setup->demo) && !setup->single_precision && param != TARGET_SPEED &&
           param_decimal(value) != (double)value;
}

static int version_for(const struct scene *scene)
{
    const struct setup *setup = &scene->setup;
    bool second = rule_source(setup->demo) || has_facing(setup) || marks_starts(scene),
         third = demo_game(setup->demo);
    for (int i = 0; demo_param(setup->demo, i); i++) {
        second |= is_newer(setup->demo, i) && is_written(setup, i);
        third |= reads_as_decimal(setup, i, setup->settings.value[i]);
    }
    for (int i = 0; i < scene->inputs.count; i++) {
        const struct input *input = &scene->inputs.items[i];
        second |= input->type == INPUT_SET && is_newer(setup->demo, input->param);
        third |= input->type == INPUT_SET && reads_as_decimal(setup, input->param, input->value);
    }
    return third ? 3 : second ? 2 : FIRST_SCENE_VERSION;
}

static void write_game_level(FILE *stream, const struct setup *setup)
{
    const struct map *map = &setup->map;
    if (setup->beat > 0)
        fprintf(stream, "beat %d\n", setup->beat);
    for (int i = 0; i < map->goal_count; i++)
        fprintf(stream, "goal %d,%d\n", map->goals[i].x, map->goals[i].y);
    contents_write(stream, map->contents, map);
}

void scene_write(FILE *stream, const struct scene *scene)
{
    const struct map *map = &scene->setup.map;
    const bool marks = marks_starts(scene);
    const struct setup *setup = &scene->setup;
    const struct lines *source = rule_source(setup->demo);
    fprintf(stream, "scurry scene %d\n%s %s\n", version_for(scene), source ? "rule" : "demo",
            demo_name(setup->demo));
    for (int i = 0; source && i < source->count; i++)
        fprintf(stream, "|%s%s\n", *source->line[i] ? " " : "", source->line[i]);
    fprintf(stream, "seed %" PRIu64 "\n", setup->seed);
    write_label(stream, "preset", scene->setup.preset ? scene->setup.preset : "", true);
    for (int i = 0; demo_param(scene->setup.demo, i); i++)
        if (is_written(setup, i))
            write_setting(stream, scene->setup.demo, i, scene->setup.settings.value[i]);

    fprintf(stream, "\nmap %dx%d\n", map->width, map->height);
    map_print_rows(stream, map, marks ? MARK_STARTS : 0);
    write_label(stream, "name", map->name, true);
    write_label(stream, "caption", map->caption, false);
    fprintf(stream, "target %d,%d\n", map->target.x, map->target.y);
    if (has_facing(setup))
        fprintf(stream, "facing %d,%d\n", setup->facing.x, setup->facing.y);
    for (int i = 0; !marks && i < map->start_count; i++)
        fprintf(stream, "start %d,%d\n", map->starts[i].x, map->starts[i].y);

    if (demo_game(setup->demo))
        write_game_level(stream, setup);
    fputc('\n', stream);
    for (int input = 0, check = 0; input < scene->inputs.count || check < scene->check_count;) {
        if (check < scene->check_count &&
            (input == scene->inputs.count ||
             scene->checks[check].tick <= scene->inputs.items[input].tick)) {
            fprintf(stream, "at %d check %016" PRIx64 "\n", scene->checks[check].tick,
                    scene->checks[check].hash);
            check++;
        } else {
            write_input(stream, scene->setup.demo, &scene->inputs.items[input++]);
        }
    }
    fprintf(stream, "end %d %016" PRIx64 "\n", scene->end.tick, scene->end.hash);
}

bool scene_save(const struct scene *scene, const char *path, struct text *error)
{
    struct draft draft;
    if (!draft_open(&draft, path, error))
        return false;
    scene_write(draft.stream, scene);
    if (count_lines(scene, !marks_starts(scene)) <= MAX_FILE_LINES &&
        ftell(draft.stream) <= MAX_FILE_MIB << 20)
        return draft_commit(&draft, error);
    draft_discard(&draft);
    return FAIL(
        error,
        "cannot save %.400s: %s inputs make it too long to be read again; save an earlier tick",
        path, text_count(scene->inputs.count).chars);
}
