/* What an operand of the command line names: a scene, a level or a rule. */
#ifndef SCURRY_FILES_OPERAND_H
#define SCURRY_FILES_OPERAND_H

#include "files/scene.h"
#include "level/level.h"

/*
 * Opens a path, "-" or a bundled name. If that is a scene, the whole of it is read and its demo
 * is set; else only its map. *message is as for level_read().
 */
bool operand_open(const char *operand, struct level_options options, struct scene *scene,
                  struct text *message);

/* The same, keeping only the map, with a note if there was more. */
bool operand_open_map(const char *operand, struct level_options options, struct map *map,
                      struct text *message);

/* Whether it is a bundled rule or a .lua file. Where a level would do, one that holds only that is
 * not. */
bool operand_names_rule(const char *operand, bool may_be_level);

#endif
