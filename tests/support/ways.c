#include "ways.h"

#include "base/memory.h"
#include "sim/state.h"

#include <search.h>
#include <string.h>

/* Far longer than any enemy takes to settle on a small level. */
enum { FOR_EVER = 600 };

struct copy {
    uint64_t key;
    int made; /* how many of the set moves */
    struct copy *next;
    char bytes[];
};

struct plain_search {
    struct world *world;
    const struct outwit_options *options;
    bool timed;
    const struct timed_move *set_moves; /* unless NULL, the only ones allowed, apart from waits */
    int set_count;
    struct copy *last;
    void *seen;
    int end;
};

static int compare_copies(const void *a, const void *b)
{
    const struct copy *first = a, *second = b;
    return (first->key > second->key) - (first->key < second->key);
}

static struct copy *copy_of(struct world *world, bool timed, int made)
{
    struct copy *copy = allocate(1, sizeof *copy + state_size(world));
    const int tick = world->tick;
    state_save(world, copy->bytes);
    world->tick = timed ? tick : 0;
    copy->key = hash_add(world_hash(world), 9 * made + 3 * world->facing.x + world->facing.y);
    copy->made = made;
    world->tick = tick;
    return copy;
}

static enum outcome outcome_after(struct world *world, int ticks, bool hiding)
{
    for (;; ticks--) {
        const enum outcome outcome = game_outcome(world);
        if (outcome == CAUGHT || (outcome == WON && !hiding))
            return outcome;
        if (ticks <= 0)
            return PLAYING;
        if (!world_step(world, NULL))
            abort();
    }
}

static bool is_hidden(struct world *world, const struct outwit_options *options)
{
    struct copy *before = copy_of(world, false, 0);
    const int ticks = options->has_last_tick ? options->last_tick - world->tick : FOR_EVER;
    const bool safe = outcome_after(world, ticks, true) == PLAYING;
    state_restore(world, before->bytes);
    free(before);
    return safe;
}

static void try_move(struct plain_search *search, const struct copy *from, enum move move)
{
    struct world *world = search->world;
    const struct outwit_options *options = search->options;
    const bool is_set = search->set_moves && move != MOVE_WAIT;
    const int made = from->made + is_set;
    if (is_set && (made > search->set_count || search->set_moves[from->made].move != move))
        return;
    state_restore(world, from->bytes);
    if ((options->has_last_tick && world->tick > options->last_tick) ||
        (search->end != NO_TICK && world->tick >= search->end))
        return;
    if (!game_play(world, move))
        abort();
    if (is_set && !cell_equal(world->target, search->set_moves[from->made].to))
        return;
    const enum outcome outcome =
        options->hide && made == search->set_count && is_hidden(world, options)
            ? WON
            : outcome_after(world, world->beat, options->hide);
    if (outcome == WON && (!options->has_last_tick || world->tick <= options->last_tick) &&
        (search->end == NO_TICK || world->tick < search->end))
        search->end = world->tick;
    if (outcome != PLAYING)
        return;
    struct copy *next = copy_of(world, search->timed, made);
    if (*(struct copy **)tsearch(next, &search->seen, compare_copies) == next)
        search->last = search->last->next = next;
    else
        free(next);
}

static int search_plainly(struct plain_search search)
{
    struct world *world = search.world;
    const enum outcome outcome = outcome_after(world, 0, search.options->hide);
    if (outcome != PLAYING)
        return outcome == WON ? world->tick : NO_TICK;
    struct copy *first = search.last = copy_of(world, search.timed, 0);
    enum move moves[MAX_MOVES];
    const int move_count = game_moves(world->demo, moves);
    tsearch(first, &search.seen, compare_copies);
    search.end = NO_TICK;
    for (const struct copy *copy = first; copy; copy = copy->next)
        for (int i = 0; i < move_count; i++)
            try_move(&search, copy, moves[i]);
    state_restore(world, first->bytes);
    for (struct copy *next; first; first = next) {
        next = first->next;
        tdelete(first, &search.seen, compare_copies);
        free(first);
    }
    return search.end;
}

int plain_way(struct world *world, const struct outwit_options *options, bool timed)
{
    return search_plainly((struct plain_search){world, options, .timed = timed});
}

/* The least, over the way's moves, of the longest pause after which the rest can still win. */
static int plain_spare(const struct world *start, const struct outwit_options *options, bool timed,
                       const struct solution *way)
{
    struct world *world = world_clone(start), *paused = world_clone(start);
    int least = divide_up(AMPLE_SPARE, start->beat) * start->beat;
    for (int i = 0; i < way->count; i++) {
        outcome_after(world, way->moves[i].tick - world->tick, options->hide);
        for (; least > 0; least -= start->beat) {
            state_copy(paused, world);
            outcome_after(paused, least, options->hide);
            if (search_plainly((struct plain_search){paused, options, timed, way->moves + i,
                                                     .set_count = way->count - i}) != NO_TICK)
                break;
        }
        game_play(world, way->moves[i].move);
    }
    world_destroy(world);
    world_destroy(paused);
    return least < AMPLE_SPARE ? least : NO_TICK;
}

static bool plays_until(struct history *run, int tick, bool hiding)
{
    while (outcome_after(run->world, 0, hiding) == PLAYING && run->world->tick < tick)
        run_ticks(run, 1);
    return run->world->tick == tick && game_outcome(run->world) != CAUGHT;
}

bool way_replays(struct history *run, const struct outwit_options *options,
                 const struct outwit_result *result)
{
    const struct world *world = run->world;
    const struct inputs *inputs = &result->solution.inputs;
    for (int i = 0; i < inputs->count; i++) {
        const struct input input = inputs->items[i];
        struct text refusal;
        if (input.tick % world->beat != 0 || input.tick < world->tick + (i > 0) ||
            !plays_until(run, input.tick, options->hide) ||
            (input.type == INPUT_TARGET &&
             (cell_gap(input.cell, world->target) != 1 || !map_open(&world->map, input.cell))) ||
            !history_input(run, input, &refusal))
            return false;
    }
    if (!options->hide)
        return plays_until(run, result->ticks, false) && game_outcome(world) == WON;
    return world->tick == result->ticks &&
           plays_until(run, options->has_last_tick ? options->last_tick : world->tick + FOR_EVER,
                       true);
}

/* Whether an answer claims no more than is true of a level whose fastest way ends at that tick. */
static bool is_honest(const struct outwit_result *result, int end)
{
    if (end == NO_TICK)
        return !outwit_has_way(result) && result->end != END_FAILURE;
    return result->verdict != VERDICT_NONE && result->end != END_FAILURE && result->least <= end &&
           (result->verdict != VERDICT_FASTEST || result->ticks == end) &&
           (result->verdict != VERDICT_FOUND || result->ticks >= end);
}

void compare_way(struct history *run, struct outwit_options options, bool timed,
                 struct way_tally *tally)
{
    const uint64_t hash = world_hash(run->world);
    struct outwit_result result = outwit(run->world, &options);
    struct outwit_options hasty = options;
    hasty.effort = result.effort * (double)(hash % 8 + 1) / 9;
    hasty.wants_spare = false;
    struct outwit_result short_result = outwit(run->world, &hasty);
    const bool found = outwit_has_way(&result), untouched = world_hash(run->world) == hash;
    const int end = plain_way(run->world, &options, timed);
    const int spare = found && options.wants_spare
                          ? plain_spare(run->world, &options, timed, &result.solution)
                          : NO_TICK;
    if (!untouched || result.end != END_PROOF || !is_honest(&result, end) ||
        !is_honest(&short_result, end) || result.spare.ticks != spare ||
        (found && !way_replays(run, &options, &result))) {
        printf("%s, seed %d: %s at tick %d with %d to spare, against %d with %d %s\n",
               demo_name(run->world->demo), (int)run->world->seed, verdict_name(result.verdict),
               result.ticks, result.spare.ticks, end, spare, result.failure.chars);
        tally->wrong++;
    }
    tally->clear += found && result.ticks <= max_int(result.clear, 0);
    tally->tricks += found && result.ticks > max_int(result.clear, 0);
    tally->none += !found && result.effort > 0;
    outwit_result_free(&result);
    outwit_result_free(&short_result);
    history_destroy(run);
}

static struct history *start_with_beat(const char *demo, struct map map, const char *values,
                                       int beat, int seed)
{
    struct history *run = start_run(demo, map, values, seed);
    run->world->beat = beat;
    return run;
}

struct history *start_way(const char *demo, struct map map, const char *values, struct cell goal,
                          int beat)
{
    map_add_goal(&map, goal);
    return start_with_beat(demo, map, values, beat, 1);
}

static struct cell random_floor(uint64_t *stream, const struct map *map)
{
    return map_nearest_open(map, map_cell(map, roll_below(stream, map_area(map))));
}

struct way_tally compare_ways(const char *demo, const char *values, struct outwit_options options,
                              int beat, bool timed, int levels)
{
    struct way_tally tally = {0};
    uint64_t stream = hash_add(hash_string(demo), hash_string(values));
    for (int level = 0; level < levels; level++) {
        struct map map = map_random(&stream, 7, 5, 24);
        map.target = random_floor(&stream, &map);
        map.has_target = true;
        map_add_goal(&map, random_floor(&stream, &map));
        for (int i = 0; i <= level % 3; i++)
            map_add_start(&map, random_floor(&stream, &map));
        options.wants_spare = level % 8 == 0;
        compare_way(start_with_beat(demo, map, values, beat, level), options, timed, &tally);
    }
    return tally;
}
