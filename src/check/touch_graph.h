/*
 * The quiet game of things that act only when they are touched. A step that touches nothing then
 * changes only the player's cell, so floods stand in for all such steps. Keys and doors that can be
 * used in any order multiply the places beside them, and not every cell of the level.
 */
#ifndef SCURRY_CHECK_TOUCH_GRAPH_H
#define SCURRY_CHECK_TOUCH_GRAPH_H

#include "search/quiet.h"

/*
 * As quiet_game_explore(), but its only states are those of the shortest play into a softlock, if
 * there is one. Unless the game is of that sort and can be won, it ends with END_ABANDONED.
 */
struct quiet_game touch_graph_explore(const struct world *world,
                                      const struct outwit_options *options);

#endif
