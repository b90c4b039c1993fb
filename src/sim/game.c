#include "sim/game.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <math.h>

static const struct {
    const char *name;
    struct cell step;
} steps[MOVE_FIRST_ACTION] = {
    {"east", {1, 0}},        {"south", {0, 1}},        {"west", {-1, 0}},
    {"north", {0, -1}},      {"wait", {0, 0}},         {"south-east", {1, 1}},
    {"south-west", {-1, 1}}, {"north-west", {-1, -1}}, {"north-east", {1, -1}},
};

int game_moves(const struct demo *demo, enum move moves[static MAX_MOVES])
{
    (void)demo;
    int count = 0;
    for (enum move move = MOVE_EAST; move <= MOVE_WAIT; move++)
        moves[count++] = move;
    return count;
}

const char *game_move_name(const struct demo *demo, enum move move)
{
    (void)demo;
    return steps[move].name;
}

struct cell move_step(enum move move)
{
    return steps[move < MOVE_FIRST_ACTION ? move : MOVE_WAIT].step;
}

int beat_of_pace(double pace)
{
    return (int)fmin(fmax(round(TICKS_PER_SECOND / pace), 1), MAX_TICKS);
}

int game_next_beat(const struct world *world)
{
    return world->tick + (world->beat - world->tick % world->beat) % world->beat;
}

bool game_input_for(const struct world *world, enum move move, struct input *input)
{
    *input = (struct input){world->tick, INPUT_TARGET,
                            .cell = cell_step(world->target, (enum direction)move)};
    return move != MOVE_WAIT && map_open(&world->map, input->cell);
}

bool game_play(struct world *world, enum move move)
{
    struct input input;
    if (game_input_for(world, move, &input))
        world_move_target(world, input.cell);
    return true;
}

bool game_touches(const struct herd *herd, int agent)
{
    const struct cell player = herd->population->world->target;
    if (cell_equal(herd_cell(herd, agent), player))
        return true;
    const float radius = herd_radius(herd);
    return radius > 0 && fabsf(herd->x[agent] - (float)player.x - 0.5F) <= radius &&
           fabsf(herd->y[agent] - (float)player.y - 0.5F) <= radius;
}

static void list_catcher(struct catchers *list, uint32_t id)
{
    list->id = grow(list->id, &list->capacity, list->count + 1, sizeof id);
    list->id[list->count++] = id;
}

void game_declare_catch(struct world *world, const struct herd *herd, uint32_t id,
                        const char *reason)
{
    if (world->tally)
        list_catcher(&world->tally->declared[herd - world->herds], id);
    if (world->declared.happened && world->declared.id <= id)
        return;
    world->declared = (struct catch){true, herd->kind, id, ""};
    snprintf(world->declared.reason, sizeof world->declared.reason, "%s", reason);
}

static bool catches_by_touch(const struct herd *herd)
{
    return herd->kind->body != BODY_DRIFTS;
}

struct catch game_catch(const struct world *world)
{
    if (world->declared.happened)
        return world->declared;
    for (const struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++)
        for (int i = 0; catches_by_touch(herd) && i < herd->count; i++)
            if (game_touches(herd, i))
                return (struct catch){true, herd->kind, herd->id[i], ""};
    return (struct catch){0};
}

struct text game_describe_catch(const struct catch *catch)
{
    return text_of("%s %u%s%s", catch->kind->name, catch->id, *catch->reason ? ": " : "",
                   catch->reason);
}

enum outcome game_outcome(const struct world *world)
{
    if (game_catch(world).happened)
        return CAUGHT;
    return map_is_goal(&world->map, world->target) ? WON : PLAYING;
}

void game_begin_tally(struct world *world)
{
    world->tally = allocate(1, sizeof *world->tally);
    for (int h = 0; h < world->herd_count; h++)
        if (world->declared.happened && world->declared.kind == world->herds[h].kind)
            list_catcher(&world->tally->declared[h], world->declared.id);
    game_update_tally(world);
}

void game_update_tally(struct world *world)
{
    struct tally *tally = world->tally;
    for (int h = 0; tally && h < world->herd_count; h++) {
        const struct herd *herd = &world->herds[h];
        const struct catchers before = tally->present[h];
        struct catchers now = {tally->spare.id, 0, tally->spare.capacity};
        for (int i = 0; catches_by_touch(herd) && i < herd->count; i++)
            if (game_touches(herd, i))
                list_catcher(&now, herd->id[i]);
        for (int i = 0; i < tally->declared[h].count; i++)
            list_catcher(&now, tally->declared[h].id[i]);
        now.count = sort_distinct_ids(now.id, now.count);
        for (int i = 0; i < now.count; i++)
            if (find_id(before.id, before.count, now.id[i]) == NO_AGENT && tally->catches++ == 0)
                tally->first_catch = world->tick;
        tally->present[h] = now;
        tally->spare = before;
    }
}
