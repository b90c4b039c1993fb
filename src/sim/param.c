#include "sim/param.h"

#include "base/numbers.h"
#include "base/parse.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

bool param_parse(const struct param *param, const char *string, float *value, struct text *error)
{
    if (param_is_automatic(param, param->initial) && strcasecmp(string, "auto") == 0) {
        *value = AUTOMATIC;
        return true;
    }
    const bool whole = param->flags & PARAM_WHOLE;
    double number = 0;
    if (!parse_double(string, &number) || fabs(number) > 1e9 || (float)number < param->min ||
        (float)number > param->max || (whole && number != (double)truncf((float)number)))
        return FAIL(error, "%s takes a %snumber from %s to %s (%s), not '%.40s'", param->name,
                    whole ? "whole " : "", text_float(param->min).chars,
                    text_float(param->max).chars, param->unit, string);
    *value = (float)number + 0.0F; /* minus zero would hash differently */
    return true;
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
