#include "cli/sweep_axes.h"

#include "base/memory.h"
#include "behaviours/demos.h"
#include "cli/opening.h"
#include "sim/game.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* outwit varies it as it would a parameter, but it is no part of the settings. */
static const struct param pace = {"pace", "cells/s", 0.01F, TICKS_PER_SECOND, .initial = 7.5F};

static bool too_many(struct text *error)
{
    return FAIL(error,
                "that sweep is beyond the limit of %s runs; take larger steps or fewer seeds",
                text_count(MAX_SWEEP_RUNS).chars);
}

static bool read_range(struct axis *axis, const struct param *param, const char *values,
                       struct scale scale, struct text *error)
{
    const char *rest = values;
    const struct text first_text = text_take(&rest, ":"), last_text = text_take(&rest, ":");
    struct quantity parts[3] = {0};
    const bool read = quantity_parse(first_text.chars, &parts[0]) &&
                      quantity_parse(last_text.chars, &parts[1]) && quantity_parse(rest, &parts[2]);
    const char *unit = "";
    for (int i = 0; read && i < 3; i++) {
        if (*unit && *parts[i].unit && strcmp(unit, parts[i].unit) != 0)
            return FAIL(
                error,
                "--vary takes one unit for all of A:B:STEP, as in 1:4:1px/frame, not '%.60s'",
                values);
        unit = *parts[i].unit ? parts[i].unit : unit;
    }
    const double first = parts[0].number, last = parts[1].number, step = parts[2].number;
    if (!read || step == 0 || (last - first) / step < 0)
        return FAIL(error, "--vary takes A:B:STEP, with a step that leads from A to B, not '%.60s'",
                    values);
    const double steps = floor((last - first) / step + 1e-9); /* so that 0:0.3:0.1 includes 0.3 */
    if (steps >= MAX_SWEEP_RUNS)
        return too_many(error);
    axis->count = (int)steps + 1;
    axis->values = allocate(axis->count, sizeof *axis->values);
    for (int i = 0; i < axis->count; i++) {
        /* Each is read from decimals, to be just what --set would give. */
        const double value = first + i * step;
        if (!param_parse_scaled(
                param,
                text_of("%.12g%s", fabs(value) < fabs(step) * 1e-9 && i > 0 ? 0 : value, unit)
                    .chars,
                scale, &axis->values[i], error))
            return false;
    }
    return true;
}

static bool read_list(struct axis *axis, const struct param *param, const char *values,
                      struct scale scale, struct text *error)
{
    int capacity = 0;
    do {
        axis->values = grow(axis->values, &capacity, axis->count + 1, sizeof *axis->values);
        if (!param_parse_scaled(param, text_take(&values, ",").chars, scale,
                                &axis->values[axis->count++], error))
            return false;
    } while (*values);
    return true;
}

static bool read_values(struct axis *axis, const struct param *param, struct scale scale,
                        struct text *error)
{
    return (strchr(axis->typed, ':') ? read_range : read_list)(axis, param, axis->typed, scale,
                                                               error);
}

static bool read_names(struct axis *axis, const struct demo *demo, struct text *error)
{
    const char *rest = axis->typed;
    do {
        const struct text name = text_take(&rest, ",");
        if (!name.chars[0])
            return FAIL(error, "--vary takes %s=A,B, with no name left empty, not '%.60s'",
                        axis->name, axis->typed);
        const bool preset = axis->kind == AXIS_PRESET;
        if (preset && !settings_init(&(struct settings){0}, demo, name.chars, error))
            return false;
        strings_add(&axis->names, preset ? demo_find_preset(demo, name.chars) : name.chars);
    } while (*rest);
    axis->count = axis->names.count;
    return true;
}

/* A parameter's values are left until the maps are open, as those may give the size of a tile. */
static bool add_axis(struct sweep_axes *axes, const char *text, bool has_player, struct text *error)
{
    const struct text name = text_take(&text, "=");
    struct axis axis = {.typed = text, .unit = ""};
    if (strcasecmp(name.chars, "map") == 0) {
        axis.kind = AXIS_MAP;
        axis.name = "map";
    } else if (strcasecmp(name.chars, "preset") == 0) {
        axis.kind = AXIS_PRESET;
        axis.name = "preset";
    } else if (has_player && strcasecmp(name.chars, pace.name) == 0) {
        if (demo_has_turns(axes->demo))
            return FAIL(error, "%s goes by turns, so it has no pace to vary",
                        demo_name(axes->demo));
        axis = (struct axis){AXIS_PARAM, pace.name, pace.unit, text, .param = NO_PARAM};
    } else if (demo_check_owner(axes->demo, name.chars, error) &&
               demo_require_param(axes->demo, name.chars, &axis.param, error)) {
        axis.name = demo_param(axes->demo, axis.param)->name;
        axis.unit = demo_param(axes->demo, axis.param)->unit;
    } else {
        return false;
    }
    for (int i = 0; i < axes->count; i++)
        if (strcmp(axes->varied[i].name, axis.name) == 0)
            return strcmp(axes->varied[i].typed, axis.typed) == 0 ||
                   FAIL(error, "%s is varied twice; give all its values in one --vary", axis.name);
    axes->varied[axes->count++] = axis;
    return axis.kind == AXIS_PARAM || read_names(&axes->varied[axes->count - 1], axes->demo, error);
}

const struct axis *axes_find(const struct sweep_axes *axes, enum axis_kind kind)
{
    for (int i = 0; i < axes->count; i++)
        if (axes->varied[i].kind == kind)
            return &axes->varied[i];
    return NULL;
}

/* The request is that of a single run on this map. */
static bool open_map(const struct sweep_axes *axes, struct sweep_map *on_map,
                     const struct request *request, struct text *error)
{
    if (!open_setup(request, &on_map->setup, error) ||
        !open_path(request, &on_map->setup.map, request->ticks, &on_map->path, error))
        return false;
    const struct run_options given = options_on_map(request, &on_map->setup.map);
    on_map->scale = given.scale;
    habitat_find(&on_map->habitat, &on_map->setup.map);

    const struct axis *presets = axes_find(axes, AXIS_PRESET);
    on_map->settings = allocate(presets ? presets->count : 1, sizeof *on_map->settings);
    on_map->settings[0] = on_map->setup.settings;
    for (int i = 0; presets && i < presets->count; i++)
        if (!run_options_settings(&given, axes->demo, presets->names.items[i], false,
                                  &on_map->settings[i], error))
            return false;
    return true;
}

static bool open_maps(struct sweep_axes *axes, const struct request *request, struct text *error)
{
    const struct axis *listed = axes_find(axes, AXIS_MAP);
    if (listed && request->given.map)
        return FAIL(error, "the map is varied; put %.400s in that list, or leave it out",
                    request->given.map);
    if (axes_find(axes, AXIS_PRESET) && request->given.preset)
        return FAIL(error, "the preset is varied; put %.60s in that list, and leave out --preset",
                    request->given.preset);
    axes->map_count = listed ? listed->count : 1;
    axes->maps = allocate(axes->map_count, sizeof *axes->maps);
    for (int i = 0; i < axes->map_count; i++) {
        struct request single = *request;
        single.given.map = listed ? listed->names.items[i] : request->given.map;
        if (open_map(axes, &axes->maps[i], &single, error))
            continue;
        if (listed && !strstr(error->chars, single.given.map))
            text_set(error, "%.400s: %s", single.given.map, error->chars);
        return false;
    }
    return true;
}

/* The CSV has one column for the parameter, so pixels must convert alike on every map. */
static bool read_param_axis(const struct sweep_axes *axes, struct axis *axis, struct text *error)
{
    const struct param *param =
        axis->param == NO_PARAM ? &pace : demo_param(axes->demo, axis->param);
    bool ok = read_values(axis, param, axes->maps[0].scale, error);
    for (int i = 1; ok && i < axes->map_count; i++) {
        struct axis other = {.typed = axis->typed};
        ok = read_values(&other, param, axes->maps[i].scale, error);
        for (int v = 0; ok && v < axis->count; v++)
            if (other.values[v] != axis->values[v])
                ok = FAIL(error,
                          "the maps' tiles differ in size; give --tile, or vary %s without pixels",
                          axis->name);
        free(other.values);
    }
    return ok;
}

int axes_place(const struct sweep_axes *axes, const struct axis *axis, int combination)
{
    if (!axis)
        return 0;
    for (const struct axis *faster = axis + 1; faster < axes->varied + axes->count; faster++)
        combination /= faster->count;
    return combination % axis->count;
}

struct text axis_value(const struct axis *axis, int place)
{
    return axis->kind == AXIS_PARAM ? text_float(axis->values[place])
                                    : text_of("%s", axis->names.items[place]);
}

static struct sweep_map *map_of(const struct sweep_axes *axes, int combination)
{
    return &axes->maps[axes_place(axes, axes_find(axes, AXIS_MAP), combination)];
}

static struct settings *settings_of(const struct sweep_axes *axes, int combination)
{
    return &map_of(axes, combination)
                ->settings[axes_place(axes, axes_find(axes, AXIS_PRESET), combination)];
}

static bool resolve_run(const struct sweep_axes *axes, int run, struct resolved_setup *resolved,
                        struct text *error)
{
    const int combination = run / axes->seeds;
    const struct sweep_map *on_map = map_of(axes, combination);
    struct setup setup = on_map->setup;
    setup.seed += (uint64_t)(run % axes->seeds);
    setup.settings = *settings_of(axes, combination);
    for (const struct axis *axis = axes->varied; axis < axes->varied + axes->count; axis++) {
        if (axis->kind != AXIS_PARAM)
            continue;
        const float value = axis->values[axes_place(axes, axis, combination)];
        if (axis->param == NO_PARAM)
            setup.beat = beat_of_pace(param_decimal(value));
        else
            setup.settings.value[axis->param] = value;
    }
    const bool ok = setup_resolve(&setup, &on_map->habitat, resolved, error);
    resolved->map = &on_map->setup.map;
    return ok;
}

bool axes_make(struct sweep_axes *axes, const struct request *request, struct text *error)
{
    *axes = (struct sweep_axes){.demo = request_demo(request),
                                .seeds = request->sweep.seeds,
                                .run_count = request->sweep.seeds};
    for (int i = 0; i < request->sweep.varied_count; i++)
        if (!add_axis(axes, request->sweep.varied[i], request->command == OUTWIT, error))
            return false;
    if (!open_maps(axes, request, error))
        return false;
    for (struct axis *axis = axes->varied; axis < axes->varied + axes->count; axis++) {
        if (axis->kind == AXIS_PARAM && !read_param_axis(axes, axis, error))
            return false;
        if ((int64_t)axes->run_count * axis->count > MAX_SWEEP_RUNS)
            return too_many(error);
        axes->run_count *= axis->count;
    }
    for (int run = 0; run < axes->run_count; run += axes->seeds) {
        struct resolved_setup resolved;
        if (!resolve_run(axes, run, &resolved, error))
            return false;
        if (!axes->advice.chars[0])
            axes->advice = settings_advice(&resolved.settings, resolved.demo);
        /* The automatic counts need working out only once. */
        *settings_of(axes, run / axes->seeds) = resolved.settings;
    }
    return true;
}

struct resolved_setup axes_setup(const struct sweep_axes *axes, int run)
{
    struct resolved_setup resolved;
    struct text error;
    resolve_run(axes, run, &resolved, &error);
    return resolved;
}

const struct inputs *axes_path(const struct sweep_axes *axes, int run)
{
    return &map_of(axes, run / axes->seeds)->path;
}

void axes_free(struct sweep_axes *axes)
{
    for (int i = 0; i < axes->count; i++) {
        free(axes->varied[i].values);
        strings_free(&axes->varied[i].names);
    }
    for (int i = 0; i < axes->map_count; i++) {
        free(axes->maps[i].settings);
        inputs_free(&axes->maps[i].path);
        habitat_free(&axes->maps[i].habitat);
        map_free(&axes->maps[i].setup.map);
    }
    free(axes->maps);
}
