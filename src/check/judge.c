#include "check/judge.h"

#include "check/touch_graph.h"
#include "check/trial.h"
#include "sim/placement.h"

static bool has_enemies(const struct level_trial *trial)
{
    return world_agent_count(trial->world) > world_agent_count(trial->quiet);
}

static void find_skippable(struct level_trial *trial, struct agent agent)
{
    struct outwit_options options = trial->options->search;
    options.any = options.has_untouchable = true;
    options.untouchable = agent.herd->id[agent.index];
    const struct text name = describe_agent(trial, agent);
    const struct cell cell = herd_cell(agent.herd, agent.index);
    struct outwit_result result =
        trial_search(trial, trial->world, &options, text_of("%s can be skipped", name.chars).chars);
    if (outwit_has_way(&result))
        trial_add(trial, FINDING_SKIPPABLE, &cell,
                  text_of("the level can be won without touching %s", name.chars),
                  evidence_of(trial, &result.solution, result.ticks, false));
    outwit_result_free(&result);
}

static void judge_agents(struct level_trial *trial, const struct quiet_game *quiet, bool has_way)
{
    const struct world *world = trial->world;
    for (const struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++) {
        for (int i = 0; i < herd->count && !trial->failed; i++) {
            const struct cell cell = herd_cell(herd, i);
            if (herd->kind->is_needed && has_way)
                find_skippable(trial, (struct agent){herd, i});
            if (herd->kind->is_thing && herd->kind->has_touch && quiet->end == END_PROOF &&
                find_id(quiet->touched, quiet->touched_count, herd->id[i]) == NO_AGENT)
                trial_add(trial, FINDING_UNREACHABLE, &cell,
                          text_of("no play touches %s",
                                  describe_agent(trial, (struct agent){herd, i}).chars),
                          evidence_of(trial, NULL, 0, true));
        }
    }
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
            trial_search(trial, trial->world, &options, last ? "the level can be won" : NULL);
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
    if (!has_enemies(trial))
        return;
    if (best->clear != NO_TICK && best->ticks <= best->clear)
        trial_add(trial, FINDING_CLEAR, NULL, text_of("the enemies do not delay the fastest way"),
                  evidence_of(trial, &best->solution, best->ticks, false));
    else if (!settles_clear(trial, best))
        trial_add_unsettled(trial, best->end, "the enemies delay the fastest way",
                            &best->swamped_by);
}

static void find_hideout(struct level_trial *trial)
{
    enum { LINGERING_TICKS = 5 * TICKS_PER_SECOND }; /* that its scene goes on for */
    struct outwit_options options = trial->options->search;
    options.hide = options.any = true;
    struct outwit_result result = trial_search(trial, trial->world, &options, "there is a hideout");
    const struct solution *way = &result.solution;
    const struct cell cell = way->count > 0 ? way->moves[way->count - 1].to : trial->world->target;
    if (outwit_has_way(&result))
        trial_add(trial, FINDING_HIDEOUT, &cell,
                  text_of("the player can stand at %s %s", describe_cell(trial, cell).chars,
                          result.safe_until == NO_TICK ? "for ever" : "for at least a minute"),
                  evidence_of(trial, way, result.ticks + LINGERING_TICKS, false));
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
        judgement->way = evidence_of(trial, &best->solution, best->ticks, false);
    }
}

/* Outside a game, the agents that the level does not mark are placed by the seed. */
static bool starts_at_random(const struct level_trial *trial)
{
    return !demo_game(trial->setup.demo) && world_agent_count(trial->world) > 0 &&
           trial->setup.map.start_count == 0;
}

/* More effort is no cure for a game whose states never repeat, so that cause comes first. */
static void add_quiet_unsettled(struct level_trial *trial, const struct quiet_game *quiet)
{
    const struct text timed = {
        "its things use the tick or dice, so no state repeats; count in a field that starts over"};
    trial_add_unsettled(trial, quiet->end, "there is a softlock, or a thing out of reach,",
                        quiet->uses & (USES_TICK | USES_DICE) ? &timed : &quiet->swamped_by);
}

static struct quiet_game explore_quiet(const struct level_trial *trial)
{
    const struct quiet_game quick = touch_graph_explore(trial->quiet, &trial->options->search);
    if (quick.end == END_PROOF)
        return quick;
    trial->judgement->effort += quick.effort;
    return quiet_game_explore(trial->quiet, &trial->options->search);
}

static void ask_questions(struct level_trial *trial, bool first)
{
    find_misplaced(trial);
    /* With no game there are no things, so the quiet game is needed only to explain a defeat. */
    const bool is_game = demo_game(trial->setup.demo);
    struct quiet_game quiet = {.end = END_ABANDONED};
    if (is_game)
        quiet = explore_quiet(trial);
    struct outwit_result best = find_best(trial, &quiet);
    keep_if_worst(trial, &best, first);
    trial->judgement->by_chance =
        trial->options->seeds == 1 && (best.uses & USES_DICE || starts_at_random(trial));
    if (outwit_has_way(&best) && best.solution.count == 0 && best.ticks <= 1)
        trial_add(trial, FINDING_MISPLACED, &trial->world->target,
                  text_of("the player at %s wins at once, with no move",
                          describe_cell(trial, trial->world->target).chars),
                  evidence_of(trial, NULL, 0, false));
    if (best.verdict == VERDICT_NONE && !is_game)
        quiet = quiet_game_explore(trial->quiet, &trial->options->search);
    if (best.verdict == VERDICT_NONE)
        explain_unwinnable(trial, &quiet);
    trial->judgement->effort += quiet.effort;
    if (quiet.end == END_FAILURE && has_enemies(trial) && !trial->failed)
        trial_add_unsettled(trial, END_FAILURE, "there is a softlock", &quiet.failure);
    else if (quiet.end == END_FAILURE)
        trial_fail(trial, &quiet.failure);
    else if (quiet.end == END_PROOF && quiet.clear != NO_TICK)
        find_softlock(trial, &quiet);
    else if (quiet.end != END_PROOF && is_game && !trial->failed)
        add_quiet_unsettled(trial, &quiet);
    judge_agents(trial, &quiet, outwit_has_way(&best));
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
        trial.earlier_findings = judgement->count;
        struct world *world = trial_open_world(&trial, false),
                     *quiet = trial_open_world(&trial, true);
        trial.world = world;
        trial.quiet = quiet;
        if (world && quiet)
            ask_questions(&trial, i == 0);
        world_destroy(world);
        world_destroy(quiet);
    }
    habitat_free(&trial.habitat);
}

void judge_unreadable(struct judgement *judgement, const struct check_options *options,
                      const char *cause)
{
    trial_add(&(struct level_trial){judgement, .options = options}, FINDING_UNREADABLE, NULL,
              text_of("%s", cause), (struct evidence){0});
}
