/* What all SVG pictures share: a page with words round the picture, and glyphs on a grid. */
#ifndef SCURRY_VIEW_SVG_H
#define SCURRY_VIEW_SVG_H

#include "view/paint.h"

/* In pixels. */
enum { SVG_COLUMN = 9, SVG_ROW = 18, SVG_FONT = 15 };

/* The texts may hold any bytes; they are escaped. */
struct svg_words {
    const char *title;
    const char *summary; /* each of its lines is wrapped; may be empty */
    const char *command; /* that made the picture, or any other footnote */
    bool on_paper;       /* dark on white, and not as on a terminal */
};

/* Between the two goes a picture of that many pixels, drawn from 0,0. */
void svg_begin(FILE *stream, const struct svg_words *words, int width, int height);

void svg_end(FILE *stream);

/* The point is on its baseline. */
void svg_text(FILE *stream, double x, double y, const char *attributes, const char *text);

void svg_box(FILE *stream, struct rect box, struct rgb colour);

/* Centred on the point, for a font of that size. */
void svg_glyph(FILE *stream, struct spot spot, double x, double y, int font);

/* A row of characters as a terminal shows it, with its top left corner at the point. */
void svg_row(FILE *stream, const struct spot *spots, int count, int x, int y);

/* How many of the spots there are before only blanks are left. */
int svg_row_length(const struct spot *spots, int count);

#endif
