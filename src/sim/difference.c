#include "sim/difference.h"

const struct herd *difference_partner(const struct world *world, const struct kind *kind,
                                      const struct world *other)
{
    for (int h = 0; h < world->herd_count && h < other->herd_count; h++)
        if (world->herds[h].kind == kind)
            return &other->herds[h];
    return NULL;
}

static bool is_matched(const struct herd *herd, int agent, const struct herd *partner)
{
    if (!partner)
        return false;
    const int twin = agent < partner->count && partner->id[agent] == herd->id[agent]
                         ? agent
                         : find_id(partner->id, partner->count, herd->id[agent]);
    return twin != NO_AGENT && partner->x[twin] == herd->x[agent] &&
           partner->y[twin] == herd->y[agent];
}

struct agent difference_next(const struct world *world, const struct world *other,
                             struct agent after)
{
    const struct herd *herd = after.herd ? after.herd : world->herds;
    for (int i = after.herd ? after.index + 1 : 0; herd < world->herds + world->herd_count;
         herd++, i = 0) {
        const struct herd *partner = difference_partner(world, herd->kind, other);
        for (; i < herd->count; i++)
            if (!is_matched(herd, i, partner))
                return (struct agent){herd, i};
    }
    return (struct agent){0};
}
