#include "map/selector.h"

#include "base/counts.h"
#include "base/parse.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/* A stretch of a selector. */
struct term {
    const char *start, *end;
};

static struct term trimmed(const char *start, const char *end)
{
    while (start < end && *start == ' ')
        start++;
    while (end > start && end[-1] == ' ')
        end--;
    return (struct term){start, end};
}

/* The cursor is NULL after the last term. */
static bool next_term(const char **cursor, struct term *term)
{
    if (!*cursor)
        return false;
    const char *end = *cursor + strcspn(*cursor, ",");
    *term = trimmed(*cursor, end);
    *cursor = *end ? end + 1 : NULL;
    return true;
}

static bool term_is(struct term term, const char *text)
{
    const size_t length = term.end - term.start;
    return strlen(text) == length && memcmp(term.start, text, length) == 0;
}

/* After a mismatch, the last star takes one more character. */
static bool term_matches(struct term pattern, const char *name)
{
    const char *at = pattern.start, *after_star = NULL, *resume = NULL;
    while (*name) {
        if (at < pattern.end && *at == '*') {
            after_star = ++at;
            resume = name;
        } else if (at < pattern.end &&
                   tolower((unsigned char)*at) == tolower((unsigned char)*name)) {
            at++;
            name++;
        } else if (after_star) {
            at = after_star;
            name = ++resume;
        } else {
            return false;
        }
    }
    while (at < pattern.end && *at == '*')
        at++;
    return at == pattern.end;
}

static bool scan_number(const char **cursor, double *number)
{
    char *end = NULL;
    *number = strtod(*cursor, &end);
    const bool found = end != *cursor && isfinite(*number);
    *cursor = end;
    return found;
}

bool range_take(const char **cursor, struct number_range *range)
{
    const char *at = *cursor;
    if (!scan_number(&at, &range->low))
        return false;
    range->high = range->low;
    if (*at == '-') {
        at++;
        if (!scan_number(&at, &range->high))
            return false;
    }
    if (range->high < range->low || !strchr(", ", *at))
        return false;
    *cursor = at;
    return true;
}

static bool term_holds(struct term term, const char *text)
{
    struct number_range range;
    double number = 0;
    return range_take(&term.start, &range) && term.start == term.end &&
           parse_double(text, &number) && range_holds(range, number);
}

bool selector_has_name(const char *selector, const char *name)
{
    if (!*name)
        return false;
    if (strcasecmp(selector, name) == 0) /* commas and all */
        return true;
    for (struct term term; next_term(&selector, &term);)
        if (term_matches(term, name))
            return true;
    return false;
}

bool selector_has_property(const char *selector, const char *name, const char *value)
{
    for (struct term term; next_term(&selector, &term);) {
        const char *equals = memchr(term.start, '=', term.end - term.start);
        if (!equals || !term_matches(trimmed(term.start, equals), name))
            continue;
        const struct term wanted = trimmed(equals + 1, term.end);
        if (term_matches(wanted, value) || term_holds(wanted, value))
            return true;
    }
    return false;
}

bool selector_has_literal(const char *selector, const char *text, bool is_number)
{
    if (strcmp(selector, text) == 0) /* a comma may be drawn too */
        return true;
    for (struct term term; next_term(&selector, &term);)
        if (term_is(term, text) || (is_number && term_holds(term, text)))
            return true;
    return false;
}

bool selector_chooses(const char *selector, const struct level_object *object)
{
    if (object->is_start && selector_has_literal(selector, "&", false))
        return true;
    if (object->source != FROM_EDITOR)
        return selector_has_literal(selector, object->name, object->source == FROM_SHEET);
    for (int i = 0; i < object->labels.count; i++)
        if (selector_has_name(selector, object->labels.items[i]))
            return true;
    if (!strchr(selector, '='))
        return false;
    for (int i = 0; i < object->property_count; i++)
        if (selector_has_property(selector, object->properties[i].name, object->properties[i].text))
            return true;
    return object->tile != NO_TILE &&
           selector_has_property(selector, "tile", text_of("%d", (int)object->tile).chars);
}

struct text contents_left_over(const struct contents *contents, const char *const *selectors,
                               int count)
{
    enum { MOST_SHOWN = 5 };
    struct counts sorts = {0};
    for (int i = 0; contents && i < contents->object_count; i++) {
        const struct level_object *object = &contents->objects[i];
        bool is_used = object->is_taken || (count == 0 && object->is_start);
        for (int j = 0; j < count && !is_used; j++)
            is_used = selector_chooses(selectors[j], object);
        if (!is_used)
            counts_add(&sorts, object->sort, 1);
    }
    const struct text text = counts_text(&sorts, MOST_SHOWN);
    counts_free(&sorts);
    return text;
}

struct text selector_for_name(const char *name)
{
    struct text term = text_of("%.60s%s", name, strlen(name) > 60 ? "*" : "");
    for (char *at = term.chars; *at; at++)
        if (strchr(",'\"\\", *at) || (unsigned char)*at < ' ' ||
            (*at == ' ' && (at == term.chars || !at[1])))
            *at = '*';
    return term;
}

bool contents_has(const struct contents *contents, const char *selector)
{
    for (int i = 0; contents && i < contents->object_count; i++)
        if (selector_chooses(selector, &contents->objects[i]))
            return true;
    return false;
}

struct text contents_near_miss(const struct contents *contents, const char *selector)
{
    enum { LIKELY_TYPO = 2, SHORTEST = 4 };
    if (contents_has(contents, selector))
        return (struct text){0};
    while (contents && *selector) {
        const struct text term = text_take(&selector, ",");
        struct spelling spelling = {.typed = term.chars};
        for (int i = 0; strlen(term.chars) >= SHORTEST && i < contents->object_count; i++)
            if (i == 0 || strcmp(contents->objects[i].sort, contents->objects[i - 1].sort) != 0)
                spelling_offer(&spelling, contents->objects[i].sort);
        if (spelling.nearest.chars[0] && spelling.distance <= LIKELY_TYPO)
            return spelling.nearest;
    }
    return (struct text){0};
}
