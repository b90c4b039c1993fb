#include "term/pacer.h"

#include "base/numbers.h"

#include <math.h>
#include <string.h>

static const double slack = 0.04;             /* an answer this much late means a queue */
static const double first_answer_time = 1;    /* with none by then, the terminal is a silent one */
static const double lost_answer_time = 5;     /* with none by then, ask afresh */
static const double longest_round_trip = 3;   /* how long to wait for answers on quitting */
static const double modest_bandwidth = 12000; /* bytes a second, until answers come */
static const double ample_bandwidth = 100000; /* enough for 24-bit colour */

enum { CONVINCING_BYTES = 1500 }; /* so many, crossing quickly, show that a link is ample */

struct pacer pacer_make(double frames_per_second, double bandwidth, bool remote)
{
    return (struct pacer){.period = 1 / frames_per_second,
                          .bandwidth = bandwidth,
                          .remote = remote,
                          .window = 1,
                          .last_held = -HUGE_VAL,
                          .last_bare = -HUGE_VAL};
}

static bool link_is_full(const struct pacer *pacer, double now)
{
    return pacer->answering && pacer->unanswered > 0 &&
           (pacer->unanswered >= pacer->window ||
            now - pacer->questions[0].sent > pacer->round_trip + slack);
}

double pacer_next(const struct pacer *pacer, double now)
{
    const double due = fmax(pacer->frame_due, pacer->bytes_due);
    return link_is_full(pacer, now) ? fmax(due, pacer->questions[0].sent + lost_answer_time) : due;
}

/* With no bytes before it, the question is a bare one. */
static void ask(struct pacer *pacer, double now, size_t bytes)
{
    pacer->questions[pacer->unanswered++] = (struct question){now, bytes};
    pacer->last_bare = bytes == 0 ? now : pacer->last_bare;
}

static bool is_settling(const struct pacer *pacer, double now)
{
    return !pacer->started || now - pacer->first_frame < first_answer_time;
}

double pacer_cap(const struct pacer *pacer, double now)
{
    if (pacer->bandwidth > 0)
        return pacer->bandwidth;
    const bool silent = !pacer->answering && !is_settling(pacer, now);
    return silent && pacer->remote ? modest_bandwidth : HUGE_VAL;
}

void pacer_set_cap(struct pacer *pacer, double bandwidth, double now)
{
    pacer->bandwidth = bandwidth;
    pacer->bytes_due = fmin(pacer->bytes_due, now);
}

static double byte_cap(const struct pacer *pacer, double now)
{
    const bool unknown = pacer->bandwidth == 0 && !pacer->answering && is_settling(pacer, now);
    return unknown ? modest_bandwidth : pacer_cap(pacer, now);
}

void pacer_skip(struct pacer *pacer, double now)
{
    pacer->waiting = false;
    /* Keeping to the grid of periods stops small delays from adding up to a lower rate. */
    pacer->frame_due =
        (now - pacer->frame_due < pacer->period ? pacer->frame_due : now) + pacer->period;
}

struct asking pacer_send(struct pacer *pacer, size_t bytes, double now)
{
    if (pacer->answering && pacer->unanswered > 0 &&
        now - pacer->questions[0].sent >= lost_answer_time) {
        pacer->started = pacer->answering = false;
        pacer->unanswered = 0;
        pacer->window = 1;
    }
    const bool first = !pacer->started;
    pacer->started = true;
    pacer->first_frame = first ? now : pacer->first_frame;

    const struct asking asking = {
        .before =
            first || (pacer->answering && pacer->unanswered == 0 && now - pacer->last_bare > 1),
        .after = first || pacer->answering,
    };
    if (asking.before)
        ask(pacer, now, 0);
    if (asking.after)
        ask(pacer, now, bytes);

    enum { QUESTION_BYTES = 4 };
    bytes += (size_t)QUESTION_BYTES * (asking.before + asking.after);
    pacer->bytes_due =
        fmax(pacer->bytes_due, now - pacer->period) + (double)bytes / byte_cap(pacer, now);
    pacer_skip(pacer, now);
    return asking;
}

static void note_crossing(struct pacer *pacer, size_t bytes, double seconds, double now)
{
    enum { SLOW_IN_A_ROW = 4 }; /* fewer may be a busy machine */
    const double slow = 0.07, first_rest = 20, jitter = 0.01;
    const bool quick = seconds < jitter + (double)bytes / ample_bandwidth;
    pacer->quick_bytes = quick ? pacer->quick_bytes + bytes : 0;
    /* While even small frames are not quick, trying large ones again would only make keys lag. */
    if (now < pacer->strained_until && pacer->quick_bytes < CONVINCING_BYTES)
        pacer->strained_until = fmax(pacer->strained_until, now + 1);
    pacer->slow_frames = seconds > slow ? pacer->slow_frames + 1 : 0;
    if (pacer->slow_frames < SLOW_IN_A_ROW)
        return;
    if (now >= pacer->strained_until)
        pacer->rest = fmax(2 * pacer->rest, first_rest);
    pacer->strained_until = now + pacer->rest;
}

bool pacer_strained(const struct pacer *pacer, double now)
{
    return now < pacer->strained_until || pacer_cap(pacer, now) < ample_bandwidth;
}

bool pacer_has_room(const struct pacer *pacer, double now)
{
    return pacer->quick_bytes >= CONVINCING_BYTES && !pacer_strained(pacer, now);
}

void pacer_answer(struct pacer *pacer, double now)
{
    if (pacer->unanswered == 0)
        return;
    const struct question question = pacer->questions[0];
    const double delay = now - question.sent;
    const int in_flight = pacer->unanswered--;
    memmove(pacer->questions, pacer->questions + 1, sizeof question * pacer->unanswered);
    if (!pacer->answering && pacer->bandwidth == 0)
        pacer->bytes_due = now;
    pacer->answering = true;

    if (question.bytes == 0 || delay < pacer->round_trip)
        pacer->round_trip = delay;
    if (question.bytes == 0)
        return;
    note_crossing(pacer, question.bytes, delay - pacer->round_trip, now);
    if (delay > pacer->round_trip + slack)
        pacer->window = max_int(pacer->window / 2, 1);
    else if (pacer->window <= in_flight + 1) /* a window that is not used proves nothing */
        pacer->window = min_int(pacer->window + 1, MOST_QUESTIONS - 2);
}

void pacer_wait(struct pacer *pacer, double now)
{
    pacer->waiting_since = pacer->waiting ? pacer->waiting_since : now;
    pacer->waiting = true;
    if (!is_settling(pacer, now) &&
        now - fmax(pacer->frame_due, pacer->waiting_since) > pacer->period)
        pacer->last_held = now;
}

bool pacer_holding(const struct pacer *pacer, double now)
{
    return now - pacer->last_held < 1;
}

double pacer_drain_deadline(const struct pacer *pacer, double now)
{
    if (pacer->unanswered == 0)
        return now;
    return (pacer->answering ? now : pacer->first_frame) + longest_round_trip;
}
