#include "sim/settings.h"

#include "base/bounds.h"
#include "base/printable.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool settings_assign(struct settings *settings, const struct demo *demo, const char *assignment,
                     struct scale scale, struct text *error)
{
    if (!strchr(assignment, '='))
        return FAIL(error, "expected NAME=VALUE, as in target.speed=4, not '%.60s'", assignment);
    const struct text name = text_take(&assignment, "=");
    int index;
    return demo_require_param(demo, name.chars, &index, error) &&
           param_parse_scaled(demo_param(demo, index), assignment, scale, &settings->value[index],
                              error);
}

void settings_assign_all(struct settings *settings, const struct demo *demo, const char *list)
{
    while (*list) {
        struct text error;
        if (!settings_assign(settings, demo, text_take(&list, " ").chars, (struct scale){0},
                             &error)) {
            report("%s", error.chars);
            abort();
        }
    }
}

bool settings_init(struct settings *settings, const struct demo *demo, const char *preset,
                   struct text *error)
{
    *settings = (struct settings){0};
    const struct param *param;
    for (int i = 0; (param = demo_param(demo, i)); i++)
        settings->value[i] = param->initial;
    bool known = !preset;
    for (int b = 0; preset && demo->behaviours[b]; b++) {
        const struct preset *found = behaviour_preset(demo->behaviours[b], preset);
        if (found)
            settings_assign_all(settings, demo, found->values);
        known = known || found;
    }
    if (known)
        return true;
    struct text names = {0};
    for (int i = 0; demo_preset(demo, i); i++)
        text_list(&names, demo_preset(demo, i));
    return FAIL(error, "%s has no preset '%.60s'; it has %s", demo_name(demo), preset, names.chars);
}

void settings_set_count(struct settings *settings, const struct demo *demo, int count)
{
    for (int b = 0; demo->behaviours[b]; b++) {
        float *value = &settings->value[demo_first_param(demo, b)];
        for (const struct kind *kind = demo->behaviours[b]->kinds; kind->name; kind++) {
            const double share = kind->census.per_n > 0 ? (double)kind->census.per_n : 1;
            value[kind->census.param] = (float)round(count * share);
        }
    }
}

struct text settings_advice(const struct settings *settings, const struct demo *demo)
{
    struct text advice = {0};
    for (int b = 0; demo->behaviours[b] && !advice.chars[0]; b++)
        if (demo->behaviours[b]->advise)
            demo->behaviours[b]->advise(&settings->value[demo_first_param(demo, b)], &advice);
    return advice;
}

bool settings_check(const struct settings *settings, const struct demo *demo, struct text *error)
{
    const struct param *param;
    for (int i = 0; (param = demo_param(demo, i)); i++) {
        const int bound = param->at_most ? demo_find_param(demo, param->at_most) : i;
        const float value = settings->value[i], most = settings->value[bound];
        if (value > most)
            return FAIL(error, "%s (%s) may not exceed %s (%s); lower the one or raise the other",
                        param->name, text_float(value).chars, param->at_most,
                        text_float(most).chars);
    }
    int64_t agents = 0;
    for (int b = 0; !demo_game(demo) && demo->behaviours[b]; b++)
        for (const struct kind *kind = demo->behaviours[b]->kinds; kind->name; kind++)
            agents +=
                (int64_t)fmaxf(0, settings->value[demo_first_param(demo, b) + kind->census.param]);
    if (agents > MAX_AGENTS)
        return FAIL(error, "that makes %s agents in all; the limit is %s", text_count(agents).chars,
                    text_count(MAX_AGENTS).chars);
    return true;
}
