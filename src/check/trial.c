#include "check/trial.h"

#include "base/memory.h"
#include "sim/placement.h"
#include "sim/spawn.h"

#include <inttypes.h>

struct evidence evidence_of(const struct level_trial *trial, const struct solution *way, int ticks,
                            bool quiet)
{
    struct evidence evidence = {.ticks = ticks, .seed = trial->setup.seed, .quiet = quiet};
    for (int i = 0; way && i < way->inputs.count; i++)
        inputs_add(&evidence.inputs, way->inputs.items[i]);
    return evidence;
}

void trial_add(struct level_trial *trial, enum finding_type type, const struct cell *cell,
               struct text text, struct evidence evidence)
{
    struct judgement *judgement = trial->judgement;
    const struct finding finding = {type, trial->options->severity[type] == FAILS, cell != NULL,
                                    cell ? *cell : (struct cell){0, 0}, .evidence = evidence};
    for (int i = 0; i < trial->earlier_findings; i++) {
        if (judgement->findings[i].type == type &&
            cell_equal(judgement->findings[i].cell, finding.cell)) {
            inputs_free(&evidence.inputs);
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

void trial_add_unsettled(struct level_trial *trial, enum search_end end, const char *question,
                         const struct text *blame)
{
    const struct outwit_options *limits = &trial->options->search;
    struct text text = text_of("whether %s is not known: ", question);
    if (end == END_MEMORY)
        text_add(&text, "the search filled --memory %d", limits->memory_mib);
    else if (end == END_FAILURE)
        text_add(&text, "the rule fails when the enemies are left out");
    else if (end == END_HORIZON)
        text_add(&text, "dice or the tick make the search endless");
    else
        text_add(&text, "the search used up --effort %g", limits->effort);
    if (blame->chars[0])
        text_add(&text, "; %s", blame->chars);
    trial_add(trial, FINDING_UNSETTLED, NULL, text, evidence_of(trial, NULL, 0, false));
}

void trial_fail(struct level_trial *trial, const struct text *cause)
{
    if (!trial->failed && cause->chars[0])
        trial_add(trial, FINDING_UNREADABLE, NULL, *cause, evidence_of(trial, NULL, 0, false));
    trial->failed = true;
}

struct outwit_result trial_search(struct level_trial *trial, const struct world *world,
                                  const struct outwit_options *options, const char *question)
{
    const struct outwit_result result = outwit(world, options);
    trial->judgement->effort += result.effort;
    if (result.end == END_FAILURE)
        trial_fail(trial, &result.failure);
    else if (result.verdict == VERDICT_UNSETTLED && question)
        trial_add_unsettled(trial, result.end, question, &result.swamped_by);
    return result;
}

struct world *trial_open_world(struct level_trial *trial, bool quiet)
{
    const struct evidence evidence = evidence_of(trial, NULL, 0, quiet);
    struct setup setup = evidence_setup(&evidence, &trial->setup);
    struct resolved_setup resolved;
    struct text error = {0};
    struct world *world = setup_resolve(&setup, &trial->habitat, &resolved, &error)
                              ? world_create(&resolved, &error)
                              : NULL;
    if (!world)
        trial_fail(trial, &error);
    return world;
}

void trial_replay(struct level_trial *trial, struct replay *replay, int tick)
{
    while (!trial->failed && replay->world->tick < tick && game_outcome(replay->world) == PLAYING)
        if (!replay_step(replay))
            trial_fail(trial, &replay->world->failure.cause);
}

struct text describe_cell(const struct level_trial *trial, struct cell cell)
{
    return text_of("%d,%d", cell.x + trial->judgement->corner.x,
                   cell.y + trial->judgement->corner.y);
}

struct text describe_agent(const struct level_trial *trial, struct agent agent)
{
    const struct level_object *object = agent_object(agent.herd, agent.index);
    return object ? object_describe(&trial->setup.map, agent.herd->kind, object)
                  : agent_name(agent);
}
