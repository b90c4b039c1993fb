/* The cells of a text level that are more than wall or floor: the places, and a game's objects. */
#ifndef SCURRY_LEVEL_MARKS_H
#define SCURRY_LEVEL_MARKS_H

#include "level/reading.h"

#define NO_SUCH_MARK                                                                               \
    "%s finds no '%.60s'; in a text level it takes characters or numbers, between commas"

/* The roles that the selectors give to a cell. With any it is floor, whatever the walls are. */
unsigned marks_chosen(struct reading *reading, struct symbol symbol);

/* Puts a cell on the map. `usual` is its role unless a selector gives that to others. */
void marks_put(struct reading *reading, struct cell cell, struct symbol symbol, bool is_wall,
               unsigned usual);

/* Of @ and &. */
static inline unsigned usual_role(uint32_t glyph)
{
    return glyph == '@' ? ROLE_PLAYER : glyph == '&' ? ROLE_ENEMY : 0;
}

/* Refuses a selector that was given and chose nothing. */
bool marks_finish(struct reading *reading);

/* Adds the terms that are single characters, or with `numbers` ranges too, each after a comma. */
void marks_add_terms(struct text *terms, const char *selector, bool numbers);

#endif
