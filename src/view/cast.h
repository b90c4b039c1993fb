/* Screens over time, as an asciicast of version 2: a line of JSON for each change. */
#ifndef SCURRY_VIEW_CAST_H
#define SCURRY_VIEW_CAST_H

#include "base/text.h"
#include "view/canvas.h"

struct cast;

/* The command goes in the header, and is not copied. NULL if the file cannot be written. */
struct cast *cast_open(const char *path, const char *command, bool colour, struct text *error);

/* Times are in seconds, on any clock: the cast starts with its first frame. */
void cast_frame(struct cast *cast, const struct canvas *canvas, double time);

/* Both free the cast. One that is discarded, or has no frames, leaves any old file as it was. */
bool cast_close(struct cast *cast, double time, struct text *error);
void cast_discard(struct cast *cast);

#endif
