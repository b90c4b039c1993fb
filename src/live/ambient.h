/* --ambient: a series of acts, each a demo on a new level that fits the window, kept moving. */
#ifndef SCURRY_LIVE_AMBIENT_H
#define SCURRY_LIVE_AMBIENT_H

#include "sim/world.h"

struct workbench;

/* Where an agent was at the last look. */
struct sighting {
    uint32_t id;
    float x, y;
};

/* Starts zeroed, which is off. */
struct ambient {
    bool on;

    int acts;           /* how many have begun */
    int place;          /* in the programme */
    struct cell window; /* in characters, as last drawn */
    struct cell fitted; /* the window that this act's level was made for */
    int next_look;      /* a tick */
    struct sighting *sightings;
    int sighting_count, sighting_capacity;
};

/* Before the workbench opens, gives the bundled rules a place among the demos. */
void ambient_make_room(void);

/* Asks for whatever is due: a new act, or a look at this one. */
void ambient_tend(struct workbench *bench);

/* The caption for the first seconds of an act; after that, it is empty. */
struct text ambient_title(const struct world *world);

#endif
