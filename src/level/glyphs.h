/* The characters of a drawing, and which of them are likely to be its walls. */
#ifndef SCURRY_LEVEL_GLYPHS_H
#define SCURRY_LEVEL_GLYPHS_H

#include "level/tally.h"

/* A glyph is the bytes of a character, the first of them lowest. */
uint32_t glyph_at(const char *text);
bool glyph_is_among(uint32_t glyph, const char *characters);

/* In quotes, for tally_text(). */
struct text glyph_name(double glyph);

/* How many of a tally's glyphs are among the characters. */
int glyphs_count(const struct tally *glyphs, const char *characters);

/* The first of the usual families of wall that occurs, or "". */
const char *glyphs_usual_walls(const struct tally *glyphs);

/* Whether so much else is drawn that those walls would be a poor guess. */
bool glyphs_leave_doubt(const struct tally *glyphs, const char *walls);

#endif
