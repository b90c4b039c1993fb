/* Copies of a world to replay from: close together near the present, and thinner with distance. */
#ifndef SCURRY_HISTORY_SNAPSHOTS_H
#define SCURRY_HISTORY_SNAPSHOTS_H

#include "sim/world.h"

enum { SNAPSHOT_TICKS = TICKS_PER_SECOND, MOST_SNAPSHOTS = 1024 };

struct snapshot {
    int tick;
    size_t size;
    char *bytes; /* for state_restore() */
};

/* Starts zeroed, which keeps none. */
struct snapshots {
    struct snapshot items[MOST_SNAPSHOTS]; /* in the order of their ticks */
    int count;
    size_t size;
    size_t budget;
    int fewest; /* this many are kept even if they exceed the budget */
};

/* Keeps a copy of the world if its tick is due for one. */
void snapshots_offer(struct snapshots *snapshots, const struct world *world);

/* The last one at or before a tick, or NULL. */
const struct snapshot *snapshots_latest(const struct snapshots *snapshots, int tick);

void snapshots_set_budget(struct snapshots *snapshots, size_t budget, int fewest, int present);

/* Frees those after a tick; after -1, all. */
void snapshots_drop_after(struct snapshots *snapshots, int tick);

#endif
