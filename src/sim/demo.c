#include "sim/demo.h"

#include <assert.h>
#include <string.h>
#include <strings.h>

static const struct param target_speed = {
    .name = "target.speed",
    .unit = "cells/s",
    .max = 60,
    .step = 1,
    .help = "How fast the target strolls by itself; 0 holds it still",
};

const char *demo_name(const struct demo *demo)
{
    assert(demo->behaviours[0]);
    return demo_is_mix(demo) ? demo->name : demo->behaviours[0]->name;
}

const char *demo_motto(const struct demo *demo)
{
    return demo_is_mix(demo) ? demo->motto : demo->behaviours[0]->motto;
}

const char *demo_home(const struct demo *demo)
{
    return demo_is_mix(demo) ? demo->home : demo->behaviours[0]->home;
}

float demo_stroll_speed(const struct demo *demo)
{
    return demo->behaviours[0]->stroll_speed;
}

const struct param *demo_param(const struct demo *demo, int index)
{
    if (index-- == TARGET_SPEED)
        return &target_speed;
    for (int b = 0; demo->behaviours[b]; b++)
        for (const struct param *param = demo->behaviours[b]->params; param->name; param++)
            if (index-- == 0)
                return param;
    return NULL;
}

int demo_param_count(const struct demo *demo)
{
    int count = 0;
    while (demo_param(demo, count))
        count++;
    return count;
}

int demo_first_param(const struct demo *demo, int behaviour)
{
    int index = TARGET_SPEED + 1;
    for (int b = 0; b < behaviour; b++)
        for (const struct param *param = demo->behaviours[b]->params; param->name; param++)
            index++;
    return index;
}

/* One walk, as demo_param() for each would be dear in a sweep of a million runs. */
int demo_find_param(const struct demo *demo, const char *name)
{
    if (strcasecmp(target_speed.name, name) == 0)
        return TARGET_SPEED;
    for (int b = 0, index = TARGET_SPEED + 1; demo->behaviours[b]; b++)
        for (const struct param *param = demo->behaviours[b]->params; param->name; param++, index++)
            if (strcasecmp(param->name, name) == 0)
                return index;
    return NO_PARAM;
}

bool demo_require_param(const struct demo *demo, const char *name, int *index, struct text *error)
{
    *index = demo_find_param(demo, name);
    if (*index != NO_PARAM)
        return true;
    const struct param *param, *nearest = &target_speed;
    struct text fitting = {0};
    for (int i = TARGET_SPEED + 1, fits = 0; (param = demo_param(demo, i)); i++) {
        if (strcasecmp(strchr(param->name, '.') + 1, name) != 0)
            continue;
        *index = fits++ == 0 ? i : NO_PARAM;
        text_list(&fitting, param->name);
    }
    if (fitting.chars[0])
        return *index != NO_PARAM ||
               FAIL(error, "'%.60s' could be any of %s; give the whole name", name, fitting.chars);
    struct spelling spelling = {.typed = name};
    for (int i = 0; (param = demo_param(demo, i)); i++)
        if (spelling_offer(&spelling,
                           strchr(name, '.') ? param->name : strchr(param->name, '.') + 1))
            nearest = param;
    return FAIL(error, "%s has no parameter '%.60s'; the nearest is %s ('scurry params' lists all)",
                demo_name(demo), name, nearest->name);
}

const char *demo_preset(const struct demo *demo, int index)
{
    for (int b = 0; demo->behaviours[b]; b++) {
        for (const struct preset *preset = demo->behaviours[b]->presets; preset->name; preset++) {
            int owner = 0;
            while (!behaviour_preset(demo->behaviours[owner], preset->name))
                owner++;
            if (owner == b && index-- == 0)
                return preset->name;
        }
    }
    return NULL;
}

const char *demo_find_preset(const struct demo *demo, const char *name)
{
    if (!name)
        return demo_is_mix(demo) ? NULL : demo_preset(demo, 0);
    int index = 0;
    while (demo_preset(demo, index) && strcasecmp(demo_preset(demo, index), name) != 0)
        index++;
    return demo_preset(demo, index);
}

const struct kind *demo_find_kind(const struct demo *demo, const char *name)
{
    for (int b = 0; demo->behaviours[b]; b++)
        for (const struct kind *kind = demo->behaviours[b]->kinds; kind->name; kind++)
            if (strcasecmp(kind->name, name) == 0)
                return kind;
    return NULL;
}

const struct column *demo_column(const struct demo *demo, int index, struct text *name)
{
    for (int b = 0; demo->behaviours[b]; b++) {
        const struct behaviour *behaviour = demo->behaviours[b];
        for (const struct column *column = behaviour->columns; column->name; column++) {
            if (index-- > 0)
                continue;
            if (name && demo_is_mix(demo))
                text_set(name, "%s.%s", behaviour->name, column->name);
            else if (name)
                text_set(name, "%s", column->name);
            return column;
        }
    }
    return NULL;
}

int demo_param_assigned(const struct demo *demo, const char *assignment)
{
    int index;
    const bool found =
        strchr(assignment, '=') &&
        demo_require_param(demo, text_take(&assignment, "=").chars, &index, &(struct text){0});
    return found ? index : NO_PARAM;
}
