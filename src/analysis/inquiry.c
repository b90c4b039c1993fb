#include "analysis/inquiry.h"

#include "analysis/runner.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/pool.h"
#include "base/task.h"

#include <string.h>

enum { NO_JOB = -1, OPEN_CELLS_PER_THREAD = 32 };

/* One thread's place in the work. */
struct examiner {
    struct follower *follower;
    struct runner *runner;
    int job, last_row;
    struct cell target, start; /* the next to be judged is at or after the start */
    bool aimed;
    int effort;         /* since the last glance at the clock */
    enum answer answer; /* unless ANSWERED, it has halted in that job */
    struct text why;
};

static void deal_jobs(struct inquiry *inquiry)
{
    const struct map *map = inquiry->survey->map;
    /* The starts of one target share their work, so they cannot be followed on several threads. */
    const bool alone = inquiry->tracks && !verdict_was_run(inquiry->verdict);
    inquiry->examiner_count =
        alone ? 1 : clamp_int(map->open_count / OPEN_CELLS_PER_THREAD, 1, pool_threads());
    inquiry->examiners = allocate(inquiry->examiner_count, sizeof *inquiry->examiners);
    for (int i = 0; i < inquiry->examiner_count; i++)
        inquiry->examiners[i].job = NO_JOB;
    inquiry->first_halt = inquiry->job_count = inquiry->tracks ? map->height : map_area(map);
    inquiry->next_job = inquiry->jobs_done = 0;
}

void inquiry_begin(struct inquiry *inquiry)
{
    const struct pursuit *pursuit = inquiry->survey->behaviour->pursuit;
    if (!pursuit || pursuit->unforeseeable)
        text_set(&inquiry->verdict->why_run, "%s",
                 pursuit ? pursuit->unforeseeable : "moves freely");
    deal_jobs(inquiry);
}

void inquiry_free(struct inquiry *inquiry)
{
    for (int i = 0; i < inquiry->examiner_count; i++) {
        follower_close(inquiry->examiners[i].follower);
        runner_close(inquiry->examiners[i].runner);
    }
    free(inquiry->examiners);
    inquiry->examiners = NULL;
    inquiry->examiner_count = 0;
}

static int reach_of(const struct inquiry *inquiry)
{
    return min_int(inquiry->survey->within, 2 * MAX_MAP_SIDE);
}

static bool take_job(struct inquiry *inquiry, struct examiner *examiner)
{
    const struct map *map = inquiry->survey->map;
    if (inquiry->next_job >= inquiry->first_halt)
        return false;
    const int job = inquiry->next_job++;
    if (job >= inquiry->job_count)
        return false;
    examiner->job = job;
    if (inquiry->tracks) {
        examiner->target = inquiry->target;
        examiner->start = (struct cell){0, job};
        examiner->last_row = job;
        return true;
    }
    const struct cell target = examiner->target = map_cell(map, job);
    examiner->start = (struct cell){0, max_int(target.y - reach_of(inquiry), 0)};
    examiner->last_row =
        !map_is_inside(map, job) ? -1 : min_int(target.y + reach_of(inquiry), map->height - 1);
    examiner->aimed = false;
    return true;
}

static bool may_go_on(const struct inquiry *inquiry, struct examiner *examiner, int effort)
{
    examiner->effort += 1 + effort;
    if (examiner->effort < GREAT_EFFORT)
        return true;
    examiner->effort = 0;
    return examiner->job < inquiry->first_halt && clock_now() < inquiry->deadline &&
           !task_abandoned();
}

static bool aim(struct examiner *examiner)
{
    return examiner->aimed = examiner->aimed || follower_aim(examiner->follower, examiner->target);
}

static enum answer judge(struct examiner *examiner, struct cell start, struct fate *fate)
{
    examiner->why.chars[0] = '\0';
    if (examiner->runner)
        return runner_judge(examiner->runner, examiner->target, start, fate, &examiner->why);
    return aim(examiner) ? follower_judge(examiner->follower, start, fate, &examiner->why)
                         : UNANSWERED;
}

static void halt(struct inquiry *inquiry, struct examiner *examiner, enum answer answer)
{
    if (answer == UNANSWERED && !examiner->why.chars[0])
        return; /* abandoned, and to be done again */
    examiner->answer = answer;
    int first = inquiry->first_halt;
    while (examiner->job < first &&
           !atomic_compare_exchange_weak(&inquiry->first_halt, &first, examiner->job))
        continue;
}

static bool examine_at_once(struct inquiry *inquiry, struct examiner *examiner, struct cell first,
                            int end)
{
    examiner->why.chars[0] = '\0';
    const enum answer answer = aim(examiner) ? follower_judge_cells(examiner->follower, first,
                                                                    end - first.x, &examiner->why)
                                             : UNANSWERED;
    if (answer != ANSWERED)
        halt(inquiry, examiner, answer);
    examiner->effort += max_int(end - first.x, 0);
    return answer == ANSWERED;
}

/* Returns whether it got to the end of the row. */
static bool examine_row(struct inquiry *inquiry, struct examiner *examiner)
{
    const struct map *map = inquiry->survey->map;
    const struct cell target = examiner->target;
    const int y = examiner->start.y, reach = reach_of(inquiry) - abs(y - target.y);
    const uint8_t *row = inquiry->starts + map_index(map, (struct cell){0, y});
    const int end = min_int(target.x + reach + 1, map->width);
    const int first = max_int(examiner->start.x, target.x - reach);
    const struct pursuit *pursuit = inquiry->survey->behaviour->pursuit;
    if (inquiry->tracks && examiner->follower && pursuit->memory_size == 0 && !pursuit->start)
        return examine_at_once(inquiry, examiner, (struct cell){first, y}, end);
    for (int x = first; x < end; x++) {
        const uint8_t *next = row[x] ? row + x : memchr(row + x, 1, end - x);
        if (!next)
            break;
        x = (int)(next - row);
        struct fate fate;
        const enum answer answer = judge(examiner, (struct cell){x, y}, &fate);
        if (answer != ANSWERED) {
            halt(inquiry, examiner, answer);
            return false;
        }
        inquiry->record(inquiry->context, target, (struct cell){x, y}, &fate);
        examiner->start.x = x + 1;
        if (!may_go_on(inquiry, examiner, fate.effort))
            return false;
    }
    return true;
}

static void examine(struct inquiry *inquiry, struct examiner *examiner)
{
    if (verdict_was_run(inquiry->verdict) && !examiner->runner)
        examiner->runner = runner_open(inquiry->survey);
    else if (!verdict_was_run(inquiry->verdict) && !examiner->follower)
        examiner->follower = follower_open(inquiry->survey, inquiry->tracks);
    while (examiner->job != NO_JOB || take_job(inquiry, examiner)) {
        if (examiner->job >= inquiry->first_halt)
            return;
        if (examiner->start.y > examiner->last_row) {
            examiner->job = NO_JOB;
            inquiry->jobs_done++;
            if (!may_go_on(inquiry, examiner, 0))
                return;
        } else if (examine_row(inquiry, examiner)) {
            examiner->start = (struct cell){0, examiner->start.y + 1};
        } else {
            return;
        }
    }
}

static void examine_on_threads(void *context, int first, int end)
{
    struct inquiry *inquiry = context;
    for (int i = first; i < end; i++)
        examine(inquiry, &inquiry->examiners[i]);
}

bool inquiry_work(struct inquiry *inquiry, double deadline)
{
    do {
        inquiry->deadline = deadline;
        pool_for(inquiry->examiner_count, 1, examine_on_threads, inquiry);
        bool busy = inquiry->next_job < inquiry->first_halt;
        const struct examiner *halted = NULL;
        for (int i = 0; i < inquiry->examiner_count; i++) {
            const struct examiner *examiner = &inquiry->examiners[i];
            busy |= examiner->job != NO_JOB && examiner->job < inquiry->first_halt;
            halted = examiner->job == inquiry->first_halt ? examiner : halted;
        }
        if (busy)
            continue;
        if (halted && halted->answer == UNANSWERED)
            inquiry->verdict->error = halted->why;
        if (!halted || halted->answer == UNANSWERED)
            return true;
        inquiry->verdict->why_run = halted->why;
        inquiry_free(inquiry);
        inquiry->forget(inquiry->context);
        deal_jobs(inquiry);
    } while (clock_now() < deadline && !task_abandoned());
    return false;
}

double inquiry_progress(const struct inquiry *inquiry)
{
    return (double)inquiry->jobs_done / inquiry->job_count;
}
