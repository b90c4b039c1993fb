/* Asking after files, and saving one so that a failure leaves the old one whole. */
#ifndef SCURRY_BASE_FILE_H
#define SCURRY_BASE_FILE_H

#include "base/text.h"

#include <stdbool.h>
#include <stdio.h>

typedef void writer_function(FILE *stream, const void *subject);

/* Writes beside the path under a temporary name, and renames that once it is on the disk. */
bool file_save(const char *path, writer_function *writer, const void *subject, struct text *error);

/* Whether file_save() can be expected to work, asked before the work that it is to keep. */
bool file_can_save(const char *path, struct text *error);

bool file_exists(const char *path);
bool file_is_same(const char *a, const char *b);

#endif
