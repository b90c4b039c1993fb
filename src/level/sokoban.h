/* Sokoban's run-length form, as in 5#|#@$.#|5#. A level that is spelled out is only a drawing. */
#ifndef SCURRY_LEVEL_SOKOBAN_H
#define SCURRY_LEVEL_SOKOBAN_H

#include "level/reading.h"

bool sokoban_claims(const struct lines *lines);
bool sokoban_read(struct reading *reading);
int sokoban_count(const struct lines *lines);

#endif
