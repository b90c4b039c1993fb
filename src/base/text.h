/* Short texts held by value: messages, errors and sentences. What does not fit is cut. */
#ifndef SCURRY_BASE_TEXT_H
#define SCURRY_BASE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))
#define VPRINTF_LIKE(position) __attribute__((format(printf, position, 0)))

struct text {
    char chars[1024];
};

struct text text_of(const char *format, ...) PRINTF_LIKE(1);
struct text text_of_list(const char *format, va_list arguments) VPRINTF_LIKE(1);

/* The old text may be one of the arguments of the first, but not of the second. */
void text_set(struct text *text, const char *format, ...) PRINTF_LIKE(2);
void text_add(struct text *text, const char *format, ...) PRINTF_LIKE(2);

/* Adds an item to a list, after a comma unless it is the first. */
void text_list(struct text *list, const char *item);

/* Sets the error and is false, so that a function can end with `return FAIL(error, ...)`. */
#define FAIL(error, ...) (text_set(error, __VA_ARGS__), false)

/* The shortest decimal that reads back as the same float. */
struct text text_float(float value);

/* With commas between the thousands. */
struct text text_count(int64_t value);

/* The ending of a noun that follows the count. */
static inline const char *plural(double count)
{
    return count == 1 ? "" : "s";
}

/* Takes the text up to the first of the separators, and steps over that. */
struct text text_take(const char **cursor, const char *separators);

/* Whether a text has a word, with no letter, digit or _ next to it. */
bool has_word(const char *text, const char *word);

/* Finds the name that a misspelt one is most like. Starts zeroed but for `typed`. */
struct spelling {
    const char *typed;
    struct text nearest; /* empty until a name has been offered */
    int distance;        /* the characters to add, drop or change to turn one into the other */
};

/* Returns whether this name is the nearest so far. The earlier wins a tie. */
bool spelling_offer(struct spelling *spelling, const char *name);

#endif
