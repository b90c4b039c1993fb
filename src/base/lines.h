/* A text file as its lines, whatever they ended with. */
#ifndef SCURRY_BASE_LINES_H
#define SCURRY_BASE_LINES_H

#include "base/text.h"

#include <stdbool.h>
#include <stddef.h>

struct lines {
    const char *name; /* for messages; not owned */
    char **line;
    int count;
    bool unfinished; /* the last line has no ending */
    char *bytes;
};

/* Both refuse anything but UTF-8 text, and drop a BOM. The path "-" is standard input. */
bool lines_read(struct lines *lines, const char *path, struct text *error);
bool lines_from_memory(struct lines *lines, const char *name, const void *bytes, size_t size,
                       struct text *error);
void lines_free(struct lines *lines);

/* Like FAIL, after the file's name and the number of line[index]; an index of -1 names no line. */
#define FAIL_AT(error, lines, index, ...)                                                          \
    (text_set(error, __VA_ARGS__), lines_locate(lines, index, error), false)
void lines_locate(const struct lines *lines, int index, struct text *message);

const char *skip_blanks(const char *line);

/* The length without the blanks at the end. */
int trimmed_length(const char *line);

/* What follows the words if the line starts with them, in any letter case; else NULL. */
const char *after_words(const char *line, const char *words);

#endif
