/* The level's walls together with a game's agents that block, such as closed doors. */
#ifndef SCURRY_SIM_BLOCKERS_H
#define SCURRY_SIM_BLOCKERS_H

#include "sim/placement.h"

struct blockers *blockers_create(void);

/* It may be NULL. */
void blockers_free(struct blockers *blockers);

/* Makes the maps agree with the agents as they stand now. It costs little if they do already. */
void blockers_update(const struct world *world);

/*
 * As of the last update: the map in which whatever blocks at least this much is wall. BLOCKS_ALL
 * gives that of sight. Any world but a game's has only its own.
 */
const struct map *blockers_map(const struct world *world, enum blocking least);

/*
 * A blocker bars entry only. So while someone has a turn, the cells that it is in are opened;
 * blockers_close() puts back all that have been.
 */
void blockers_open(const struct world *world, struct cell cell);
void blockers_open_under(const struct herd *herd, int agent);
void blockers_close(const struct world *world);

#endif
