#include "check/findings.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "search/quiet.h"
#include "sim/placement.h"
#include "sim/spawn.h"
#include "sim/tick.h"

#include <inttypes.h>
#include <string.h>

const struct finding_row finding_rows[FINDING_TYPES] = {
    {"unreadable", FAILS, "Cannot be judged"},
    {"misplaced", FAILS, "Something is in a wall"},
    {"unwinnable", FAILS, "Cannot be won"},
    {"unsettled", FAILS, "A question is still open"},
    {"softlock", FAILS, "The player can get stuck for good"},
    {"skippable", FAILS, "Something needed can be skipped"},
    {"stalled", FAILS, "A patrol stands still"},
    {"unreachable", NOTED, "Something is out of reach"},
    {"clear", NOTED, "A clear run"},
    {"hideout", NOT_SOUGHT, "There is a safe spot"},
};

enum { STALL_TICKS = 30 * TICKS_PER_SECOND, WATCHED_TICKS = 5 * STALL_TICKS };
enum { LINGERING_TICKS = 5 * TICKS_PER_SECOND }; /* in a hideout */

/* One level with one seed. */
struct level_trial {
    struct judgement *judgement;
    const struct check_options *options;
    struct setup setup;
    struct habitat habitat;
    const struct world *world, *quiet; /* both stay at the start */
    int first;                         /* of the findings, those before it are of other seeds */
    bool failed;                       /* the rule has */
};

struct setup showing_run_setup(const struct showing_run *run, const struct setup *setup)
{
    struct setup shown = *setup;
    shown.seed = run->seed;
    shown.settings.value[TARGET_SPEED] = 0;
    if (run->quiet)
        settings_set_count(&shown.settings, shown.demo, 0);
    return shown;
}

struct text describe_time(const struct demo *demo, int ticks)
{
    return demo_game(demo) && demo_game(demo)->by_turns
               ? text_of("%d turn%s", ticks, plural(ticks))
               : text_of("%.2f s", (double)ticks / TICKS_PER_SECOND);
}

struct text describe_slack(const struct demo *demo, const struct judgement *judgement)
{
    const struct spare spare = judgement->spare;
    return spare.ticks == NO_TICK ? text_of("plenty")
           : spare.ticks == 0     ? text_of(spare.at_least ? "an unknown time" : "no time")
                                  : text_of("%s%s", spare.at_least ? "at least " : "",
                                            describe_time(demo, spare.ticks).chars);
}

struct text describe_win(const struct demo *demo, const struct judgement *judgement)
{
    return text_of("won in %s%s, with %s to spare", describe_time(demo, judgement->way.ticks).chars,
                   judgement->is_fastest ? "" : " or less", describe_slack(demo, judgement).chars);
}

static struct text place_of(const struct level_trial *trial, struct cell cell)
{
    return text_of("%d,%d", cell.x + trial->judgement->corner.x,
                   cell.y + trial->judgement->corner.y);
}

/* The way may be NULL, for a player who waits. */
static struct showing_run run_of(const struct level_trial *trial, const struct solution *way,
                                 int ticks, bool quiet)
{
    struct showing_run run = {.ticks = ticks, .seed = trial->setup.seed, .quiet = quiet};
    for (int i = 0; way && i < way->inputs.count; i++)
        inputs_add(&run.inputs, way->inputs.items[i]);
    return run;
}

/* It takes the run over. The cell may be NULL. What an earlier seed has found is left out. */
static void add(struct level_trial *trial, enum finding_type type, const struct cell *cell,
                struct text text, struct showing_run run)
{
    struct judgement *judgement = trial->judgement;
    const struct finding finding = {type, trial->options->severity[type] == FAILS, cell != NULL,
                                    cell ? *cell : (struct cell){0, 0}, .run = run};
    for (int i = 0; i < trial->first; i++) {
        if (judgement->findings[i].type == type &&
            cell_equal(judgement->findings[i].cell, finding.cell)) {
            inputs_free(&run.inputs);
            return;
        }
    }
    if (trial->options->seeds > 1 && trial->world)
        text_add(&text, " (seed %" PRIu64 ")", trial->setup.seed);
    judgement->findings =
        grow(judgement->findings, &judgement->capacity, judgement->count + 1, sizeof finding);
    judgement->findings[judgement->count] = finding;
    judgement->findings[judgement->count++].text = string_copy(text.chars);
    judgement->fails |= finding.fails;
}

void judge_unreadable(struct judgement *judgement, const struct check_options *options,
                      const char *cause)
{
    add(&(struct level_trial){judgement, .options = options}, FINDING_UNREADABLE, NULL,
        text_of("%s", cause), (struct showing_run){0});
}

static void add_failure(struct level_trial *trial, const struct text *cause)
{
    if (!trial->failed && cause->chars[0])
        add(trial, FINDING_UNREADABLE, NULL, *cause, run_of(trial, NULL, 0, false));
    trial->failed = true;
}

static void add_unsettled(struct level_trial *trial, enum search_end end, const char *question,
                          const struct text *blame)
{
    const struct outwit_options *limits = &trial->options->search;
    struct text text = text_of("whether %s is not known: ", question);
    if (end == END_MEMORY)
        text_add(&text, "the search filled --memory %d", limits->memory_mib);
    else if (end == END_HORIZON)
        text_add(&text, "dice or the tick make the search endless");
    else
        text_add(&text, "the search used up --effort %g", limits->effort);
    if (blame->chars[0])
        text_add(&text, "; %s", blame->chars);
    add(trial, FINDING_UNSETTLED, NULL, text, run_of(trial, NULL, 0, false));
}

/* A search whose failure or want of an answer is itself a finding. */
static struct outwit_result ask(struct level_trial *trial, const struct world *world,
                                const struct outwit_options *options, const char *question)
{
    const struct outwit_result result = outwit(world, options);
    trial->judgement->effort += result.effort;
    if (result.end == END_FAILURE)
        add_failure(trial, &result.failure);
    else if (result.verdict == VERDICT_UNSETTLED && question)
        add_unsettled(trial, result.end, question, &result.swamped_by);
    return result;
}

/* A world at the start, for the caller to destroy; or NULL, if the rule has failed. */
static struct world *open_world(struct level_trial *trial, bool quiet)
{
    const struct showing_run run = run_of(trial, NULL, 0, quiet);
    struct setup setup = showing_run_setup(&run, &trial->setup);
    struct resolved_setup resolved;
    struct text error = {0};
    struct world *world = setup_resolve(&setup, &trial->habitat, &resolved, &error)
                              ? world_create(&resolved, &error)
                              : NULL;
    if (!world)
        add_failure(trial, &error);
    return world;
}

/* Plays on to a tick, or until the game is over. */
static void replay_until(struct level_trial *trial, struct replay *replay, int tick)
{
    while (!trial->failed && replay->world->tick < tick && game_outcome(replay->world) == PLAYING)
        if (!replay_step(replay))
            add_failure(trial, &replay->world->failure.cause);
}

/* The agent that has an id, as it was at the start. */
static struct agent agent_with_id(const struct world *world, uint32_t id)
{
    struct agent agent = {0};
    for (int h = 0; !agent.herd && h < world->herd_count; h++)
        agent = world_find(world, world->herds[h].kind, id);
    return agent;
}

static struct text describe_agent(const struct level_trial *trial, struct agent agent)
{
    const struct level_object *object = agent_object(agent.herd, agent.index);
    return object ? object_describe(&trial->setup.map, agent.herd->kind, object)
                  : text_of("%s %u", agent.herd->kind->name, agent.herd->id[agent.index]);
}

static void add_in_wall(struct level_trial *trial, struct cell cell, const char *what)
{
    add(trial, FINDING_MISPLACED, &cell, text_of("%s is in a wall", what),
        run_of(trial, NULL, 0, false));
}

/* A goal that is drawn over several cells is in a wall only if all of them are. */
static void find_buried_goals(struct level_trial *trial)
{
    const struct map *map = &trial->setup.map;
    struct map goals;
    struct flood patches = {0};
    map_init(&goals, map->width, map->height);
    memset(goals.wall, 1, map_area(map));
    for (int i = 0; i < map->goal_count; i++)
        goals.wall[map_index(map, map->goals[i])] = 0;
    flood_clear(&patches, &goals);
    for (int i = 0; i < map->goal_count; i++) {
        const struct cell goal = map->goals[i];
        int cell = patches.count;
        flood_add(&patches, &goals, goal, ANY_LENGTH);
        bool buried = cell < patches.count;
        for (; cell < patches.count; cell++)
            buried &= !map_open(map, cell_widen(patches.order[cell]));
        if (buried)
            add_in_wall(trial, goal, text_of("the goal at %s", place_of(trial, goal).chars).chars);
    }
    flood_free(&patches);
    map_free(&goals);
}

static void find_misplaced(struct level_trial *trial)
{
    const struct world *world = trial->world;
    const struct map *map = &trial->setup.map;
    if (!map_open(map, map->target))
        add_in_wall(trial, map->target,
                    text_of("the player at %s", place_of(trial, map->target).chars).chars);
    find_buried_goals(trial);
    for (int i = 0; i < map_object_count(map); i++) {
        const struct level_object *object = &map->contents->objects[i];
        const int herd = world->placements  ? world->placements[i].herd
                         : object->is_start ? 0
                                            : NO_HERD;
        const struct kind *kind = herd == NO_HERD ? NULL : world->herds[herd].kind;
        bool buried = kind && kind->body != BODY_FLIES && !kind->blocks;
        for (int c = 0; buried && kind->is_thing && c < object->cell_count; c++)
            buried = !map_open(map, object->cells[c]);
        if (buried && !map_open(map, position_cell(object->at)))
            add_in_wall(trial, position_cell(object->at),
                        object_describe(&trial->setup.map, kind, object).chars);
    }
}

/* The enemies are to blame. The way that would win without them shows where. */
static void explain_catch(struct level_trial *trial, const struct outwit_result *direct,
                          struct text text)
{
    struct world *world = open_world(trial, false);
    if (!world)
        return;
    struct replay replay = replay_begin(world, &direct->solution.inputs);
    replay_until(trial, &replay, direct->ticks);
    struct catch catch = game_catch(world);
    const struct agent agent = world_find(trial->world, catch.kind, catch.id);
    if (catch.happened)
        text_add(&text, "; the direct one ends at %s after %s, caught by %s",
                 place_of(trial, world->target).chars,
                 describe_time(world->demo, world->tick).chars,
                 (agent.herd ? describe_agent(trial, agent) : game_describe_catch(&catch)).chars);
    if (agent.herd && *catch.reason)
        text_add(&text, " (%s)", catch.reason);
    add(trial, FINDING_UNWINNABLE, &world->target, text,
        run_of(trial, &direct->solution, world->tick, false));
    world_destroy(world);
}

/* The level itself is to blame. The play that gets nearest to the goal shows where. */
static void explain_barrier(struct level_trial *trial, const struct quiet_game *quiet,
                            struct text text)
{
    const struct map *map = &trial->setup.map;
    if (map->goal_count == 0 || quiet->count == 0) {
        add(trial, FINDING_UNWINNABLE, NULL, text, run_of(trial, NULL, 0, true));
        return;
    }
    struct flood routes = {0};
    flood_from(&routes, map, map->goals[0], ANY_LENGTH);
    int nearest = 0, least = INT32_MAX;
    for (int i = 0; i < quiet->count; i++) {
        const struct cell cell = quiet->states[i].player;
        const int length = flood_length(&routes, map, cell);
        const int distance = map_is_goal(map, cell) ? 0
                             : length == NO_ROUTE   ? ANY_LENGTH + cell_gap(cell, map->goals[0])
                                                    : length;
        nearest = distance < least ? i : nearest;
        least = min_int(distance, least);
    }
    const struct cell cell = quiet->states[nearest].player,
                      next = cell_step(cell, flood_downhill(&routes, map, cell));
    if (least == 0)
        text_add(&text, "; the goal can be reached, but wins() never agrees there");
    else
        text_add(&text, "; the player gets no nearer to the goal than %s",
                 place_of(trial, cell).chars);
    const struct world *world = trial->quiet;
    for (const struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++)
        for (int i = 0; least > 0 && least < ANY_LENGTH && i < herd->count; i++)
            if (agent_covers(herd, i, next))
                text_add(&text, ", beside %s",
                         describe_agent(trial, (struct agent){herd, i}).chars);
    struct solution way = quiet_game_way_to(quiet, world, nearest);
    add(trial, FINDING_UNWINNABLE, &cell, text,
        run_of(trial, &way, quiet->states[nearest].tick, true));
    solution_free(&way);
    flood_free(&routes);
}

static void explain_no_way(struct level_trial *trial, const struct quiet_game *quiet, unsigned uses)
{
    struct outwit_result direct = ask(trial, trial->quiet, &trial->options->search, NULL);
    struct text text =
        text_of(outwit_has_way(&direct)          ? "the enemies stop every way"
                : direct.verdict == VERDICT_NONE ? "there is no way, even with no enemy"
                                                 : "there is no way");
    if (uses & USES_DICE && trial->options->seeds == 1)
        text_add(&text, " with seed %" PRIu64, trial->setup.seed);
    if (outwit_has_way(&direct))
        explain_catch(trial, &direct, text);
    else
        explain_barrier(trial, quiet, text);
    outwit_result_free(&direct);
}

/* Makes the move that leads to a state, and says what it does. *cell becomes that of a thing. */
static struct text describe_step(struct level_trial *trial, struct world *world,
                                 const struct quiet_state *state, struct cell *cell)
{
    double before[MAX_VARIABLES];
    for (int i = 0; i < world->variable_count; i++)
        before[i] = world->variables[i];
    enum move moves[MAX_MOVES];
    game_moves(world->demo, moves);
    const enum move move = moves[state->move];
    struct text text = move == MOVE_WAIT
                           ? text_of("waiting at %s", place_of(trial, world->target).chars)
                           : text_of("the move %s from %s", game_move_name(world->demo, move),
                                     place_of(trial, world->target).chars);
    struct id_list touched = {0};
    world->touched = &touched;
    game_play(world, move);
    if (touched.count == 0)
        play_until(world, state->tick, false);
    world->touched = NULL;
    const struct agent thing =
        touched.count > 0 ? agent_with_id(trial->quiet, *touched.id) : (struct agent){0};
    if (thing.herd) {
        const struct agent now = world_find(world, thing.herd->kind, *touched.id);
        const bool opened = thing.herd->kind->blocks &&
                            (!now.herd || game_field(now.herd, BLOCKS_FIELD)[now.index] == 0);
        text_add(&text, " %s %s",
                 opened     ? "opens"
                 : now.herd ? "touches"
                            : "takes",
                 describe_agent(trial, thing).chars);
        *cell = herd_cell(thing.herd, thing.index);
    } else {
        text_add(&text, " cannot be undone");
    }
    for (int i = 0; i < world->variable_count; i++) {
        const struct variable *variable = &demo_game(world->demo)->variables[i];
        if (world->variables[i] != before[i] && variable->is_boolean)
            text_add(&text, ", and %s turns %s", variable->name, before[i] == 0 ? "true" : "false");
        else if (world->variables[i] != before[i])
            text_add(&text, ", and %s goes from %g to %g", variable->name, before[i],
                     world->variables[i]);
    }
    free(touched.id);
    return text;
}

/* States come in order of time, so the first that is doomed follows one that is not. */
static void find_softlock(struct level_trial *trial, const struct quiet_game *quiet)
{
    int doomed = 0;
    while (doomed < quiet->count &&
           (quiet->states[doomed].ticks_to_win != NO_TICK || !quiet->states[doomed].lives_on))
        doomed++;
    struct world *world = doomed > 0 && doomed < quiet->count ? open_world(trial, true) : NULL;
    if (!world)
        return;
    const struct quiet_state *state = &quiet->states[doomed];
    struct solution before = quiet_game_way_to(quiet, trial->quiet, state->parent),
                    way = quiet_game_way_to(quiet, trial->quiet, doomed);
    struct replay replay = replay_begin(world, &before.inputs);
    replay_until(trial, &replay, quiet->states[state->parent].tick);
    struct cell cell = state->player;
    const struct text step = describe_step(trial, world, state, &cell);
    add(trial, FINDING_SOFTLOCK, &cell, text_of("%s; then the level cannot be won", step.chars),
        run_of(trial, &way, state->tick, true));
    solution_free(&before);
    solution_free(&way);
    world_destroy(world);
}

static void find_skippable(struct level_trial *trial, struct agent agent)
{
    struct outwit_options options = trial->options->search;
    options.any = options.has_untouchable = true;
    options.untouchable = agent.herd->id[agent.index];
    const struct text name = describe_agent(trial, agent);
    const struct cell cell = herd_cell(agent.herd, agent.index);
    struct outwit_result result =
        ask(trial, trial->world, &options, text_of("%s can be skipped", name.chars).chars);
    if (outwit_has_way(&result))
        add(trial, FINDING_SKIPPABLE, &cell,
            text_of("the level can be won without touching %s", name.chars),
            run_of(trial, &result.solution, result.ticks, false));
    outwit_result_free(&result);
}

static void judge_objects(struct level_trial *trial, const struct quiet_game *quiet, bool has_way)
{
    const struct world *world = trial->world;
    for (const struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++) {
        for (int i = 0; i < herd->count && !trial->failed; i++) {
            const struct cell cell = herd_cell(herd, i);
            if (herd->kind->is_needed && has_way)
                find_skippable(trial, (struct agent){herd, i});
            if (herd->kind->is_thing && herd->kind->has_touch && quiet->end == END_PROOF &&
                find_id(quiet->touched, quiet->touched_count, herd->id[i]) == NO_AGENT)
                add(trial, FINDING_UNREACHABLE, &cell,
                    text_of("no play touches %s",
                            describe_agent(trial, (struct agent){herd, i}).chars),
                    run_of(trial, NULL, 0, true));
        }
    }
}

/* An enemy that has a path, and since when it has been in its cell. */
struct patrol {
    struct agent start;
    struct cell cell;
    int since;
};

/* A path that never leaves one cell is a sentry's post. */
static bool leads_anywhere(const struct placement *placement)
{
    for (int i = 1; i < placement->path_count; i++)
        if (floor(placement->path[i].x) != floor(placement->path->x) ||
            floor(placement->path[i].y) != floor(placement->path->y))
            return true;
    return false;
}

/* Returns whether it is still to be watched. */
static bool watch_patrol(struct level_trial *trial, const struct world *world,
                         struct patrol *patrol)
{
    const struct herd *herd = patrol->start.herd;
    const struct agent now = world_find(world, herd->kind, herd->id[patrol->start.index]);
    if (!now.herd)
        return false;
    if (!cell_equal(herd_cell(now.herd, now.index), patrol->cell))
        *patrol = (struct patrol){patrol->start, herd_cell(now.herd, now.index), world->tick};
    if (world->tick - patrol->since < STALL_TICKS)
        return true;
    add(trial, FINDING_STALLED, &patrol->cell,
        text_of("%s has a path, but stays at %s for half a minute, from %s on",
                describe_agent(trial, patrol->start).chars, place_of(trial, patrol->cell).chars,
                describe_time(world->demo, patrol->since).chars),
        run_of(trial, NULL, world->tick, false));
    return false;
}

static void find_stalled(struct level_trial *trial)
{
    const struct world *start = trial->world;
    struct patrol *patrols = allocate(world_agent_count(start), sizeof *patrols);
    int count = 0;
    for (const struct herd *herd = start->herds; herd < start->herds + start->herd_count; herd++)
        for (int i = 0; !herd->kind->is_thing && i < herd->count; i++)
            if (agent_object(herd, i) &&
                leads_anywhere(&start->placements[agent_object_index(herd, i)]))
                patrols[count++] = (struct patrol){{herd, i}, herd_cell(herd, i), 0};
    struct world *world = count > 0 ? open_world(trial, false) : NULL;
    while (world && count > 0 && world->tick < WATCHED_TICKS && !trial->failed) {
        if (!world_step(world, NULL))
            add_failure(trial, &world->failure.cause);
        if (trial->failed || game_outcome(world) != PLAYING)
            break;
        int kept = 0;
        for (int i = 0; i < count; i++)
            if (watch_patrol(trial, world, &patrols[i]))
                patrols[kept++] = patrols[i];
        count = kept;
    }
    world_destroy(world);
    free(patrols);
}

/* Whether enough is known of the delay that the enemies cause. */
static bool settles_clear(const struct level_trial *trial, const struct outwit_result *best)
{
    return trial->options->severity[FINDING_CLEAR] != FAILS || best->end == END_PROOF ||
           (best->clear != NO_TICK && (best->ticks <= best->clear || best->least > best->clear));
}

/* Proving a way the fastest fails no level, so it gets only a share of the effort. */
static struct outwit_result find_best(struct level_trial *trial, const struct quiet_game *quiet)
{
    const double share = 0.2;
    struct outwit_options options = trial->options->search;
    options.wants_spare = true;
    options.effort *= share;
    for (bool last = false;; last = true) {
        struct outwit_result best =
            ask(trial, trial->world, &options, last ? "the level can be won" : NULL);
        best.clear = quiet->end == END_PROOF ? quiet->clear : best.clear;
        if (last || trial->failed || best.verdict == VERDICT_NONE ||
            (outwit_has_way(&best) && settles_clear(trial, &best)))
            return best;
        outwit_result_free(&best);
        options.effort = trial->options->search.effort;
    }
}

static void find_clear(struct level_trial *trial, const struct outwit_result *best)
{
    if (world_agent_count(trial->world) == world_agent_count(trial->quiet))
        return;
    if (best->clear != NO_TICK && best->ticks <= best->clear)
        add(trial, FINDING_CLEAR, NULL, text_of("the enemies do not delay the fastest way"),
            run_of(trial, &best->solution, best->ticks, false));
    else if (!settles_clear(trial, best))
        add_unsettled(trial, best->end, "the enemies delay the fastest way", &best->swamped_by);
}

static void find_hideout(struct level_trial *trial)
{
    struct outwit_options options = trial->options->search;
    options.hide = options.any = true;
    struct outwit_result result = ask(trial, trial->world, &options, "there is a hideout");
    const struct solution *way = &result.solution;
    const struct cell cell = way->count > 0 ? way->moves[way->count - 1].to : trial->world->target;
    if (outwit_has_way(&result))
        add(trial, FINDING_HIDEOUT, &cell,
            text_of("the player can stand at %s %s", place_of(trial, cell).chars,
                    result.safe_until == NO_TICK ? "for ever" : "for at least a minute"),
            run_of(trial, way, result.ticks + LINGERING_TICKS, false));
    outwit_result_free(&result);
}

static void keep_if_worst(struct level_trial *trial, const struct outwit_result *best, bool first)
{
    struct judgement *judgement = trial->judgement;
    judgement->has_way = outwit_has_way(best) && (first || judgement->has_way);
    judgement->is_fastest = best->verdict == VERDICT_FASTEST && (first || judgement->is_fastest);
    if (!judgement->has_way)
        return;
    if (first || (best->spare.ticks != NO_TICK && (judgement->spare.ticks == NO_TICK ||
                                                   best->spare.ticks < judgement->spare.ticks)))
        judgement->spare = best->spare;
    if (first || best->ticks > judgement->way.ticks) {
        inputs_free(&judgement->way.inputs);
        judgement->way = run_of(trial, &best->solution, best->ticks, false);
    }
}

static void ask_questions(struct level_trial *trial, bool first)
{
    find_misplaced(trial);
    /* With no game there are no things, so the quiet game is needed only to explain a defeat. */
    const bool is_game = demo_game(trial->setup.demo);
    struct quiet_game quiet = {.end = END_ABANDONED};
    if (is_game)
        quiet = quiet_game_explore(trial->quiet, &trial->options->search);
    struct outwit_result best = find_best(trial, &quiet);
    keep_if_worst(trial, &best, first);
    if (best.verdict == VERDICT_NONE && !is_game)
        quiet = quiet_game_explore(trial->quiet, &trial->options->search);
    if (best.verdict == VERDICT_NONE)
        explain_no_way(trial, &quiet, best.uses);
    trial->judgement->effort += quiet.effort;
    if (quiet.end == END_FAILURE)
        add_failure(trial, &quiet.failure);
    else if (quiet.end == END_PROOF && quiet.clear != NO_TICK)
        find_softlock(trial, &quiet);
    else if (quiet.end != END_PROOF && is_game && !trial->failed)
        add_unsettled(trial, quiet.end, "there is a softlock, or a thing out of reach,",
                      &quiet.swamped_by);
    judge_objects(trial, &quiet, outwit_has_way(&best));
    quiet_game_free(&quiet);

    find_stalled(trial);
    if (outwit_has_way(&best))
        find_clear(trial, &best);
    if (trial->options->severity[FINDING_HIDEOUT] != NOT_SOUGHT && !trial->failed)
        find_hideout(trial);
    outwit_result_free(&best);
}

void judge_level(struct judgement *judgement, const struct setup *setup,
                 const struct check_options *options)
{
    struct level_trial trial = {judgement, options, .setup = *setup};
    if (setup->map.contents)
        judgement->corner = setup->map.contents->corner;
    trial.failed = !habitat_find(&trial.habitat, &setup->map);
    for (int i = 0; i < options->seeds && !trial.failed; i++) {
        trial.setup.seed = setup->seed + (uint64_t)i;
        trial.first = judgement->count;
        struct world *world = open_world(&trial, false), *quiet = open_world(&trial, true);
        trial.world = world;
        trial.quiet = quiet;
        if (world && quiet)
            ask_questions(&trial, i == 0);
        world_destroy(world);
        world_destroy(quiet);
    }
    habitat_free(&trial.habitat);
}

void judgement_free(struct judgement *judgement)
{
    for (int i = 0; i < judgement->count; i++) {
        free(judgement->findings[i].text);
        inputs_free(&judgement->findings[i].run.inputs);
    }
    free(judgement->findings);
    inputs_free(&judgement->way.inputs);
}
