/* A sweep's chart: a panel for each measurement, all with the same x axis and the same lines. */
#ifndef SCURRY_VIEW_CHART_H
#define SCURRY_VIEW_CHART_H

#include "base/statistic.h"
#include "base/strings.h"
#include "base/text.h"
#include "view/canvas.h"

enum { MAX_CHART_LINES = 12 };

struct chart_value {
    double mean; /* NAN if nothing was measured */
    double low,
        high; /* a standard deviation either way; low stops at 0 unless a sample is negative */
};

struct chart_point {
    double x;
    struct chart_value *values; /* by a panel's column */
};

struct chart_line {
    struct text name;
    struct chart_point *points;
    int count, capacity;
};

struct chart_range {
    double low, high;
};

struct chart_panel {
    const char *name, *unit; /* not owned */
    int column;
    struct chart_range range;
};

struct chart {
    struct text title, caption;
    struct text across, legend; /* what x is, and what tells the lines apart */
    struct strings categories;  /* if there are any, x is an index into them */
    struct chart_panel *panels;
    int panel_count;
    struct chart_line lines[MAX_CHART_LINES];
    int line_count;

    struct chart_range range; /* of x */
    struct text footnote;
};

/* The chart starts zeroed. */
void chart_init(struct chart *chart, int panels, int lines);
void chart_free(struct chart *chart);

/* There is a statistic for each panel. */
void chart_add(struct chart *chart, int line, double x, const struct statistic *statistics);

/* Sorts the points, finds the ranges, and moves panels that never change into the footnote. */
void chart_finish(struct chart *chart);

/* A range with marks at round numbers, or at categories. */
struct chart_scale {
    struct chart_range range;
    double first, step;
    int marks;
    const struct strings *names; /* of the marks, or NULL */
    const char *suffix;          /* of their numbers, or NULL */
    double start, length; /* where it is drawn, in pixels or in characters; see chart_place() */
};

/* Each has about as many steps as it is asked for, or fewer. Bars, and so names, stand on zero. */
struct chart_scale chart_scale_across(struct chart_range range, const struct strings *names,
                                      int steps);
struct chart_scale chart_scale_up(struct chart_range range, const struct strings *names, int steps);

/* Where a value is drawn. The length is negative for a scale that goes up. */
double chart_place(const struct chart_scale *scale, double value);
double chart_mark_place(const struct chart_scale *scale, int mark);
struct text chart_mark_label(const struct chart_scale *scale, int mark);

/* In a category each line has a bar, side by side, and a point's x is the middle of that. */
double chart_bar_width(const struct chart *chart);
double chart_x(const struct chart *chart, int line, int point);

void chart_write_svg(const struct chart *chart, FILE *stream);

/* Sizes the canvas. It takes more rows than it is offered if the panels could not be read. */
void chart_draw(const struct chart *chart, struct canvas *canvas, int columns, int rows);

#endif
