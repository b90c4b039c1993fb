#include "check/touch_graph.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/task.h"
#include "search/open_list.h"
#include "search/quiet_graph.h"
#include "sim/placement.h"
#include "sim/state.h"

enum { BEAT_WORK = 5000, PUT_WORK = 1500, FLOODED_CELL_WORK = 10 };
enum { NO_STOP = -1, WALK = -1 };

/* A landmark is a cell in which something may happen. A stop is on one, or beside one. */
struct stop {
    int layout; /* all but the player's cell, as a situation */
    struct cell cell;
    int tick, parent, move; /* of the fastest way here; the move may be WALK */
    bool expanded, can_win;
};

struct touch_graph {
    struct ledger *ledger;
    struct packing packing;
    struct world *world;
    struct words words;
    struct id_list touches; /* since they were last noted */
    bool *touched;          /* by id */
    bool unsuited;          /* the game has turned out to be of another sort */

    struct stop *stops;
    int count, capacity, clear;
    struct pair_map numbers; /* of the stops, plus 1, by layout and cell */
    struct pair_map probed;  /* 1 for each layout and cell of an extra that was touched in it */
    struct words links;      /* pairs of stops: from the first, the player can get to the second */
    struct open_list open;

    struct map floor;       /* with the landmarks of the layout in hand for walls */
    struct words landmarks; /* the indices of those cells */
    struct flood routes;
};

static void load(struct touch_graph *graph, struct stop stop)
{
    load_situation(&graph->packing, stop.layout, false, graph->world);
    graph->world->target = stop.cell;
}

/* The stop that the world is at. That spoils the world. */
static struct stop stop_of_world(struct touch_graph *graph)
{
    const struct cell cell = graph->world->target;
    graph->world->target = (struct cell){0, 0};
    graph->words.count = 0;
    forget_details(graph->world);
    write_situation(&graph->packing, graph->world, &graph->words);
    return (struct stop){keep_situation(&graph->packing, graph->words.items), .cell = cell};
}

static void add_link(struct touch_graph *graph, int from, int to)
{
    *words_extend(&graph->links, 1) = from;
    *words_extend(&graph->links, 1) = to;
}

/* Adds the stop, or a faster way to it. Walking can always be undone. */
static void reach(struct touch_graph *graph, struct stop stop, int tick, int parent, int move)
{
    int32_t *number =
        pair_map_at(&graph->numbers, stop.layout, map_index(&graph->floor, stop.cell));
    if (*number == 0) {
        *GROW_TO(graph->stops, graph->capacity, graph->count++) =
            (struct stop){stop.layout, stop.cell, .tick = INT32_MAX};
        *number = graph->count;
    }
    const int index = *number - 1;
    struct stop *kept = &graph->stops[index];
    if (parent != NO_STOP)
        add_link(graph, parent, index);
    if (parent != NO_STOP && move == WALK)
        add_link(graph, index, parent);
    if (tick < kept->tick) {
        *kept = (struct stop){stop.layout, stop.cell, .tick = tick, .parent = parent, .move = move};
        open_list_push(&graph->open, tick, index);
    }
}

static void add_landmark(struct touch_graph *graph, struct cell cell)
{
    if (!map_open(&graph->floor, cell))
        return;
    map_set_wall(&graph->floor, cell, true);
    *words_extend(&graph->landmarks, 1) = map_index(&graph->floor, cell);
}

/* They are the goals, and the cells of every agent but the extras. */
static void find_landmarks(struct touch_graph *graph, struct stop stop)
{
    const struct world *world = graph->world;
    while (graph->landmarks.count > 0)
        map_set_wall(&graph->floor,
                     map_cell(&graph->floor, (int)graph->landmarks.items[--graph->landmarks.count]),
                     false);
    load(graph, stop);
    for (int i = 0; i < world->map.goal_count; i++)
        add_landmark(graph, world->map.goals[i]);
    for (int h = 0; h < world->herd_count; h++) {
        const struct herd *herd = &world->herds[h];
        graph->unsuited |= herd->count > 0 && (!herd->kind->is_thing || !herd->kind->is_still ||
                                               herd_radius(herd) > 0);
        for (int i = 0; !has_bit(graph->packing.plan.extras, h) && i < herd->count; i++)
            for (int c = 0; c < agent_cell_count(herd, i); c++)
                add_landmark(graph, agent_cell(herd, i, c));
    }
}

/* Plays one beat in the real simulation. A rule's error is left for the whole search to report. */
static enum outcome play_beat(struct touch_graph *graph, struct stop stop, enum move move)
{
    struct world *world = graph->world;
    load(graph, stop);
    graph->ledger->work += BEAT_WORK;
    if (game_play(world, move) && play_until(world, world->tick + world->beat, false))
        return game_outcome(world);
    graph->unsuited = true;
    return CAUGHT;
}

static bool can_wait(struct touch_graph *graph, struct stop stop)
{
    if (play_beat(graph, stop, MOVE_WAIT) != PLAYING)
        return false;
    const struct stop after = stop_of_world(graph);
    return after.layout == stop.layout && cell_equal(after.cell, stop.cell);
}

static void try_step(struct touch_graph *graph, int index, enum move move)
{
    const struct stop stop = graph->stops[index];
    const enum outcome outcome = play_beat(graph, stop, move);
    const int tick = stop.tick + graph->world->tick - graph->packing.start->tick;
    if (outcome == PLAYING)
        reach(graph, stop_of_world(graph), tick, index, move);
    if (outcome == WON && (graph->clear == NO_TICK || tick < graph->clear))
        graph->clear = tick;
    graph->stops[index].can_win |= outcome == WON;
}

/* Walks pass over the extras, so each is touched here, to learn that it can be and what it uses. */
static void probe_extras(struct touch_graph *graph, struct stop stop)
{
    const struct world *start = graph->packing.start;
    load(graph, stop);
    for (int h = 0; h < start->herd_count; h++) {
        const struct herd *herd = &start->herds[h];
        for (int i = 0; has_bit(graph->packing.plan.extras, h) && i < herd->count; i++) {
            for (int c = 0; c < agent_cell_count(herd, i); c++) {
                const struct cell cell = agent_cell(herd, i, c);
                if (flood_length(&graph->routes, &graph->floor, cell) == NO_ROUTE ||
                    (*pair_map_at(&graph->probed, stop.layout, map_index(&graph->floor, cell)))++ >
                        0)
                    continue;
                graph->ledger->work += PUT_WORK;
                graph->unsuited |= !game_put(graph->world, cell);
            }
        }
    }
}

static void walk_to_landmarks(struct touch_graph *graph, int index)
{
    const struct stop stop = graph->stops[index];
    graph->unsuited |= !flood_from(&graph->routes, &graph->floor, stop.cell, ANY_LENGTH);
    graph->ledger->work += (int64_t)FLOODED_CELL_WORK * graph->routes.count;
    for (int i = 0; i < graph->landmarks.count; i++) {
        for (enum direction way = EAST; way < NO_DIRECTION; way++) {
            const struct cell beside =
                cell_step(map_cell(&graph->floor, (int)graph->landmarks.items[i]), way);
            const int steps = flood_length(&graph->routes, &graph->floor, beside);
            if (steps > 0)
                reach(graph, (struct stop){stop.layout, .cell = beside},
                      stop.tick + steps * graph->world->beat, index, WALK);
        }
    }
    probe_extras(graph, stop);
}

/* From a stop that was walked to, the walks are no shorter than from where that one began. */
static void expand(struct touch_graph *graph, int index)
{
    const struct stop stop = graph->stops[index];
    graph->stops[index].expanded = true;
    find_landmarks(graph, stop);
    const bool on_landmark = !map_open(&graph->floor, stop.cell);
    if (stop.move != WALK && !can_wait(graph, stop))
        graph->unsuited = true;
    if (stop.move != WALK && !on_landmark)
        walk_to_landmarks(graph, index);
    for (enum direction way = EAST; way < NO_DIRECTION; way++) {
        const struct cell next = cell_step(stop.cell, way);
        if (map_open(&graph->world->map, next) && (on_landmark || !map_open(&graph->floor, next)))
            try_step(graph, index, (enum move)way);
    }
    note_touches(graph->touched, graph->packing.start, &graph->touches);
}

/* A walk must mean the same at any time and facing, and be unable to win by itself. */
static bool suits(const struct touch_graph *graph)
{
    const struct world *start = graph->packing.start;
    return !graph->unsuited && !(graph->packing.plan.flags & (SHARED_IS_TIMED | READS_FACING)) &&
           (start->map.goal_count > 0 ||
            !(graph->ledger->usage[start->herd_count].uses & USES_PLAYER));
}

static size_t bytes_used(const struct touch_graph *graph)
{
    return packing_bytes(&graph->packing) + sizeof *graph->stops * graph->capacity +
           pair_map_bytes(&graph->numbers) + pair_map_bytes(&graph->probed) +
           sizeof *graph->links.items * graph->links.capacity;
}

/* In order of time. Returns whether every stop was met. */
static bool visit_all(struct touch_graph *graph, const struct outwit_options *options)
{
    struct words batch = {0};
    bool ok = true;
    reach(graph, stop_of_world(graph), graph->packing.start->tick, NO_STOP, MOVE_WAIT);
    while (ok && graph->open.count > 0) {
        open_list_take(&graph->open, 1, &batch);
        if (!graph->stops[*batch.items].expanded)
            expand(graph, (int)*batch.items);
        ok = ledger_review(graph->ledger, graph->world) && suits(graph) && !task_abandoned() &&
             graph->ledger->work < most_work_for(options) &&
             bytes_used(graph) < most_bytes_for(options);
    }
    free(batch.items);
    return ok;
}

/* The earliest stop from which there is no way to win, or NO_STOP. Most links lead to later ones.
 */
static int first_doomed(struct touch_graph *graph)
{
    struct stop *stops = graph->stops;
    for (bool spreads = true; spreads;) {
        spreads = false;
        for (int i = graph->links.count; i > 0; i -= 2) {
            struct stop *from = &stops[graph->links.items[i - 2]];
            if (!from->can_win && stops[graph->links.items[i - 1]].can_win)
                spreads = from->can_win = true;
        }
    }
    int first = NO_STOP;
    for (int i = 0; i < graph->count; i++)
        if (!stops[i].can_win && (first == NO_STOP || stops[i].tick < stops[first].tick))
            first = i;
    return first;
}

/* A state for each beat of the fastest way to a stop. Only the last cannot be won from. */
static void list_way(struct touch_graph *graph, int last, struct quiet_game *quiet)
{
    static const int reverse[] = {MOVE_WEST, MOVE_NORTH, MOVE_EAST, MOVE_SOUTH};
    const struct world *start = graph->packing.start;
    int state = (graph->stops[last].tick - start->tick) / start->beat;
    quiet->count = state + 1;
    quiet->states = allocate(quiet->count, sizeof *quiet->states);
    for (int index = last; index != NO_STOP; index = graph->stops[index].parent) {
        const struct stop stop = graph->stops[index];
        const bool walked = stop.move == WALK;
        const struct cell from = walked ? graph->stops[stop.parent].cell : stop.cell;
        if (walked) {
            find_landmarks(graph, stop);
            flood_from(&graph->routes, &graph->floor, from, ANY_LENGTH);
        }
        struct cell cell = stop.cell;
        do {
            const enum direction back =
                walked ? flood_downhill(&graph->routes, &graph->floor, cell) : NO_DIRECTION;
            quiet->states[state] = (struct quiet_state){cell,
                                                        state - 1,
                                                        walked ? reverse[back] : stop.move,
                                                        start->tick + state * start->beat,
                                                        index == last ? NO_TICK : 0,
                                                        .lives_on = true};
            state--;
            cell = walked ? cell_step(cell, back) : from;
        } while (!cell_equal(cell, from));
    }
}

static void sum_up(struct touch_graph *graph, struct quiet_game *quiet)
{

    quiet->end = END_PROOF;
    quiet->clear = graph->clear;
    quiet_game_list_touched(quiet, graph->touched, graph->packing.start);
    const int doomed = first_doomed(graph);
    if (doomed != NO_STOP)
        list_way(graph, doomed, quiet);
}

static void explore_by_plan(struct ledger *ledger, const struct outwit_options *options,
                            struct quiet_game *quiet)
{
    const struct world *start = ledger->start;
    struct touch_graph graph = {ledger,
                                {start, .plan = ledger->plan},
                                world_clone(start),
                                .touched = allocate(start->populations->next_id, sizeof(bool)),
                                .clear = NO_TICK};
    graph.world->touched = &graph.touches;
    map_copy(&graph.floor, &start->map);
    if (visit_all(&graph, options) && graph.clear != NO_TICK)
        sum_up(&graph, quiet);
    packing_free(&graph.packing);
    world_destroy(graph.world);
    free(graph.words.items);
    free(graph.touches.id);
    free(graph.touched);
    free(graph.stops);
    pair_map_free(&graph.numbers);
    pair_map_free(&graph.probed);
    free(graph.links.items);
    open_list_free(&graph.open);
    map_free(&graph.floor);
    free(graph.landmarks.items);
    flood_free(&graph.routes);
}

struct quiet_game touch_graph_explore(const struct world *world,
                                      const struct outwit_options *options)
{
    const struct game *game = demo_game(world->demo);
    struct quiet_game quiet = {END_ABANDONED, .clear = NO_TICK};
    if (game_has_leaps(game) || game->has_each_tick || game->eight_ways ||
        !map_open(&world->map, world->target))
        return quiet;
    struct world *start = quiet_world_from(world);
    struct ledger ledger = {.shares_all = true, .status = PLAN_CHANGED};
    const bool plays =
        play_until(start, game_next_beat(start), false) && game_outcome(start) == PLAYING;
    while (plays && ledger.status == PLAN_CHANGED) {
        ledger_begin(&ledger, start);
        explore_by_plan(&ledger, options, &quiet);
    }
    quiet.effort = ledger_effort(&ledger);
    world_destroy(start);
    return quiet;
}
