#include "sim/difference.h"
#include "sim/game.h"
#include "sim/placement.h"
#include <string.h>

const struct herd *difference_partner(const struct world *world, const struct kind *kind,
                                      const struct world *other)
{
    const bool by_name = kind && demo_game(world->demo) && demo_game(other->demo);
    for (int h = 0; h < other->herd_count; h++)
        if (by_name ? strcmp(other->herds[h].kind->name, kind->name) == 0
                    : h < world->herd_count && world->herds[h].kind == kind)
            return &other->herds[h];
    return NULL;
}

uint32_t difference_partner_id(struct agent agent, const struct world *other)
{
    const int object = agent_object_index(agent.herd, agent.index);
    const bool is_shared =
        object != NO_OBJECT && demo_game(other->demo) && other->placements[object].herd != NO_HERD;
    return is_shared ? other->placements[object].id : agent.herd->id[agent.index];
}

static bool is_matched(const struct herd *herd, int agent, const struct herd *partner)
{
    if (!partner)
        return false;
    const uint32_t id =
        difference_partner_id((struct agent){herd, agent}, partner->population->world);
    const int twin = agent < partner->count && partner->id[agent] == id
                         ? agent
                         : find_id(partner->id, partner->count, id);
    if (twin == NO_AGENT || partner->x[twin] != herd->x[agent] ||
        partner->y[twin] != herd->y[agent])
        return false;
    return !herd->kind->is_thing || !partner->kind->is_thing ||
           (partner->state[twin] == herd->state[agent] &&
            game_field(partner, BLOCKS_FIELD)[twin] == game_field(herd, BLOCKS_FIELD)[agent]);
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

int difference_in_variable(const struct world *world, int index, const struct world *other)
{
    const char *name = demo_game(world->demo)->variables[index].name;
    for (int i = 0; i < other->variable_count; i++)
        if (strcmp(name, demo_game(other->demo)->variables[i].name) == 0 &&
            other->variables[i] != world->variables[index])
            return i;
    return -1;
}

struct text difference_in_play(const struct world *world, const struct world *other)
{
    const enum outcome ours = game_outcome(world), theirs = game_outcome(other);
    if (ours != theirs)
        return text_of("whether the player %s",
                       ours == CAUGHT || theirs == CAUGHT ? "is caught" : "wins");
    if (!cell_equal(world->target, other->target))
        return text_of("the player's place");
    for (int i = 0; i < world->variable_count; i++)
        if (difference_in_variable(world, i, other) >= 0)
            return text_of("game.%s", demo_game(world->demo)->variables[i].name);
    return (struct text){0};
}
