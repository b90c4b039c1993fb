/* Asking after files, and saving one so that a failure leaves the old one whole. */
#ifndef SCURRY_BASE_FILE_H
#define SCURRY_BASE_FILE_H

#include "base/text.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

/* A file being written beside its path, under a temporary name. */
struct draft {
    const char *name; /* as the user gave it; not owned */
    char path[PATH_MAX];
    char temporary[PATH_MAX + 8];
    FILE *stream;
};

bool draft_open(struct draft *draft, const char *path, struct text *error);

/* Closes the stream, and gives the file its name once it is on the disk. */
bool draft_commit(struct draft *draft, struct text *error);

void draft_discard(struct draft *draft);

/* Whether a draft can be expected to work, asked before the work that it is to keep. */
bool file_can_save(const char *path, struct text *error);

bool file_copy(const char *from, const char *to, struct text *error);

/*
 * Makes an empty file, with a number before its ending if the name is taken; no other process can
 * get the same one. *outcome is its path, or else the error.
 */
bool file_reserve(const char *stem, const char *ending, struct text *outcome);

/* What follows the last slash, or the whole path. */
const char *file_base_name(const char *path);

/* That, cut at its last dot. */
struct file_name {
    struct text stem;
    const char *ending; /* in the path, dot included; it may be empty */
};

struct file_name file_name(const char *path);

bool file_exists(const char *path);

/* Whether it is a regular file, and not empty. */
bool file_has_content(const char *path);

/* The first may be "-", for standard input. */
bool file_is_same(const char *a, const char *b);

/* The same, even if nothing is there yet. Either may be NULL. */
bool file_same_place(const char *a, const char *b);

#endif
