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
    size_t bytes; /* of the frame ahead of it. With none it is bare, and times the round trip */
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

    int slow_frames;             /* how many of the latest frames were slow to cross the link */
    size_t quick_bytes;          /* the size of the latest ones that were quick */
    double strained_until, rest; /* see pacer_strained(); the rest doubles each time */
};

/* Where the caller must put questions. */
struct asking {
    bool before, after;
};

struct pacer pacer_make(double frames_per_second, double bandwidth, bool remote);

/* In bytes a second: `bandwidth`, or a default for a silent remote terminal, or HUGE_VAL. */
double pacer_cap(const struct pacer *pacer, double now);

/* Changes `bandwidth`. Bytes sent under the old cap no longer delay the next frame. */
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

/* Whether frames have lately been dropped because the link was full. */
bool pacer_holding(const struct pacer *pacer, double now);

/* Whether frames should be kept small: the cap is low, or they have lately been slow to cross. */
bool pacer_strained(const struct pacer *pacer, double now);

/* Whether larger frames are worth trying: the link is not strained, and has lately been quick. */
bool pacer_has_room(const struct pacer *pacer, double now);

/* Until when it is worth waiting for the answers that are still to come. */
double pacer_drain_deadline(const struct pacer *pacer, double now);

#endif
