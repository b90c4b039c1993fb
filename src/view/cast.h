/* Screens over time, as an asciicast of version 2: a line of JSON for each change. */
#ifndef SCURRY_VIEW_CAST_H
#define SCURRY_VIEW_CAST_H

#include "base/text.h"
#include "view/canvas.h"

struct cast;

/* The command goes in the header, and is not copied. NULL if the file cannot be written. */
struct cast *cast_open(const char *path, const char *command, bool colour, struct text *error);

/*
 * Times are in seconds, on any clock: the cast starts with its first frame. It is false once a
 * frame could not be written, as on a full disk, and no more are taken.
 */
bool cast_frame(struct cast *cast, const struct canvas *canvas, double time);

/*
 * All three free the cast. If a frame could not be written, the first two fail: cast_close() saves
 * nothing, and cast_salvage() the frames before it. When nothing is saved, any old file stays.
 */
bool cast_close(struct cast *cast, double time, struct text *error);
bool cast_salvage(struct cast *cast, double time, struct text *error);
void cast_discard(struct cast *cast);

#endif
