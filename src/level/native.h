/* scurry's own format: rows of # and . with @ for the target, & for starts and ; for comments. */
#ifndef SCURRY_LEVEL_NATIVE_H
#define SCURRY_LEVEL_NATIVE_H

#include "level/reading.h"

bool native_claims(const struct lines *lines);
bool native_read(struct reading *reading);
void native_write(FILE *stream, const struct map *map, const struct lines *replaced);
void native_write_goals(FILE *stream, const struct map *map);

#endif
