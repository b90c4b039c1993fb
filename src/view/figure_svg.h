/* A figure as an SVG: the level in square cells, with rulers and the legend. */
#ifndef SCURRY_VIEW_FIGURE_SVG_H
#define SCURRY_VIEW_FIGURE_SVG_H

#include "view/figure.h"
#include "view/svg.h"

void figure_svg(FILE *stream, const struct figure *figure, const struct svg_words *words);

#endif
