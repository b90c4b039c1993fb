#include "term/colour_query.h"

#include <fnmatch.h>

static bool matches(const char *reply, const char *pattern)
{
    return fnmatch(pattern, reply, 0) == 0;
}

bool colour_reply_is_yes(const char *reply)
{
    /* Some put a colour space before the 1. XTGETTCAP is in hex, and its 2D31 is xterm's no: -1. */
    return matches(reply, "P[01]$r*48[:;]2*[:;]1[:;]2[:;]3[;m]*") ||
           (matches(reply, "P1+r524742*") && !matches(reply, "*=2[Dd]31"));
}
