/* The table of options, which parsing, --help and the completions all read. */
#ifndef SCURRY_CLI_OPTIONS_H
#define SCURRY_CLI_OPTIONS_H

#include "base/text.h"

#include <stddef.h>

struct request;
struct option_row;

/* One use of an option, and where its value is to go. */
struct argument {
    const struct option_row *row;
    const char *text; /* empty for a flag */
    void *member;     /* of the request; in a list, the new item */
    struct request *request;
};

/* Scripts shorten options, so a shortening means the oldest option that it fits. */
enum release { V1_0, V1_1, V1_2, NEWEST_RELEASE = V1_2 };

enum option_flags {
    SHAPES_RUN = 1,  /* so the replay of a scene cannot honour it */
    READS_LEVEL = 2, /* so it needs a MAP */
    INPUT_FILE = 4,  /* which no output may replace */
    OUTPUT_FILE = 8,
    ADDS_UP = 16 /* its reader keeps each value; otherwise only a list may take several */
};

struct option_row {
    const char *name;
    const char *value; /* what --help calls it, or NULL for a flag */
    const char *help;
    enum release release; /* that first had it */
    unsigned commands;    /* a bit for each that it is for */
    unsigned flags;
    char letter;

    bool (*read)(struct argument argument); /* one for each type of value */
    size_t offset, size;                    /* in struct request; the size is an item's in a list */
    size_t count_offset;                    /* of a list's count, or 0 */
    size_t given_offset;                    /* of a bool that says it was given, or 0 */
    double min, max;
    const char *suffix;  /* a number's optional unit, or the ending of a picture's name */
    const char *expects; /* for errors; a number's range speaks for itself */
};

enum { MOST_OPTIONS = 96 };

extern const struct option_row option_rows[]; /* ends with a NULL name */

/* Such as "a number from 0 to 100". */
struct text option_expects(const struct option_row *row);

/* `earlier` is the text that this option was last given, or NULL. */
bool option_take(struct request *request, const struct option_row *row, const char *text,
                 const char *earlier, struct text *error);

/* What a row of text has been given, or NULL. */
const char *option_text(const struct request *request, const struct option_row *row);

void options_free(struct request *request);

#endif
