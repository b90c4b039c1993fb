/*
 * Selectors choose among a level's objects. One is a list of terms between commas: names, in which
 * case does not matter and * matches anything; property=value; a drawing's characters; a sheet's
 * numbers and ranges; and & for the starts.
 */
#ifndef SCURRY_MAP_SELECTOR_H
#define SCURRY_MAP_SELECTOR_H

#include "base/text.h"
#include "map/objects.h"

bool selector_chooses(const char *selector, const struct level_object *object);

/*
 * The sorts of object, with their counts, that are not wall, player or goal and that none of a
 * game's selectors chooses. With no selectors, the starts stand for enemies. The contents may be
 * NULL.
 */
struct text contents_left_over(const struct contents *contents, const char *const *selectors,
                               int count);

bool contents_has(const struct contents *contents, const char *selector);

/* If a selector chooses nothing but is nearly the name of something, that name; else empty. */
struct text contents_near_miss(const struct contents *contents, const char *selector);

/* Whether it chooses whatever has this name, or this property, in an editor's file. */
bool selector_has_name(const char *selector, const char *name);
bool selector_has_property(const char *selector, const char *name, const char *value);

/* Whether it chooses this character of a drawing, or number of a sheet; or has the term &. */
bool selector_has_literal(const char *selector, const char *text, bool is_number);

/* A term that chooses what has this name, and as little else as can be. It has no quote. */
struct text selector_for_name(const char *name);

struct number_range {
    double low, high;
};

/* Steps over "7", "-1" or "17-32", if a comma, a blank or the end follows. "5-1" is no range. */
bool range_take(const char **cursor, struct number_range *range);

static inline bool range_holds(struct number_range range, double number)
{
    return number >= range.low && number <= range.high;
}

#endif
