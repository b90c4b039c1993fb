/* scurry params [DEMO] */
#include "cli/request.h"

#include "behaviours/demos.h"

static void print_param(const struct param *param)
{
    printf("%-23s %-12s %-12s %-9s %s%s\n", param->name, param->unit, param_range(param).chars,
           param_format(param, param->initial).chars, param->help,
           param->flags & PARAM_RESTART ? " (needs a restart)" : "");
}

static void print_behaviour(const struct behaviour *behaviour)
{
    putchar('\n');
    for (const struct param *param = behaviour->params; param->name; param++)
        print_param(param);
    printf("\nPresets of %s:\n", behaviour->name);
    for (const struct preset *preset = behaviour->presets; preset->name; preset++) {
        printf("  %-10s %s%s\n", preset->name, preset->help,
               preset == behaviour->presets ? " (default)" : "");
        if (*preset->values)
            printf("  %-10s %s\n", "", preset->values);
    }
}

enum exit_code command_params(const struct request *request)
{
    const struct demo *named = request->recipe.demo;
    printf("%-23s %-12s %-12s %-9s %s\n", "NAME", "UNIT", "RANGE", "DEFAULT", "HELP");
    print_param(demo_param(&demos[0], TARGET_SPEED));
    for (int b = 0; named && named->behaviours[b]; b++)
        print_behaviour(named->behaviours[b]);
    for (int i = 0; !named && i < demo_count; i++)
        if (!demo_is_mix(&demos[i]))
            print_behaviour(demos[i].behaviours[0]);
    return EXIT_OK;
}
