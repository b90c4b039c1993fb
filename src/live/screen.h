/* Puts the live screen together from the picture, the bars and the panels. */
#ifndef SCURRY_LIVE_SCREEN_H
#define SCURRY_LIVE_SCREEN_H

#include "live/workbench.h"

void screen_draw(struct workbench *bench, struct canvas *canvas, int columns, int rows);

#endif
