#include "level/level.h"

#include "base/numbers.h"
#include "base/parse.h"
#include "base/printable.h"
#include "base/task.h"
#include "editors/editor.h"
#include "editors/note.h"
#include "level/freeform.h"
#include "level/marks.h"
#include "level/movingai.h"
#include "level/native.h"
#include "level/sokoban.h"
#include "map/objects.h"
#include "map/selector.h"

struct level_reader {
    bool (*claims)(const struct lines *lines); /* NULL claims every file */
    bool (*read)(struct reading *reading);
    int (*count)(const struct lines *lines); /* NULL if a file holds one level */
    bool fixed_walls;                        /* so --walls leaves the file to a later reader */
};

/* The first that claims a text reads it. */
static const struct level_reader readers[] = {
    {.claims = movingai_claims, .read = movingai_read},
    {.claims = native_claims, .read = native_read, .fixed_walls = true},
    {.claims = sokoban_claims, .read = sokoban_read, .count = sokoban_count},
    {.read = freeform_read, .count = freeform_count},
};

static const struct level_reader *reader_for(const struct lines *lines, const char *walls)
{
    const struct level_reader *reader = readers;
    while (reader->claims && ((walls && reader->fixed_walls) || !reader->claims(lines)))
        reader++;
    return reader;
}

/* A game's selector that is only for an editor's files leaves a sketch of one to its own marks. */
static const char *for_text(const struct level_options *options, const char *selector)
{
    struct text terms = {0};
    marks_add_terms(&terms, selector, true);
    return options->claimed_count > 0 && !terms.chars[0] ? NULL : selector;
}

/* In text, --solid says what --walls does. */
static bool suit_options(struct reading *reading, struct text *walls)
{
    struct level_options *options = &reading->options;
    if (options->level_name)
        return REFUSE(reading, -1,
                      "--level with a name is for an editor's file, and this is a text level; give "
                      "the grid's number, from 1");
    options->player = for_text(options, options->player);
    options->goal = for_text(options, options->goal);
    for (int i = 0; i < options->solid_count; i++)
        marks_add_terms(walls, options->solids[i], true);
    if (walls->chars[0] && !options->walls)
        options->walls = walls->chars;
    return options->solid_count == 0 || options->walls || options->claimed_count > 0 ||
           REFUSE(reading, -1, NO_SUCH_MARK, "--solid", options->solids[0]);
}

/* In a file of several grids, such a comment would not say which it is for. */
static bool read_goals(struct reading *reading)
{
    struct map *map = reading->map;
    const struct lines *lines = reading->lines;
    for (int i = 0; i < lines->count && !reading->options.goal; i++) {
        const char *place = goal_in(lines->line[i]);
        struct cell goal;
        if (!place)
            continue;
        if (map->goal_count == 0 && level_count(lines) > 1)
            break;
        if (!parse_pair(text_of("%.*s", trimmed_length(place), place).chars, ",", &goal.x,
                        &goal.y) ||
            !map_open(map, goal))
            return REFUSE(reading, i, "the goal must be a cell of floor, such as 12,7");
        map_add_goal(map, goal);
    }
    return true;
}

static bool read_text(struct reading *reading)
{
    struct text walls = {0};
    if (!suit_options(reading, &walls))
        return false;
    const struct level_reader *reader = reader_for(reading->lines, reading->options.walls);
    const struct map *map = reading->map;
    if (!(reader->count || reading_has_level(reading, 1)) || !reader->read(reading) ||
        !marks_finish(reading) || !read_goals(reading))
        return false;
    /* A file that needed no guess is taken to mean what it leaves out. */
    if (reading->message->chars[0])
        note_missing(reading->message,
                     (map->has_target ? 0 : ROLE_PLAYER) | (map->start_count > 0 ? 0 : ROLE_ENEMY) |
                         (map->goal_count > 0 ? 0 : ROLE_GOAL),
                     &reading->options);
    return true;
}

/* Only a game needs them all. */
static bool objects_fit(struct reading *reading)
{
    struct map *map = reading->map;
    if (map->contents->object_count <= MAX_OBJECTS)
        return true;
    contents_release(map->contents);
    map->contents = NULL;
    return reading->options.claimed_count == 0 ||
           REFUSE(reading, -1, "it has more than a game's limit of %s objects",
                  text_count(MAX_OBJECTS).chars);
}

static bool has_floor(struct reading *reading)
{
    return reading->map->open_count > 0 ||
           REFUSE(reading, -1,
                  "the map has no floor; draw some with '.', or choose the walls with --walls");
}

/* It comes first, as a way through a locked door is the answer to another question. */
static void note_left_over(const struct reading *reading)
{
    const struct level_options *options = &reading->options;
    const struct text left =
        contents_left_over(reading->map->contents, options->claimed, options->claimed_count);
    if (left.chars[0])
        text_set(reading->message,
                 "nothing stands for %s; 'scurry new' writes a game that has them%s%s", left.chars,
                 reading->message->chars[0] ? "; " : "", reading->message->chars);
}

bool level_read(struct map *map, const struct lines *lines, struct level_options options,
                struct text *message)
{
    *map = (struct map){0};
    *message = (struct text){0};
    struct reading reading = {lines, options, map, .message = message};
    const bool ok =
        editor_claims(lines) ? editor_read(map, lines, options, message) : read_text(&reading);
    if (!reading_goes_on(&reading) || !ok || !has_floor(&reading) || !objects_fit(&reading)) {
        map_free(map);
        return false;
    }
    map_set_label(map->name, lines->name);
    if (options.is_played)
        note_left_over(&reading);
    if (message->chars[0])
        lines_locate(lines, -1, message);
    return true;
}

bool level_list(FILE *stream, const struct lines *lines, struct level_options options,
                struct text *error)
{
    if (editor_claims(lines))
        return editor_list(stream, lines, options, error);
    struct map map = {0};
    struct counts symbols = {0};
    *error = (struct text){0};
    const bool ok = read_text(&(struct reading){lines, options, &map, error, .symbols = &symbols});
    for (int i = 0; ok && i < symbols.names.count; i++) {
        print_safely(stream, text_of("'%s': %s", counts_name(&symbols, i),
                                     text_count(symbols.times[i]).chars)
                                 .chars);
        fputc('\n', stream);
    }
    counts_free(&symbols);
    map_free(&map);
    return ok;
}

bool level_is_native(const struct lines *lines)
{
    return native_claims(lines);
}

int level_count(const struct lines *lines)
{
    const struct level_reader *reader = reader_for(lines, NULL);
    const int count = editor_claims(lines) ? editor_level_count(lines)
                      : reader->count      ? reader->count(lines)
                                           : 1;
    /* A search that was cut short must not pass a level off as safe to overwrite. */
    return task_abandoned() ? max_int(count, 1) : count;
}

int level_names(const struct lines *lines, struct strings *names)
{
    return editor_claims(lines) ? editor_level_names(lines, names) : level_count(lines);
}

void level_write(FILE *stream, const struct map *map, const struct lines *replaced)
{
    native_write(stream, map, replaced);
}

void level_print(FILE *stream, const struct map *map)
{
    map_print_rows(stream, map, MARK_STARTS | MARK_TARGET);
    native_write_goals(stream, map);
}
