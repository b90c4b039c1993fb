/* Short texts held by value: messages, errors and sentences. What does not fit is cut. */
#ifndef SCURRY_BASE_TEXT_H
#define SCURRY_BASE_TEXT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

struct text {
    char chars[1024];
};

void text_set(struct text *text, const char *format, ...) PRINTF_LIKE(2);
void text_add(struct text *text, const char *format, ...) PRINTF_LIKE(2);
struct text text_of(const char *format, ...) PRINTF_LIKE(1);

/* Adds an item to a list, after a comma unless it is the first. */
void text_list(struct text *list, const char *item);

/* Sets the error and is false, so that a function can end with `return FAIL(error, ...)`. */
#define FAIL(error, ...) (text_set(error, __VA_ARGS__), false)

/* The shortest decimal that reads back as the same float. */
struct text text_float(float value);

/* With commas between the thousands. */
struct text text_count(int64_t value);

/* Steps over one character in the user's locale. Any that a terminal could obey comes as '?'. */
uint32_t text_next_printable(const char **cursor);

/* Writes a string that may hold a user's bytes. */
void print_safely(FILE *stream, const char *string);

/* Writes a space and then the word, quoted for a POSIX shell if it needs to be. */
void print_shell_word(FILE *stream, const char *word);

/* One line on standard error, after the program's name. */
void report(const char *format, ...) PRINTF_LIKE(1);

#endif
