#include "base/parse.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Returns where the number ends, or NULL if there is none in range. */
static const char *scan_int(const char *string, int low, int high, int *value)
{
    char *end = NULL;
    const long long number = strtoll(string, &end, 10);
    if (end == string || number < low || number > high)
        return NULL;
    *value = (int)number;
    return end;
}

bool parse_int(const char *string, int low, int high, int *value)
{
    const char *end = scan_int(string, low, high, value);
    return end && *end == '\0';
}

bool parse_uint64(const char *string, int base, uint64_t *value)
{
    char *end = NULL;
    errno = 0;
    *value = strtoull(string, &end, base);
    return isxdigit((unsigned char)*string) && *end == '\0' && errno == 0;
}

bool parse_double(const char *string, double *value)
{
    char *end = NULL;
    *value = strtod(string, &end);
    return end != string && *end == '\0' && isfinite(*value) && !strpbrk(string, "xX");
}

bool parse_pair(const char *string, const char *separators, int *first, int *second)
{
    const char *end = scan_int(string, -INT_MAX, INT_MAX, first);
    return end && *end && strchr(separators, *end) && parse_int(end + 1, -INT_MAX, INT_MAX, second);
}
