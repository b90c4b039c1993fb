#include "cli/plan.h"

#include "base/memory.h"
#include "base/parse.h"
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
                       struct text *error)
{
    const char *rest = values;
    double first, last, step;
    if (!parse_double(text_take(&rest, ":").chars, &first) ||
        !parse_double(text_take(&rest, ":").chars, &last) || !parse_double(rest, &step) ||
        step == 0 || (last - first) / step < 0)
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
        if (!param_parse(
                param, text_of("%.12g", fabs(value) < fabs(step) * 1e-9 && i > 0 ? 0 : value).chars,
                &axis->values[i], error))
            return false;
    }
    return true;
}

static bool read_list(struct axis *axis, const struct param *param, const char *values,
                      struct text *error)
{
    int capacity = 0;
    do {
        axis->values = grow(axis->values, &capacity, axis->count + 1, sizeof *axis->values);
        if (!param_parse(param, text_take(&values, ",").chars, &axis->values[axis->count++], error))
            return false;
    } while (*values);
    return true;
}

static bool add_axis(struct plan *plan, const char *text, struct text *error)
{
    int index;
    const struct text name = text_take(&text, "=");
    if (!demo_check_owner(plan->scene.demo, name.chars, error) ||
        !demo_require_param(plan->scene.demo, name.chars, &index, error))
        return false;
    const struct param *param = demo_param(plan->scene.demo, index);
    for (int i = 0; i < plan->axis_count; i++)
        if (plan->axes[i].param == index)
            return FAIL(error, "%s is varied twice; give all its values in one --vary",
                        param->name);
    struct axis *axis = &plan->axes[plan->axis_count++];
    axis->param = index;
    if (!(strchr(text, ':') ? read_range : read_list)(axis, param, text, error))
        return false;
    if ((int64_t)plan->run_count * axis->count > MAX_SWEEP_RUNS)
        return too_many(error);
    plan->run_count *= axis->count;
    return true;
}

static bool resolve_run(const struct plan *plan, int run, struct setup *setup, struct text *error)
{
    const struct scene *scene = &plan->scene;
    *setup = (struct setup){scene->demo, &scene->map, &plan->habitat,
                            scene->seed + (uint64_t)(run % plan->seeds), scene->settings};
    run /= plan->seeds;
    for (const struct axis *axis = plan->axes + plan->axis_count; axis-- > plan->axes;
         run /= axis->count)
        setup->settings.value[axis->param] = axis->values[run % axis->count];
    return setup_resolve(setup, error);
}

bool plan_make(struct plan *plan, const struct request *request, struct text *error)
{
    *plan = (struct plan){.seeds = request->seeds, .run_count = request->seeds};
    if (!open_run(request, request_demo(request), &plan->scene, error))
        return false;
    for (int i = 0; i < request->varied_count; i++)
        if (!add_axis(plan, request->varied[i], error))
            return false;
    habitat_find(&plan->habitat, &plan->scene.map);
    for (int run = 0; run < plan->run_count; run += plan->seeds) {
        struct setup setup;
        if (!resolve_run(plan, run, &setup, error))
            return false;
        plan->scene.settings = setup.settings; /* the automatic counts need working out only once */
    }
    return true;
}

struct setup plan_setup(const struct plan *plan, int run)
{
    struct setup setup;
    struct text error;
    resolve_run(plan, run, &setup, &error);
    return setup;
}

void plan_free(struct plan *plan)
{
    for (int i = 0; i < plan->axis_count; i++)
        free(plan->axes[i].values);
    habitat_free(&plan->habitat);
    scene_free(&plan->scene);
}
