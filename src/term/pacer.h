/*
 * Decides when a frame may be sent, so that none queue up in the link. A question follows each
 * frame, and the terminal answers it once it has got that far. Times are in seconds.
 */
#ifndef SCURRY_TERM_PACER_H
#define SCURRY_TERM_PACER_H

#include <stdbool.h>
#include <stddef.h>

enum { MOST_QUESTIONS = 64 };

struct question {
    double sent;
    bool bare; /* with nothing ahead of it, so that it times the link alone */
};

struct pacer {
    double period;    /* between frames, at the least */
    double bandwidth; /* a cap in bytes a second; HUGE_VAL for none; 0 to leave it open */
    bool remote;      /* whether there may be a slow link behind a terminal that never answers */

    double frame_due, bytes_due, last_held, first_frame, last_bare;
    double waiting_since; /* of a frame that is ready, if `waiting` */
    bool started, answering, waiting;
    double round_trip;
    int window;                                /* how many frames may be unanswered */
    struct question questions[MOST_QUESTIONS]; /* unanswered, oldest first */
    int unanswered;

    int slow_frames;             /* answered in a row */
    double strained_until, rest; /* see pacer_strained(); the rest doubles each time */
};

/* Where the caller must put questions. */
struct asking {
    bool before, after;
};

struct pacer pacer_make(double frames_per_second, double bandwidth, bool remote);

/* The lasting cap in bytes a second, which a silent terminal may have brought on; or HUGE_VAL. */
double pacer_cap(const struct pacer *pacer, double now);

/* Changes `bandwidth`, and forgives what was owed under the old one. */
void pacer_set_cap(struct pacer *pacer, double bandwidth, double now);

/* The earliest time for the next frame, unless an answer comes first. */
double pacer_next(const struct pacer *pacer, double now);

/* Records a frame that is going out. */
struct asking pacer_send(struct pacer *pacer, size_t bytes, double now);

/* Records a frame that turned out to change nothing. */
void pacer_skip(struct pacer *pacer, double now);

void pacer_answer(struct pacer *pacer, double now);

/* Records that a frame is waiting, for pacer_holding(). */
void pacer_wait(struct pacer *pacer, double now);

/* Whether frames have lately been dropped for the link's sake. */
bool pacer_holding(const struct pacer *pacer, double now);

/* Whether frames should be kept small: the cap is low, or they have lately been slow to cross. */
bool pacer_strained(const struct pacer *pacer, double now);

/* Until when it is worth waiting for the answers that are still to come. */
double pacer_drain_deadline(const struct pacer *pacer, double now);

#endif
