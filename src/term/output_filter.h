/*
 * Edits what ncurses writes. It sends both colours whenever either changes, and resets them for
 * every change of weight; sending only what differs, and only when it will be seen, halves a
 * frame. REP is spelled out, as mosh and others claim to be xterm but lack it.
 */
#ifndef SCURRY_TERM_OUTPUT_FILTER_H
#define SCURRY_TERM_OUTPUT_FILTER_H

#include "term/grounds.h"

#include <stdbool.h>
#include <stdio.h>

struct rendition {
    int ink, ground; /* 0 for the terminal's own, else one more than the colour's number */
    bool bold;
};

struct output_filter {
    struct rendition wanted, sent;
    bool in_sync;  /* `sent` is right; clear it when anything else has written to the terminal */
    bool verbatim; /* renditions pass unchanged: set it unless the terminal has 256 colours */
    const char *unwanted;          /* a sequence to leave out, or NULL */
    const struct grounds *grounds; /* what the numbers of grounds stand for; NULL for the palette */
};

/* Copies a frame of ECMA-48 output. */
void output_filter_copy(struct output_filter *filter, const char *frame, size_t size, FILE *out);

#endif
