/* Choosing the walls: the list given to --walls, what a grid holds, and the usual choices. */
#ifndef SCURRY_LEVEL_WALLS_H
#define SCURRY_LEVEL_WALLS_H

#include "base/text.h"

/* The list as characters: numbers stand for their digits, and commas between others for nothing. */
struct text wall_characters(const char *list);

enum { MOST_TALLIED = 48 };

/* Starts zeroed. Values beyond the first MOST_TALLIED different ones are only noted. */
struct mark_counts {
    struct tallied {
        double value;
        int count;
    } items[MOST_TALLIED];
    int count;
    bool overflowed;
};

void tally_add(struct mark_counts *tally, double value);
int tally_count(const struct mark_counts *tally, double value);

/* The commonest first, each with its count. */
struct text tally_text(struct mark_counts tally, struct text (*name)(double value));

/* A glyph is the bytes of a character, the first of them lowest. */
uint32_t glyph_at(const char *text);
bool glyph_is_among(uint32_t glyph, const char *characters);

/* In quotes, for tally_text(). */
struct text glyph_name(double glyph);

/* How many of a tally's glyphs are among the characters. */
int glyphs_count(const struct mark_counts *glyphs, const char *characters);

/* Those that are among the walls, or those that are not. */
struct mark_counts glyphs_on_side(const struct mark_counts *glyphs, const char *walls, bool wall);

/* The first of the usual families of wall that occurs, or "". */
const char *glyphs_usual_walls(const struct mark_counts *glyphs);

/* Whether so much else is drawn that those walls would be a poor guess. */
bool glyphs_leave_doubt(const struct mark_counts *glyphs, const char *walls);

#endif
