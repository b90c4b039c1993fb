/* The lines above and below the picture. */
#ifndef SCURRY_VIEW_BARS_H
#define SCURRY_VIEW_BARS_H

#include "view/pen.h"
#include "view/picture.h"

struct layout {
    struct rect title, room, caption, status, keys;
};

/* On a screen too low for all of them, the status line is the last to go. */
struct layout bars_layout(int width, int height);

enum { MOST_IN_MENU = 9 };

/* The demos that the number keys choose. */
struct menu {
    const struct demo *demos[MOST_IN_MENU];
    int count;
    bool hidden; /* the top line has the one that is showing, and its motto */
};

/* The menu with the current demo marked, and then any world's map, preset and seed. */
void bars_title(struct canvas *canvas, struct rect rect, const struct menu *menu,
                const struct demo *demo, const struct world *world, const char *preset);

/* The map's caption or a game's motto, in any spare rows above it. Returns whether it fitted. */
bool bars_lesson(struct canvas *canvas, const struct view *view, const struct world *world);

/* A game with many kinds could do with a second row. */
int bars_legend_rows(const struct demo *demo, int width);

/* What the glyphs mean; or the map's caption, if that has not been shown above it. */
void bars_legend(struct canvas *canvas, struct rect rect, const struct view *view,
                 const struct world *world, bool lesson_shown);

/* One agent's state and exact place. */
void bars_agent(struct pen *pen, struct agent agent, struct scale scale);

/* The value of one of a game's variables. */
struct text variable_text(const struct world *world, int index);

/* The tick, the target, any badges (a list that ends with NULL), any note, and the totals that fit.
 * Either world may be NULL; the second's totals follow the first's, where it has the same. */
void bars_status(struct canvas *canvas, struct rect rect, const struct world *world,
                 const struct world *second, const char *const *badges, const char *note);

#endif
