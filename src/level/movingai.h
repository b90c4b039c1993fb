/* Moving AI's benchmark maps: "type", "height" and "width" lines, "map", and then the rows. */
#ifndef SCURRY_LEVEL_MOVINGAI_H
#define SCURRY_LEVEL_MOVINGAI_H

#include "level/reading.h"

bool movingai_claims(const struct lines *lines);
bool movingai_read(struct reading *reading);

#endif
