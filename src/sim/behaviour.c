#include "sim/behaviour.h"

#include <math.h>
#include <string.h>
#include <strings.h>

struct text field_format(const struct field *field, float value)
{
    if (field->is_boolean)
        return text_of("%s", value != 0 ? "true" : "false");
    const float size = fabsf(value);
    if (size >= 1e9F || (size < 0.01F && size > 0))
        return text_of("%.3g", (double)value);
    return text_of("%.*f", value == floorf(value) ? 0 : 2, (double)value);
}

const struct preset *behaviour_preset(const struct behaviour *behaviour, const char *name)
{
    for (const struct preset *preset = behaviour->presets; preset->name; preset++)
        if (strcasecmp(preset->name, name) == 0)
            return preset;
    return NULL;
}

/* The index among the first `count`, or -1. */
static int find_param(const struct param *params, int count, const char *name)
{
    while (count-- > 0 && strcasecmp(params[count].name, name) != 0)
        continue;
    return count;
}

static bool check_params(const struct param *params, int count, struct text *error)
{
    if (count >= MAX_PARAMS)
        return FAIL(error, "it has %d parameters; the limit is %d", count, MAX_PARAMS - 1);
    for (const struct param *param = params; param < params + count; param++) {
        if (find_param(params, count, param->name) != param - params)
            return FAIL(error, "%s is declared twice", param->name);
        if (!(param->initial >= param->min && param->initial <= param->max) &&
            !param_is_automatic(param, param->initial))
            return FAIL(error, "the default of %s is outside its range of %s", param->name,
                        param_range(param).chars);
        if (param->at_most && find_param(params, count, param->at_most) < 0)
            return FAIL(error, "%s is bounded by %s, which is no parameter", param->name,
                        param->at_most);
    }
    return true;
}

bool behaviour_check_preset(const struct behaviour *behaviour, const struct preset *preset,
                            struct text *error)
{
    const struct param *params = behaviour->params;
    for (const char *rest = preset->values; *rest;) {
        const struct text name = text_take(&rest, "="), value = text_take(&rest, " ");
        struct spelling spelling = {.typed = name.chars};
        const struct param *nearest = params;
        for (const struct param *param = params; param->name; param++)
            nearest = spelling_offer(&spelling, param->name) ? param : nearest;
        if (!nearest->name)
            return FAIL(error, "the preset %s sets %.100s, but there are no parameters",
                        preset->name, name.chars);
        if (strcmp(nearest->name, name.chars) != 0)
            return FAIL(error,
                        "the preset %s sets %.100s, which is no parameter; the nearest is %s",
                        preset->name, name.chars, nearest->name);
        if (!param_parse(nearest, value.chars, &(float){0}, error))
            return FAIL(error, "in the preset %s, %s", preset->name, error->chars);
    }
    return true;
}

/* An index that a table left out is 0, and so shows as a second use of the count. */
static bool check_kind(const struct kind *kind, const struct param *params, int param_count,
                       struct text *error)
{
    int fields = 0;
    while (kind->fields && kind->fields[fields].name)
        fields++;
    if (fields > MAX_FIELDS)
        return FAIL(error, "a %s has %d fields; the limit is %d", kind->name, fields, MAX_FIELDS);
    if (!kind->states || !kind->states->name)
        return FAIL(error, "a %s has no state", kind->name);
    if (kind->census.param >= param_count || params[kind->census.param].flags != PARAM_CENSUS)
        return FAIL(error, "no parameter holds the count of a %s", kind->name);
    if (kind->trail != TRAIL_NONE &&
        (kind->trail_param >= param_count || kind->trail_param == kind->census.param))
        return FAIL(error, "no parameter holds the length of a %s's trail", kind->name);
    if (kind->shines &&
        (kind->light_param >= param_count || kind->light_param == kind->census.param))
        return FAIL(error, "no parameter holds the reach of a %s's light", kind->name);
    return true;
}

bool behaviour_check(const struct behaviour *behaviour, struct text *error)
{
    if (!behaviour->name || !behaviour->motto || !behaviour->home ||
        !(behaviour->home_floor || behaviour->game) || !behaviour->params || !behaviour->presets ||
        !behaviour->kinds || !behaviour->columns || !behaviour->spawn || !behaviour->step ||
        !behaviour->totals || !(behaviour->explain || behaviour->source))
        return FAIL(error, "it lacks a member that every behaviour must have");
    int params = 0, kinds = 0, columns = 0;
    while (behaviour->params[params].name)
        params++;
    while (behaviour->columns[columns].name)
        columns++;
    for (; behaviour->kinds[kinds].name; kinds++)
        if (!check_kind(&behaviour->kinds[kinds], behaviour->params, params, error))
            return false;
    if (kinds < 1 || kinds > MAX_KINDS || columns > MAX_COLUMNS)
        return FAIL(error, "it needs 1 to %d kinds, and at most %d columns", MAX_KINDS,
                    MAX_COLUMNS);
    if (!behaviour->presets->name || *behaviour->presets->values)
        return FAIL(error, "its first preset must be there, and change nothing");
    for (const struct preset *preset = behaviour->presets; preset->name; preset++)
        if (!behaviour_check_preset(behaviour, preset, error))
            return false;
    return check_params(behaviour->params, params, error);
}
