#include "behaviours/demos.h"

#include "base/numbers.h"

#include <strings.h>

/* Each line names a `const struct behaviour NAME_behaviour`. The first is the default demo. */
/* clang-format off */
#define BEHAVIOURS(ROW) \
    ROW(chase) \
    ROW(wander) \
    ROW(ecosystem) \
    ROW(glow) \
    /* end of the list */
/* clang-format on */

#define DECLARE(name) extern const struct behaviour name##_behaviour;
#define ALONE(name) {.behaviours = {&name##_behaviour}},

BEHAVIOURS(DECLARE)

const struct demo demos[] = {
    BEHAVIOURS(ALONE)
    /* Saved scenes pin this list: a new mixture needs a new name. */
    {
        .name = "all",
        .behaviours = {&chase_behaviour, &wander_behaviour, &ecosystem_behaviour, &glow_behaviour},
        .motto = "Four rules in one level",
        .home = "yard",
        .home_counts = "chase.count=3 wander.count=3 darter.count=4 grazer.count=2 spore.count=24 "
                       "glow.count=8",
    },
};

const int demo_count = COUNT_OF(demos);
_Static_assert(COUNT_OF(demos) <= MAX_DEMOS, "each demo needs a digit key");

const struct demo *demo_find(const char *name)
{
    for (int i = 0; i < demo_count; i++)
        if (strcasecmp(demo_name(&demos[i]), name) == 0)
            return &demos[i];
    return NULL;
}

struct text demo_names(void)
{
    struct text names = {0};
    for (int i = 0; i < demo_count; i++)
        text_list(&names, demo_name(&demos[i]));
    return names;
}

const struct demo *demo_find_other_owner(const struct demo *demo, const char *param)
{
    for (int i = 0; i < demo_count && demo_find_param(demo, param) == NO_PARAM; i++)
        if (demo_find_param(&demos[i], param) != NO_PARAM)
            return &demos[i];
    return NULL;
}

bool demo_check_owner(const struct demo *demo, const char *param, struct text *error)
{
    const struct demo *owner = demo_find_other_owner(demo, param);
    return !owner ||
           FAIL(error, "%s is a parameter of %s, not of %s ('scurry params %s' lists those)", param,
                demo_name(owner), demo_name(demo), demo_name(demo));
}
