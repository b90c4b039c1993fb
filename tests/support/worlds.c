#include "worlds.h"

#include "base/memory.h"
#include "base/printable.h"
#include "level/bundled.h"
#include "options/run_options.h"
#include "rule/rule.h"
#include "sim/spawn.h"

#include <stdlib.h>
#include <string.h>

static void insist(bool ok, const char *complaint)
{
    if (ok)
        return;
    report("%s", complaint);
    abort();
}

int roll_below(uint64_t *stream, int count)
{
    *stream = hash_add(*stream, 1);
    return (int)(*stream % (uint64_t)count);
}

float roll_between(uint64_t *stream, float low, float high)
{
    return low + (high - low) * (float)roll_below(stream, 1 << 20) * 0x1p-20F;
}

struct map map_for_game(const struct demo *game, const char *rows)
{
    struct map map = {0};
    struct text error;
    if (bundled_find(rows)) {
        insist(open_bundled_for(game, rows, &map, &error), error.chars);
        return map;
    }
    char *text = duplicate(rows, strlen(rows) + 1, 1);
    for (char *slash = text; (slash = strchr(slash, '/'));)
        *slash = '\n';
    struct lines lines;
    struct game_selectors selectors;
    insist(lines_from_memory(&lines, "test", text, strlen(text), &error) &&
               level_read(&map, &lines,
                          run_options_level(&(struct run_options){.demo = game}, &selectors),
                          &error),
           error.chars);
    lines_free(&lines);
    free(text);
    return map;
}

struct map map_from(const char *rows)
{
    return map_for_game(NULL, rows);
}

struct map map_open_field(int width, int height)
{
    struct map map;
    map_init(&map, width, height);
    return map;
}

struct map map_random(uint64_t *stream, int width, int height, int wall_percent)
{
    struct map map = map_open_field(width, height);
    for (int i = 0; i < map_area(&map) && map.open_count > 1; i++)
        map_set_wall(&map, map_cell(&map, i), roll_below(stream, 100) < wall_percent);
    return map;
}

struct map map_rooms(int width, int height, int room)
{
    struct map map = map_open_field(width, height);
    uint64_t stream = 1;
    for (int i = 0; i < map_area(&map); i++)
        map_set_wall(&map, map_cell(&map, i), i % width % room == 0 || i / width % room == 0);
    for (int top = 0; top < height; top += room) {
        for (int left = 0; left < width; left += room) {
            const struct cell doors[] = {{left, top + 1 + roll_below(&stream, room - 1)},
                                         {left + 1 + roll_below(&stream, room - 1), top}};
            for (int i = 0; i < 2; i++)
                if (doors[i].x > 0 && doors[i].y > 0 && map_contains(&map, doors[i]) &&
                    roll_below(&stream, 10) < 8)
                    map_set_wall(&map, doors[i], false);
        }
    }
    return map;
}

struct history *start_run(const char *demo, struct map map, const char *values, uint64_t seed)
{
    struct scene scene = {.setup = {demo_find(demo), map, .seed = seed}};
    insist(scene.setup.demo, demo);
    if (!scene.setup.map.has_target)
        scene.setup.map.target = flood_centre(&scene.setup.map);
    scene.setup.map.has_target = true;
    char preset[32] = "";
    int used = 0;
    const bool has_preset = sscanf(values, "preset=%31s %n", preset, &used) == 1;
    struct text error;
    insist(
        settings_init(&scene.setup.settings, scene.setup.demo, has_preset ? preset : NULL, &error),
        error.chars);
    settings_assign_all(&scene.setup.settings, scene.setup.demo, values + used);
    struct history *history = history_begin(&scene, 0, &error);
    insist(history, error.chars);
    return history;
}

const struct demo *rule_from(const char *name, const char *text)
{
    struct lines lines;
    struct text error;
    insist(lines_from_memory(&lines, name, text, strlen(text), &error), error.chars);
    const struct demo *demo = rule_load(name, &lines, &error);
    lines_free(&lines);
    insist(demo && demo_register(demo, &error), error.chars);
    return demo;
}

struct setup game_setup(const struct demo *demo, const char *drawing)
{
    const struct run_options given = {demo, .seed = 1};
    struct game_selectors selectors;
    struct setup setup = {0};
    struct lines lines;
    struct text error;
    insist(lines_from_memory(&lines, "drawing", drawing, strlen(drawing), &error) &&
               level_read(&setup.map, &lines, run_options_level(&given, &selectors), &error) &&
               run_options_fill(&given, demo, false, &setup, &error),
           error.chars);
    lines_free(&lines);
    return setup;
}

void run_ticks(struct history *history, int ticks)
{
    for (int i = 0; i < ticks; i++)
        insist(history_step(history), history->world->failure.cause.chars);
}

struct herd *herd_named(const struct history *history, const char *kind)
{
    struct herd *herd = history->world->herds;
    for (; strcmp(herd->kind->name, kind) != 0; herd++)
        insist(herd[1].kind, kind);
    return herd;
}

float *field_named(const struct herd *herd, const char *name)
{
    int field = 0;
    for (; strcmp(herd->kind->fields[field].name, name) != 0; field++)
        insist(herd->kind->fields[field + 1].name, name);
    return herd->field[field];
}

double total_named(const struct history *history, const char *column)
{
    double totals[MAX_COLUMNS];
    const int count = world_totals(history->world, totals);
    struct text name;
    for (int i = 0; i < count; i++)
        if (demo_column(history->world->demo, i, &name) && strcmp(name.chars, column) == 0)
            return totals[i];
    insist(false, column);
    return 0;
}

const char *state_of(const struct herd *herd, int agent)
{
    return herd_state(herd, agent)->name;
}

int place_agent(struct history *history, const char *kind, float x, float y)
{
    return spawn_at(herd_named(history, kind), x, y);
}

const char *step_and_ask(struct history *history, const char *kind, int agent)
{
    const struct herd *herd = herd_named(history, kind);
    history->probe = (struct probe){.kind = herd->kind, .id = herd->id[agent]};
    history_step(history);
    return history->probe.why.chars;
}

static struct input random_setting(const struct demo *demo, int index, uint64_t *stream)
{
    const struct param *param = demo_param(demo, index);
    const float near_usual =
        clamp_float(param->initial * roll_between(stream, 0, 3), param->min, param->max);
    const float choices[] = {param->min, param->max, roll_between(stream, param->min, param->max),
                             near_usual, near_usual};
    const float value = choices[roll_below(stream, COUNT_OF(choices))];
    return (struct input){.type = INPUT_SET,
                          .param = index,
                          .value = (param->flags & PARAM_WHOLE ? (float)(int)value : value) + 0.0F};
}

struct trace_options chaser_options(const struct map *map, int insight, int within)
{
    const struct demo *demo = demo_find("chase");
    struct settings settings;
    settings_init(&settings, demo, NULL, &(struct text){0});
    settings_assign_all(&settings, demo, text_of("chase.insight=%d", insight).chars);
    struct trace_options options = trace_options_for(demo, &settings, map);
    options.within = within;
    return options;
}

/* Some settings breed without bound, so the ecosystem's limit stays as a test has set it. */
static bool may_scramble(const struct demo *demo, int index)
{
    return strcmp(demo_param(demo, index)->name, "ecosystem.limit") != 0;
}

void scramble_params(struct history *history, uint64_t *stream)
{
    const struct demo *demo = history->world->demo;
    struct text refusal;
    for (int i = TARGET_SPEED + 1; demo_param(demo, i); i++)
        if (may_scramble(demo, i))
            history_input(history, random_setting(demo, i, stream), &refusal);
}

struct input random_input(const struct world *world, uint64_t *stream)
{
    const struct herd *herd = &world->herds[roll_below(stream, world->herd_count)];
    const struct cell cell = map_cell(&world->map, roll_below(stream, map_area(&world->map)));
    const enum input_type type = (enum input_type)roll_below(stream, INPUT_TYPES);
    const int param = roll_below(stream, demo_param_count(world->demo));
    if (type == INPUT_SET)
        return random_setting(world->demo, may_scramble(world->demo, param) ? param : TARGET_SPEED,
                              stream);
    if (type == INPUT_REMOVE)
        return (struct input){.type = type,
                              .kind = herd->kind,
                              .id = herd->count ? herd->id[roll_below(stream, herd->count)] : 0};
    return (struct input){
        .type = type, .cell = cell, .kind = type == INPUT_ADD ? herd->kind : NULL};
}
