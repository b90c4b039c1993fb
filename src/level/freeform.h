/* Text with no fixed format, which is searched for drawings and sheets. */
#ifndef SCURRY_LEVEL_FREEFORM_H
#define SCURRY_LEVEL_FREEFORM_H

#include "level/reading.h"

bool freeform_read(struct reading *reading);
int freeform_count(const struct lines *lines);

#endif
