/* The exact method: an agent is followed, a decision at a time, until it arrives or repeats. */
#ifndef SCURRY_ANALYSIS_FOLLOWER_H
#define SCURRY_ANALYSIS_FOLLOWER_H

#include "analysis/survey.h"

/* What a follower leaves behind for one target, with an element for each cell. */
struct tracks {
    uint8_t *outcome; /* not 0 for a start */
    /* All zeros. A rule without memory needs no other table than these, so it is lent them. */
    int32_t *end, *steps;
    uint16_t *loop_ways; /* a way_bit() for each step of a loop; NULL until one is found */
};

static inline unsigned way_bit(int dx, int dy)
{
    return 1U << (3 * (dy + 1) + dx + 1);
}

/* The tracks may be NULL, and must be if it is to be aimed more than once. */
struct follower *follower_open(const struct survey *survey, struct tracks *tracks);
void follower_close(struct follower *follower);

/* It is false if the task was abandoned. */
bool follower_aim(struct follower *follower, struct cell target);

/* Starts that merge share their work. After an abandoned task, the start can be asked again. */
enum answer follower_judge(struct follower *follower, struct cell start, struct fate *fate,
                           struct text *why);

/*
 * The same for the starts among some cells, straight into the tracks, for a rule without memory.
 * That keeps a huge map quick.
 */
enum answer follower_judge_cells(struct follower *follower, struct cell first, int count,
                                 struct text *why);

#endif
