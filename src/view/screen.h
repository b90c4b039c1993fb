/* The one composer of screens: it lays out the picture, the bars and the panels on a canvas. */
#ifndef SCURRY_VIEW_SCREEN_H
#define SCURRY_VIEW_SCREEN_H

#include "history/series.h"
#include "view/bars.h"
#include "view/panels.h"
#include "view/sides.h"

enum { MOST_BADGES = 11, MOST_HINTS = 28 };

/* A world to show on the right. It has an inspector and a plot if the first one does. */
struct second_side {
    struct picture picture;
    struct view *view;
    const struct probe *probe;
    const struct series *series;
    struct text labels[SIDES];
};

/* What is to be on it. Whatever is NULL is left out, even the picture's world. */
struct screen {
    const struct demo *demo;
    const char *preset;
    struct menu menu;
    struct picture picture;
    struct scale scale; /* of the game, whose units are shown too */
    struct cell focus;  /* which the view follows */

    const struct second_side *second;
    const struct tuning *tuner;
    const struct probe *inspector;
    const struct failure *failure; /* that the inspected agent's next turn ends in */
    const struct series *plot;
    const struct key_help *help;

    const char *caption; /* in place of the legend */
    bool stepping;       /* the caption gives the exact place of the agent nearest the focus */
    const char *badges[MOST_BADGES + 1];
    const char *link_note;             /* quieter than a badge, as it may stay for good; or NULL */
    const char *hints[MOST_HINTS + 1]; /* the first word of each is its key */
    const char *notice;                /* a message or a question */
    const char *notice_cursor;         /* the character in it that is being edited */
};

/* A screen of a world with no panels, as at the end of a run. The recorder may be NULL. */
struct screen screen_of(const struct world *world, const struct recorder *recorder,
                        const char *preset);

void screen_compose(const struct screen *screen, struct view *view, struct canvas *canvas,
                    int columns, int rows);

/* The picture alone, over the whole canvas, with any notice or caption laid at its foot. */
void screen_compose_bare(const struct screen *screen, struct view *view, struct canvas *canvas,
                         int columns, int rows);

#endif
