/* Text on a canvas. */
#ifndef SCURRY_VIEW_PEN_H
#define SCURRY_VIEW_PEN_H

#include "base/text.h"
#include "view/canvas.h"

/* Writes text along a row, as far as `right`. */
struct pen {
    struct canvas *canvas;
    int column, row, right;
};

/* Clears the row of a rectangle to a ground, and starts one column into it. */
struct pen pen_on_row(struct canvas *canvas, struct rect rect, int row, uint8_t ground);

/* Both take any bytes, and show what is not printable as '?'. The first keeps the ground. */
void pen_write(struct pen *pen, uint8_t ink, const char *format, ...) PRINTF_LIKE(3);
void pen_write_styled(struct pen *pen, struct style style, const char *format, ...) PRINTF_LIKE(3);

bool pen_fits(const struct pen *pen, const char *text);

/* Writes a paragraph over the rows of a rectangle. */
void pen_paragraph(struct canvas *canvas, struct rect rect, struct style style,
                   const char *paragraph);

/* Entries that run on from row to row of a panel. Only the canvas and the rect need be set. */
struct flow {
    struct canvas *canvas;
    struct rect rect;
    int rows; /* that have been begun */
    struct pen pen;
};

/* Takes the pen to the next row if it must. It is false if there is no room for the entry. */
bool flow_fit(struct flow *flow, const char *entry);

#endif
