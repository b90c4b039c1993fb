/* A run as a moving picture: an SVG that loops by itself, with no script. */
#ifndef SCURRY_VIEW_FILM_H
#define SCURRY_VIEW_FILM_H

#include "sim/world.h"

/* For a run of so many ticks, from the world's start. */
struct film *film_begin(const struct world *world, int ticks);

/* To be called at every tick, after the player's move. It keeps what it needs. */
void film_shoot(struct film *film, const struct world *world);

/* Writes it, with a ring round each of some cells, and frees it. */
void film_end(struct film *film, FILE *stream, const struct map *map, const struct cell *ringed,
              int count);

/* An HTML list that says what each shape in the films of a demo is. */
void film_write_key(FILE *stream, const struct demo *demo);

#endif
