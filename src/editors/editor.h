/* Levels as Tiled, LDtk and Godot save them. */
#ifndef SCURRY_EDITORS_EDITOR_H
#define SCURRY_EDITORS_EDITOR_H

#include "base/lines.h"
#include "editors/options.h"
#include "editors/tree.h"
#include "map/map.h"

/* A file that is parsed once for all its levels. Any number of threads may read it. */
struct parsed_file {
    struct lines lines;
    struct node_pool pool;
    const struct node *root;
};

/* NULL unless it is an editor's file, and sound. The path must outlive it. */
struct parsed_file *parsed_file_open(const char *path);
void parsed_file_close(struct parsed_file *file);

/* Whether it is for editor_read() to read, or to refuse by name. */
bool editor_claims(const struct lines *lines);

/*
 * On success *message holds a note on what was taken; else the error, and there is no map. Only
 * the error starts with the file's name.
 */
bool editor_read(struct map *map, const struct lines *lines, struct level_options options,
                 struct text *message);

/* The highest number that --level takes, or 0 if the file cannot be read. */
int editor_level_count(const struct lines *lines);

/* Counts 0 for a tileset or the like, and 1 or more for a level, even if damaged. Adds names. */
int editor_level_names(const struct lines *lines, struct strings *names);

/* Prints the levels, and the layers, properties and classes of the chosen one. */
bool editor_list(FILE *stream, const struct lines *lines, struct level_options options,
                 struct text *error);

#endif
