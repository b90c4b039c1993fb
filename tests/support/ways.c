#include "ways.h"

#include "base/memory.h"
#include "sim/state.h"

#include "sim/game.h"
#include <search.h>
#include <string.h>

/* Far longer than any enemy takes to settle on a small level. */
enum { FOR_EVER = 600 };

struct copy {
    uint64_t key;
    struct copy *next;
    char bytes[];
};

static int compare_copies(const void *a, const void *b)
{
    const struct copy *first = a, *second = b;
    return (first->key > second->key) - (first->key < second->key);
}

static struct copy *copy_of(struct world *world, bool timed)
{
    struct copy *copy = allocate(1, sizeof *copy + state_size(world));
    const int tick = world->tick;
    state_save(world, copy->bytes);
    world->tick = timed ? tick : 0;
    copy->key = hash_add(world_hash(world), 3 * world->facing.x + world->facing.y);
    world->tick = tick;
    return copy;
}

static bool survives(struct world *world, int ticks)
{
    for (; ticks > 0 && !game_catch(world).happened; ticks--)
        if (!world_step(world, NULL))
            abort();
    return !game_catch(world).happened;
}

static bool has_won(struct world *world, const struct quest *quest, bool timed)
{
    if (!quest->hide)
        return cell_equal(world->target, quest->goal) && survives(world, 0);
    struct copy *before = copy_of(world, timed);
    const bool safe = survives(world, timed ? quest->last_tick - world->tick : FOR_EVER);
    state_restore(world, before->bytes);
    free(before);
    return safe;
}

int plain_way(struct world *world, const struct quest *quest, bool timed)
{
    if (game_catch(world).happened)
        return NO_WAY;
    struct copy *first = copy_of(world, timed), *last = first;
    void *seen = NULL;
    tsearch(first, &seen, compare_copies);
    int end = has_won(world, quest, timed) ? world->tick : NO_WAY;
    for (const struct copy *copy = first; copy && end == NO_WAY; copy = copy->next) {
        for (enum direction way = EAST; way <= NO_DIRECTION && end == NO_WAY; way++) {
            state_restore(world, copy->bytes);
            const struct input move = {world->tick, INPUT_TARGET,
                                       .cell = cell_step(world->target, way)};
            struct text refusal;
            if (world->tick > quest->last_tick || !map_open(&world->map, move.cell) ||
                !input_apply(world, &move, &refusal))
                continue;
            if (has_won(world, quest, timed)) {
                end = world->tick;
            } else if (survives(world, quest->beat)) {
                struct copy *next = copy_of(world, timed);
                if (*(struct copy **)tsearch(next, &seen, compare_copies) == next)
                    last = last->next = next;
                else
                    free(next);
            }
        }
    }
    state_restore(world, first->bytes);
    for (struct copy *next; first; first = next) {
        next = first->next;
        tdelete(first, &seen, compare_copies);
        free(first);
    }
    return end;
}

static bool plays_until(struct history *run, int tick)
{
    while (!game_catch(run->world).happened && run->world->tick < tick)
        run_ticks(run, 1);
    return !game_catch(run->world).happened;
}

bool way_replays(struct history *run, const struct quest *quest, const struct way *way)
{
    const struct world *world = run->world;
    for (int i = 0; i < way->move_count; i++) {
        const struct way_move move = way->moves[i];
        struct text refusal;
        if (move.tick % quest->beat != 0 || move.tick < world->tick + (i > 0) ||
            !plays_until(run, move.tick) || cell_gap(move.cell, world->target) != 1 ||
            !map_open(&world->map, move.cell) ||
            !history_input(run, (struct input){move.tick, INPUT_TARGET, .cell = move.cell},
                           &refusal))
            return false;
    }
    if (world->tick != way->end_tick)
        return false;
    if (quest->hide)
        return plays_until(run, way->bounded ? quest->last_tick : world->tick + FOR_EVER);
    return plays_until(run, world->tick) && cell_equal(world->target, quest->goal);
}

static struct cell random_floor(uint64_t *stream, const struct map *map)
{
    return map_nearest_open(map, map_cell(map, roll_below(stream, map_area(map))));
}

struct way_tally compare_ways(const char *demo, const char *values, struct quest quest, bool timed,
                              int levels)
{
    struct way_tally tally = {0};
    uint64_t stream = hash_add(hash_string(demo), hash_string(values));
    for (int level = 0; level < levels; level++) {
        struct map map = map_random(&stream, 7, 5, 24);
        map.target = random_floor(&stream, &map);
        map.has_target = true;
        quest.goal = random_floor(&stream, &map);
        for (int i = 0; i <= level % 3; i++)
            map_add_start(&map, random_floor(&stream, &map));
        struct history *run = start_run(demo, map, values, level);
        const uint64_t hash = world_hash(run->world);
        struct way way = outwit(run->world, &quest);
        const bool found = way.outcome == WAY_FOUND, untouched = world_hash(run->world) == hash;
        const int end = plain_way(run->world, &quest, timed);
        if (!untouched || (found ? way.end_tick != end || !way_replays(run, &quest, &way)
                                 : way.outcome != WAY_NONE || end != NO_WAY)) {
            printf("%s %s, level %d: outcome %d at tick %d, against %d\n", demo, values, level,
                   (int)way.outcome, way.end_tick, end);
            tally.wrong++;
        }
        tally.clear += found && way.end_tick == way.clear_tick;
        tally.tricks += found && way.end_tick > way.clear_tick;
        tally.none += !found && way.clear_steps != NO_ROUTE && way.states > 1;
        way_free(&way);
        history_destroy(run);
    }
    return tally;
}
