/* The searches of --play: the way from here, and the best time to compare the player's with. */
#include "base/task.h"
#include "live/actions.h"
#include "live/puzzles.h"
#include "search/outwit.h"
#include "sim/spawn.h"
#include "sim/state.h"

/* A level that cannot be won is one to hide in. */
static bool is_for_hiding(const struct world *world)
{
    return !game_can_be_won(world->demo, &world->map);
}

/* The job's state is the result. It takes the world over, which is NULL if that could not be made.
 */
static void search(struct job *job, struct world *start, bool any)
{
    const struct outwit_options options = {start && is_for_hiding(start), .effort = USUAL_EFFORT,
                                           .memory_mib = HISTORY_MIB, .any = any};
    *(struct outwit_result *)job->state =
        start ? outwit(start, &options) : (struct outwit_result){.end = END_ABANDONED};
    world_destroy(start);
}

static void search_from_start(struct job *job)
{
    search(job, world_create(&job->slot->history->resolved, &job->message), false);
}

static void announce_win(struct workbench *bench, const struct slot *slot, int ticks,
                         const char *comparison)
{
    const struct map *map = &slot->history->world->map;
    const bool has_next = map->bundled && (bench->touring || puzzle_after(slot->demo, map->name));
    workbench_say(bench, "You got there in %s%s. %sr tries again.",
                  describe_time(slot->demo, ticks).chars, comparison,
                  has_next ? "m is the next puzzle, and " : "");
}

static void tell_score(struct workbench *bench, const struct job *job)
{
    struct outwit_result *best = job->state;
    if (best->verdict == VERDICT_FASTEST && best->ticks == job->ticks)
        announce_win(bench, job->slot, job->ticks, ", the best possible");
    else if (best->end != END_ABANDONED && outwit_has_way(best) && best->ticks < job->ticks)
        announce_win(bench, job->slot, job->ticks,
                     text_of("; the best %s is %s",
                             best->verdict == VERDICT_FASTEST ? "possible" : "known",
                             describe_time(job->slot->demo, best->ticks).chars)
                         .chars);
    outwit_result_free(best);
}

void best_way_score(struct workbench *bench, struct slot *slot)
{
    static const struct job_type score_job = {
        "finding the best time",   AFTER_SEEK, .optional = true,
        .work = search_from_start, tell_score, sizeof(struct outwit_result)};
    const int ticks = slot->history->world->tick;
    announce_win(bench, slot, ticks, "");
    queue_add(&bench->queue, (struct job){&score_job, slot, .ticks = ticks});
}

static bool is_playing(struct workbench *bench, struct job *job)
{
    (void)job;
    if (bench->given.playing)
        workbench_pause(bench, true);
    else
        workbench_say(bench, "That is for a game. Start with: scurry --play");
    return bench->given.playing;
}

static void search_from_here(struct job *job)
{
    const struct history *history = job->slot->history;
    struct world *start = world_clone(history->world);
    /* A player who has had this beat's move must let a tick pass. */
    if (has_moved_this_tick(history) && !game_is_over(start) && !world_step(start, NULL)) {
        job->message = start->failure.cause;
        world_destroy(start);
        start = NULL;
    }
    search(job, start, job->type == &best_way_job);
}

static struct text advice_on(const struct job *job, const struct outwit_result *result)
{
    const struct history *history = job->slot->history;
    const bool hiding = is_for_hiding(history->world),
               has_past = history->world->tick > 0 || has_moved_this_tick(history);
    if (outwit_has_way(result) && result->solution.count == 0 &&
        result->ticks == history->world->tick)
        return text_of(hiding ? "You are safe where you stand." : "You are there.");
    if (outwit_has_way(result))
        return text_of("%s way %s in %s (o waits). Space plays it; . and , step.",
                       result->verdict == VERDICT_FASTEST ? "The best" : "This",
                       hiding ? "hides you" : "gets there",
                       describe_time(job->slot->demo, result->ticks).chars);
    if (result->verdict == VERDICT_NONE)
        return text_of("There is no way from here.%s",
                       has_past ? " , takes back a beat, and < a second." : "");
    if (result->end != END_FAILURE && result->end != END_ABANDONED)
        return text_of("There are too many ways to search here; 'scurry outwit' can look further.");
    return result->end == END_FAILURE ? result->failure : job->message;
}

static void show_way(struct workbench *bench, const struct job *job)
{
    const struct history *history = job->slot->history;
    struct outwit_result *result = job->state;
    struct play *play = &bench->play;
    /* An optional search that was cut short leaves the first way, which may be in use by now. */
    if (job->type->optional && (task_abandoned() || !outwit_has_way(result))) {
        outwit_result_free(result);
        return;
    }
    workbench_say(bench, "%s", advice_on(job, result).chars);
    solution_free(&play->best);
    play->best = result->solution;
    play->best_from = history->world->tick + has_moved_this_tick(history);
    play->guided = play->step_count == 0;
}

static void show_first_way(struct workbench *bench, const struct job *job)
{
    static const struct job_type faster_job = {
        "finding a faster way",   AFTER_SEEK, .optional = true,
        .work = search_from_here, show_way,   sizeof(struct outwit_result)};
    show_way(bench, job);
    if (((struct outwit_result *)job->state)->verdict == VERDICT_FOUND && bench->queue.count == 0)
        queue_add(&bench->queue, (struct job){&faster_job, .slot = job->slot});
}

const struct job_type best_way_job = {
    "finding a way",  AFTER_SEEK,     .replaceable = true,         .prepare = is_playing,
    search_from_here, show_first_way, sizeof(struct outwit_result)};

void best_way_refresh(struct workbench *bench)
{
    if (bench->play.best.count == 0)
        return;
    solution_free(&bench->play.best);
    workbench_request(bench, (struct job){.type = &best_way_job});
}
