/* The agents of a game's own log, drawn beside those of the rule. */
#ifndef SCURRY_VIEW_GHOSTS_H
#define SCURRY_VIEW_GHOSTS_H

#include "files/log.h"
#include "view/brush.h"

/* Where they were last logged, up to this tick. After the log's end there are none. */
void ghosts_draw(const struct brush *brush, const struct log *log, int tick);

#endif
