#include "behaviours/demos.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "level/bundled.h"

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

static const struct demo built_in[] = {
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

static struct {
    const struct demo **demos;
    int count, capacity;
} registered;

int demo_count(void)
{
    return COUNT_OF(built_in) + registered.count;
}

const struct demo *demo_at(int index)
{
    if (index < COUNT_OF(built_in))
        return &built_in[index];
    return index < demo_count() ? registered.demos[index - COUNT_OF(built_in)] : NULL;
}

static int index_of(const char *name)
{
    int index = 0;
    while (index < demo_count() && strcasecmp(demo_name(demo_at(index)), name) != 0)
        index++;
    return index;
}

const struct demo *demo_find(const char *name)
{
    return demo_at(index_of(name));
}

int demo_index(const struct demo *demo)
{
    return index_of(demo_name(demo));
}

struct text demo_names(void)
{
    struct text names = {0};
    for (int i = 0; i < demo_count(); i++)
        text_list(&names, demo_name(demo_at(i)));
    return names;
}

bool demo_register(const struct demo *demo, struct text *error)
{
    for (int b = 0; demo->behaviours[b]; b++)
        if (!behaviour_check(demo->behaviours[b], error))
            return false;
    if (!bundled_find(demo_home(demo)))
        return FAIL(error, "its map '%.60s' is none of the bundled ones: %s", demo_home(demo),
                    bundled_names().chars);
    const int place = demo_index(demo) - COUNT_OF(built_in);
    if (place < 0)
        return FAIL(error, "there is a demo named %s already", demo_name(demo));
    registered.demos =
        grow(registered.demos, &registered.capacity, place + 1, sizeof(struct demo *));
    registered.demos[place] = demo;
    registered.count = max_int(registered.count, place + 1);
    return true;
}

void demo_unregister(const struct demo *demo)
{
    int kept = 0;
    for (int i = 0; i < registered.count; i++)
        if (registered.demos[i] != demo)
            registered.demos[kept++] = registered.demos[i];
    registered.count = kept;
}

const struct demo *demo_find_other_owner(const struct demo *demo, const char *param)
{
    for (int i = 0; i < demo_count() && demo_find_param(demo, param) == NO_PARAM; i++)
        if (demo_find_param(demo_at(i), param) != NO_PARAM)
            return demo_at(i);
    return NULL;
}

bool demo_check_owner(const struct demo *demo, const char *param, struct text *error)
{
    const struct demo *owner = demo_find_other_owner(demo, param);
    return !owner ||
           FAIL(error, "%s is a parameter of %s, not of %s ('scurry params %s' lists those)", param,
                demo_name(owner), demo_name(demo), demo_name(demo));
}
