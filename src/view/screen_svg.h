/* A screen as an SVG, character by character. */
#ifndef SCURRY_VIEW_SCREEN_SVG_H
#define SCURRY_VIEW_SCREEN_SVG_H

#include "view/screen.h"
#include "view/svg.h"

/* The screen must have a world. */
void screen_svg(FILE *stream, const struct screen *screen, int columns, int rows,
                const struct svg_words *words);

void canvas_svg(FILE *stream, struct canvas *canvas, const struct svg_words *words);

#endif
