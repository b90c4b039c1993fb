#include "sim/game.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "sim/placement.h"

#include <math.h>
#include <strings.h>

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
    const struct game *game = demo_game(demo);
    const enum move last_step = game && game->eight_ways ? MOVE_NORTH_EAST : MOVE_WAIT;
    int count = 0;
    for (enum move move = MOVE_EAST; move <= last_step; move++)
        moves[count++] = move;
    for (int i = 0; game && i < game->action_count; i++)
        moves[count++] = MOVE_FIRST_ACTION + i;
    return count;
}

const char *game_move_name(const struct demo *demo, enum move move)
{
    return move < MOVE_FIRST_ACTION ? steps[move].name
                                    : demo_game(demo)->actions[move - MOVE_FIRST_ACTION].name;
}

bool game_find_move(const struct demo *demo, const char *name, enum move *move)
{
    enum move moves[MAX_MOVES];
    for (int i = game_moves(demo, moves); i-- > 0;) {
        *move = moves[i];
        if (strcasecmp(game_move_name(demo, *move), name) == 0)
            return true;
    }
    return false;
}

struct cell move_step(enum move move)
{
    return steps[move < MOVE_FIRST_ACTION ? move : MOVE_WAIT].step;
}

int beat_of_pace(double pace)
{
    return (int)fmin(fmax(round(TICKS_PER_SECOND / pace), 1), MAX_TICKS);
}

struct text describe_time(const struct demo *demo, int ticks)
{
    return demo_has_turns(demo) ? text_of("%d turn%s", ticks, plural(ticks))
                                : text_of("%.2f s", (double)ticks / TICKS_PER_SECOND);
}

int game_next_beat(const struct world *world)
{
    return world->tick + (world->beat - world->tick % world->beat) % world->beat;
}

bool game_input_for(const struct world *world, enum move move, struct input *input)
{
    const struct game *game = demo_game(world->demo);
    const struct cell step = move_step(move),
                      to = {world->target.x + step.x, world->target.y + step.y};
    *input = game ? (struct input){world->tick, INPUT_MOVE, .move = move}
                  : (struct input){world->tick, INPUT_TARGET, .cell = to};
    return move != MOVE_WAIT &&
           (map_open(&world->map, to) || move >= MOVE_FIRST_ACTION || (game && game->has_move));
}

bool game_play(struct world *world, enum move move)
{
    const struct game *game = demo_game(world->demo);
    struct input input;
    if (game)
        game->play(world, move);
    else if (game_input_for(world, move, &input))
        world_move_target(world, input.cell);
    return !game || !world_has_failed(world);
}

bool game_put(struct world *world, struct cell cell)
{
    const struct game *game = demo_game(world->demo);
    if (game)
        game->put(world, cell);
    else
        world_move_target(world, cell);
    return !game || !world_has_failed(world);
}

bool game_touches(const struct herd *herd, int agent)
{
    return agent_meets(herd, agent, herd->population->world->target);
}

void game_declare_catch(struct world *world, const struct herd *herd, uint32_t id,
                        const char *reason)
{
    if (world->tally)
        id_list_add(&world->tally->declared[herd ? herd - world->herds : 0], id);
    if (world->declared.happened && world->declared.id <= id)
        return;
    world->declared = (struct catch){true, herd ? herd->kind : NULL, id, ""};
    snprintf(world->declared.reason, sizeof world->declared.reason, "%s", reason);
}

struct catch game_catch(const struct world *world)
{
    if (world->declared.happened)
        return world->declared;
    for (const struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++)
        for (int i = 0; kind_catches_by_touch(herd->kind) && i < herd->count; i++)
            if (game_touches(herd, i))
                return (struct catch){true, herd->kind, herd->id[i], ""};
    return (struct catch){0};
}

struct text game_describe_catch(const struct catch *catch)
{
    if (!catch->kind)
        return text_of("%s", *catch->reason ? catch->reason : "the game");
    return text_of("%s %u%s%s", catch->kind->name, catch->id, *catch->reason ? ": " : "",
                   catch->reason);
}

enum outcome game_outcome(const struct world *world)
{
    if (game_catch(world).happened)
        return CAUGHT;
    const bool won = demo_game(world->demo) ? world->won : map_is_goal(&world->map, world->target);
    return won ? WON : PLAYING;
}

bool game_can_be_won(const struct demo *demo, const struct map *map)
{
    return map->goal_count > 0 || (demo_game(demo) && demo_game(demo)->has_wins);
}

void game_begin_tally(struct world *world)
{
    world->tally = allocate(1, sizeof *world->tally);
    for (int h = 0; h < world->herd_count; h++)
        if (world->declared.happened && world->declared.kind == world->herds[h].kind)
            id_list_add(&world->tally->declared[h], world->declared.id);
    game_update_tally(world);
}

void game_update_tally(struct world *world)
{
    struct tally *tally = world->tally;
    if (!tally || tally->has_won)
        return;
    for (int h = 0; h < world->herd_count; h++) {
        const struct herd *herd = &world->herds[h];
        const struct id_list before = tally->present[h];
        struct id_list now = {tally->spare.id, 0, tally->spare.capacity};
        for (int i = 0; kind_catches_by_touch(herd->kind) && i < herd->count; i++)
            if (game_touches(herd, i))
                id_list_add(&now, herd->id[i]);
        for (int i = 0; i < tally->declared[h].count; i++)
            id_list_add(&now, tally->declared[h].id[i]);
        now.count = sort_distinct_ids(now.id, now.count);
        for (int i = 0; i < now.count; i++)
            if (find_id(before.id, before.count, now.id[i]) == NO_AGENT && tally->catches++ == 0)
                tally->first_catch = world->tick;
        tally->present[h] = now;
        tally->spare = before;
    }
    tally->has_won = world->won && tally->catches == 0;
    tally->won_at = world->tick;
}
