#include "sim/param.h"

#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

static bool read_switch(const struct param *param, const char *string, double *number)
{
    static const char *const words[] = {"off", "on", "false", "true", "no", "yes"};
    for (int i = 0; param->min == 0 && param->max == 1 && i < COUNT_OF(words); i++) {
        if (strcasecmp(string, words[i]) == 0) {
            *number = i % 2;
            return true;
        }
    }
    return false;
}

bool param_parse_scaled(const struct param *param, const char *string, struct scale scale,
                        float *value, struct text *error)
{
    if (param_is_automatic(param, param->initial) && strcasecmp(string, "auto") == 0) {
        *value = AUTOMATIC;
        return true;
    }
    struct quantity typed = {.unit = ""};
    double number = 0;
    const bool whole = param->flags & PARAM_WHOLE,
               read = read_switch(param, string, &typed.number) || quantity_parse(string, &typed);
    if (read && !quantity_convert(typed, param->unit, scale, &number, error))
        return FAIL(error, "%s=%.40s: %s", param->name, string, error->chars);
    if (*typed.unit && fabs(number - round(number)) < 1e-9)
        number = round(number);
    if (!read || fabs(number) > 1e9 || (float)number < param->min || (float)number > param->max ||
        (whole && number != (double)truncf((float)number)))
        return FAIL(error, "%s takes a %snumber from %s to %s%s, not '%.40s'%s", param->name,
                    whole ? "whole " : "", text_float(param->min).chars,
                    text_float(param->max).chars,
                    *param->unit ? text_of(" (%s)", param->unit).chars : "", string,
                    read && *typed.unit ? text_of(", which is %g", number).chars : "");
    *value = (float)number + 0.0F; /* minus zero would hash differently */
    return true;
}

bool param_parse(const struct param *param, const char *string, float *value, struct text *error)
{
    return param_parse_scaled(param, string, (struct scale){0}, value, error);
}

struct text param_format(const struct param *param, float value)
{
    return param_is_automatic(param, value) ? text_of("auto") : text_float(value);
}

struct text param_range(const struct param *param)
{
    return text_of("%s..%s", text_float(param->min).chars, text_float(param->max).chars);
}

float param_nudge(const struct param *param, float value, int steps)
{
    /* Going through decimal keeps 0.1 + 0.2 from showing as 0.30000001. */
    const double exact =
        strtod(text_float(value).chars, NULL) + steps * strtod(text_float(param->step).chars, NULL);
    return clamp_float((float)(round(exact * 1e6) / 1e6), param->min, param->max) + 0.0F;
}

double param_decimal(float value)
{
    return strtod(text_float(value).chars, NULL);
}
