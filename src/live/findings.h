/* The analysis that is laid over the live map, kept in step with the world. */
#ifndef SCURRY_LIVE_FINDINGS_H
#define SCURRY_LIVE_FINDINGS_H

#include "sim/world.h"
#include "view/overlay.h"

/* Starts zeroed. */
struct findings {
    enum { SHOW_NOTHING, SHOW_TRAPS, SHOW_HIDEOUTS, SHOWINGS } showing;
    uint64_t key; /* of what the results were worked out for; 0 if there are none */
    double rest_until;
    struct map map; /* a copy for the hideouts, which are worked out over many frames */
    struct traps traps;
    struct hideouts *hideouts;
    struct overlay overlay;
};

/* Shows the next analysis, or none. */
void findings_cycle(struct findings *findings);
void findings_hide(struct findings *findings);

enum findings_news { FINDINGS_SAME, FINDINGS_CHANGED, FINDINGS_CLEARED };

/* Traps follow the world. Hideouts are worked on until the deadline, and an edit clears them. */
enum findings_news findings_work(struct findings *findings, const struct world *world,
                                 double deadline);

/* When findings_work() will have something to do; HUGE_VAL for never. */
double findings_next_work(const struct findings *findings, const struct world *world);

/* NULL if there is none to draw. */
const struct overlay *findings_overlay(const struct findings *findings);
void findings_legend(const struct findings *findings, struct pen *pen);

#endif
