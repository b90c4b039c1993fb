#include "cli/axes.h"

#include "base/memory.h"
#include "behaviours/demos.h"
#include "cli/opening.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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

static bool add_axis(struct axes *axes, const char *text, struct scale scale, struct text *error)
{
    int index;
    const struct text name = text_take(&text, "=");
    if (!demo_check_owner(axes->first.demo, name.chars, error) ||
        !demo_require_param(axes->first.demo, name.chars, &index, error))
        return false;
    const struct param *param = demo_param(axes->first.demo, index);
    for (int i = 0; i < axes->count; i++)
        if (axes->varied[i].param == index)
            return FAIL(error, "%s is varied twice; give all its values in one --vary",
                        param->name);
    struct axis *axis = &axes->varied[axes->count++];
    axis->param = index;
    if (!(strchr(text, ':') ? read_range : read_list)(axis, param, text, scale, error))
        return false;
    if ((int64_t)axes->run_count * axis->count > MAX_SWEEP_RUNS)
        return too_many(error);
    axes->run_count *= axis->count;
    return true;
}

static bool resolve_run(const struct axes *axes, int run, struct resolved_setup *resolved,
                        struct text *error)
{
    struct setup setup = axes->first;
    setup.seed += (uint64_t)(run % axes->seeds);
    run /= axes->seeds;
    for (const struct axis *axis = axes->varied + axes->count; axis-- > axes->varied;
         run /= axis->count)
        setup.settings.value[axis->param] = axis->values[run % axis->count];
    const bool ok = setup_resolve(&setup, &axes->habitat, resolved, error);
    resolved->map = &axes->first.map;
    return ok;
}

bool axes_make(struct axes *axes, const struct request *request, struct text *error)
{
    *axes = (struct axes){.seeds = request->seeds, .run_count = request->seeds};
    if (!open_setup(request, &axes->first, &(bool){0}, error))
        return false;
    struct run_options given = request->given;
    run_options_measure(&given, &axes->first.map);
    for (int i = 0; i < request->varied_count; i++)
        if (!add_axis(axes, request->varied[i], given.scale, error))
            return false;
    habitat_find(&axes->habitat, &axes->first.map);
    for (int run = 0; run < axes->run_count; run += axes->seeds) {
        struct resolved_setup resolved;
        if (!resolve_run(axes, run, &resolved, error))
            return false;
        if (!axes->advice.chars[0])
            axes->advice = settings_advice(&resolved.settings, resolved.demo);
        axes->first.settings =
            resolved.settings; /* the automatic counts need working out only once */
    }
    return true;
}

struct resolved_setup axes_setup(const struct axes *axes, int run)
{
    struct resolved_setup resolved;
    struct text error;
    resolve_run(axes, run, &resolved, &error);
    return resolved;
}

void axes_free(struct axes *axes)
{
    for (int i = 0; i < axes->count; i++)
        free(axes->varied[i].values);
    habitat_free(&axes->habitat);
    map_free(&axes->first.map);
}
