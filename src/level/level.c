#include "level/level.h"

#include "base/numbers.h"
#include "base/task.h"
#include "editors/editor.h"
#include "level/freeform.h"
#include "level/movingai.h"
#include "level/native.h"
#include "level/sokoban.h"

struct reader {
    bool (*claims)(const struct lines *lines); /* NULL claims every file */
    bool (*read)(struct reading *reading);
    int (*count)(const struct lines *lines); /* NULL if a file holds one level */
    bool fixed_walls;                        /* so --walls leaves the file to a later reader */
    bool has_names; /* of layers, objects and levels, for options to give */
};

static bool read_editor(struct reading *reading)
{
    return editor_read(reading->map, reading->lines, reading->options, reading->message);
}

/* The first that claims a file reads it. */
static const struct reader readers[] = {
    {.claims = editor_claims, .read = read_editor, .count = editor_level_count, .has_names = true},
    {.claims = movingai_claims, .read = movingai_read},
    {.claims = native_claims, .read = native_read, .fixed_walls = true},
    {.claims = sokoban_claims, .read = sokoban_read, .count = sokoban_count},
    {.read = freeform_read, .count = freeform_count},
};

static const struct reader *reader_for(const struct lines *lines, const char *walls)
{
    const struct reader *reader = readers;
    while (reader->claims && ((walls && reader->fixed_walls) || !reader->claims(lines)))
        reader++;
    return reader;
}

static bool needs_no_names(struct reading *reading)
{
    const struct level_options *options = &reading->options;
    const struct {
        bool given;
        const char *what, *instead;
    } named[] = {
        {options->solid_count > 0, "--solid", "choose its walls with --walls"},
        {options->player != NULL, "--player", "mark the player with @, or give --target X,Y"},
        {options->enemies != NULL, "--enemies", "mark each enemy with &, or give --start X,Y"},
        {options->level_name != NULL, "--level with a name", "give the grid's number, from 1"},
    };
    for (int i = 0; i < COUNT_OF(named); i++)
        if (named[i].given)
            return REFUSE(reading, -1,
                          "%s is for Tiled and LDtk files, and this is a text level; %s",
                          named[i].what, named[i].instead);
    return true;
}

static bool has_floor(struct reading *reading)
{
    return reading->map->open_count > 0 ||
           REFUSE(reading, -1,
                  "the map has no floor; draw some with '.', or choose the walls with --walls");
}

bool level_read(struct map *map, const struct lines *lines, struct level_options options,
                struct text *message)
{
    *map = (struct map){0};
    *message = (struct text){0};
    struct reading reading = {lines, options, map, message};
    const struct reader *reader = reader_for(lines, options.walls);
    const bool ok = (reader->has_names || needs_no_names(&reading)) &&
                    (reader->count || reading_has_level(&reading, 1)) && reader->read(&reading);
    if (!reading_goes_on(&reading) || !ok || !has_floor(&reading)) {
        map_free(map);
        return false;
    }
    map_set_label(map->name, lines->name);
    if (message->chars[0])
        lines_locate(lines, -1, message);
    return true;
}

bool level_is_native(const struct lines *lines)
{
    return native_claims(lines);
}

int level_count(const struct lines *lines)
{
    const struct reader *reader = reader_for(lines, NULL);
    const int count = reader->count ? reader->count(lines) : 1;
    /* A search that was cut short must not pass a level off as safe to overwrite. */
    return task_abandoned() ? max_int(count, 1) : count;
}

void level_write(FILE *stream, const struct map *map, const struct lines *replaced)
{
    native_write(stream, map, replaced);
}
