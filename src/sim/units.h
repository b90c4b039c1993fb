/* Values in a game's own units, such as 3px/frame, and in scurry's: cells, seconds and ticks. */
#ifndef SCURRY_SIM_UNITS_H
#define SCURRY_SIM_UNITS_H

#include "base/text.h"

/* Zeroed, nothing is known of the game. */
struct scale {
    double tile; /* pixels to a cell, or 0 */
    double rate; /* frames a second; 0 stands for 60 */
};

/* A number as it was typed, and the unit after it, which may be empty. */
struct quantity {
    double number;
    const char *unit; /* in the string that it was read from */
};

bool quantity_parse(const char *string, struct quantity *quantity);

/* Its number in another unit. With no unit of its own, it is in that one already. */
bool quantity_convert(struct quantity quantity, const char *unit, struct scale scale,
                      double *number, struct text *error);

/* As the game would have it, such as "3 px/frame"; empty if that is unknown, or the same. */
struct text quantity_in_game(double number, const char *unit, struct scale scale);

#endif
