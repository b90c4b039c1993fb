/* One level being judged with one seed, and what all the questions about it share. */
#ifndef SCURRY_CHECK_TRIAL_H
#define SCURRY_CHECK_TRIAL_H

#include "check/findings.h"
#include "search/quiet.h"

struct level_trial {
    struct judgement *judgement;
    const struct check_options *options;
    struct setup setup;
    struct habitat habitat;
    const struct world *world, *quiet; /* both stay at the start */
    int earlier_findings;              /* how many the seeds before this one gave */
    bool failed;                       /* the rule has, or the task was abandoned */
};

/* The way may be NULL, for a player who waits. */
struct evidence evidence_of(const struct level_trial *trial, const struct solution *way, int ticks,
                            bool quiet);

/* It takes the evidence over. The cell may be NULL. What an earlier seed has found is left out. */
void trial_add(struct level_trial *trial, enum finding_type type, const struct cell *cell,
               struct text text, struct evidence evidence);

/* The question reads on from "whether". The blame may be empty. */
void trial_add_unsettled(struct level_trial *trial, enum search_end end, const char *question,
                         const struct text *blame);

/* The first error of the rule is a finding. The cause is empty if the task was abandoned. */
void trial_fail(struct level_trial *trial, const struct text *cause);

/* A search whose failure is a finding, as is its want of an answer unless the question is NULL. */
struct outwit_result trial_search(struct level_trial *trial, const struct world *world,
                                  const struct outwit_options *options, const char *question);

/* A world at the start, for the caller to destroy; or NULL, if the rule has failed. */
struct world *trial_open_world(struct level_trial *trial, bool quiet);

/* Plays on to a tick, or until the game is over. */
void trial_replay(struct level_trial *trial, struct replay *replay, int tick);

/* Both are in the terms of the level's editor. */
struct text describe_cell(const struct level_trial *trial, struct cell cell);
struct text describe_agent(const struct level_trial *trial, struct agent agent);

/* The questions that each have a file of their own. */
void find_misplaced(struct level_trial *trial);
void find_stalled(struct level_trial *trial);
void find_softlock(struct level_trial *trial, const struct quiet_game *quiet);
void explain_unwinnable(struct level_trial *trial, const struct quiet_game *quiet);

#endif
