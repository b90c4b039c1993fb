#include "level/level.h"

#include "base/bounds.h"
#include "base/numbers.h"
#include "level/reader.h"

#include <string.h>

bool reading_begin(struct reading *reading, int width, int height)
{
    if (width > MAX_MAP_SIDE || height > MAX_MAP_SIDE)
        return REFUSE(reading, -1, "the map is %d by %d; the limit is %d by %d cells", width,
                      height, MAX_MAP_SIDE, MAX_MAP_SIDE);
    map_init(reading->map, width, height);
    return true;
}

void reading_note(struct reading *reading, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_add(reading->message, "%s%s", reading->message->chars[0] ? "; " : "",
             text_of_list(format, arguments).chars);
    va_end(arguments);
}

void reading_caption(struct reading *reading, int line)
{
    const struct lines *lines = reading->lines;
    const bool first_grid = reading->options.level <= 1;
    for (int i = first_grid ? 0 : max_int(line - 2, 0); i < line && !reading->map->caption[0];
         i++) {
        const char *text = skip_blanks(lines->line[i]);
        if (*text == ';')
            map_set_label(reading->map->caption, skip_blanks(text + 1));
    }
}

/* Editors' files whose tiles are not rows of text. */
static bool is_readable(struct reading *reading)
{
    static const char from_tiled[] =
        "in Tiled, export it as CSV, or set the map's Tile Layer Format to CSV and save it as .tmx";
    static const char from_ldtk[] =
        "in LDtk, turn on Super Simple Export, and open the IntGrid layer's CSV";
    static const struct {
        const char *sign, *what, *remedy;
    } closed[] = {
        {"encoding=\"base64\"", "a Tiled map in base64", from_tiled},
        {"<tile gid=", "a Tiled map in XML tiles", from_tiled},
        {"<chunk ", "an infinite Tiled map", "in Tiled, export it as CSV"},
        {"\"tilewidth\"", "a Tiled map in JSON", from_tiled},
        {"\"intGridCsv\"", "an LDtk project", from_ldtk},
        {"\"jsonVersion\"", "an LDtk project", from_ldtk},
    };
    for (int line = 0; line < reading->lines->count; line++)
        for (int i = 0; i < COUNT_OF(closed); i++)
            if (strstr(reading->lines->line[line], closed[i].sign))
                return REFUSE(reading, -1, "this is %s; %s", closed[i].what, closed[i].remedy);
    return true;
}

static bool has_level(struct reading *reading, int count)
{
    return reading->options.level <= count ||
           REFUSE(reading, -1, "there is no grid %d; --level takes 1 to %d here",
                  reading->options.level, count);
}

static bool read_found(struct reading *reading, struct finds finds)
{
    if (finds.count == 0)
        return REFUSE(
            reading, -1,
            "no map found; draw rows of # and . or give rows of numbers, as in scurry-map(5)");
    if (!has_level(reading, finds.count))
        return false;
    if (finds.interruption)
        return REFUSE(reading, finds.interruption->line,
                      "this line is no row, yet has rows above and below; mend it, or make it a "
                      "comment with ;");
    for (const struct row *row = finds.chosen.first; row < finds.chosen.end; row++)
        if (row->length > LONGEST_ROW && row_has_cells(row))
            return REFUSE(reading, row->line,
                          "this row is over %d MiB long, and the limit is %d cells; put each row "
                          "on a line, or in brackets, of its own",
                          LONGEST_ROW >> 20, MAX_MAP_SIDE);
    const bool ok = (finds.chosen.numeric ? sheet_read : drawing_read)(reading, finds.chosen);
    if (ok && finds.stray)
        reading_note(reading, "skipped line %d, which is not part of a grid",
                     finds.stray->line + 1);
    if (finds.count > 1 && reading->options.level == 0)
        reading_note(reading, "this is the first of %d grids, and --level picks another",
                     finds.count);
    return ok;
}

static bool read_grid(struct reading *reading)
{
    struct rows rows;
    rows_make(&rows, reading->lines, reading->options.walls);
    const bool ok = read_found(reading, grids_find(&rows, max_int(reading->options.level, 1)));
    rows_free(&rows);
    return ok;
}

static bool read_any(struct reading *reading)
{
    if (movingai_claims(reading->lines))
        return has_level(reading, 1) && movingai_read(reading);
    if (!reading->options.walls && native_claims(reading->lines))
        return has_level(reading, 1) && native_read(reading);
    return is_readable(reading) && read_grid(reading);
}

bool level_read(struct map *map, const struct lines *lines, struct level_options options,
                struct text *message)
{
    *map = (struct map){0};
    *message = (struct text){0};
    struct reading reading = {lines, options, map, message};
    const bool ok =
        read_any(&reading) &&
        (map->open_count > 0 ||
         REFUSE(&reading, -1,
                "the map has no floor; draw some with '.', or choose the walls with --walls"));
    if (!ok) {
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
    if (movingai_claims(lines) || native_claims(lines))
        return 1;
    struct rows rows;
    rows_make(&rows, lines, NULL);
    const int count = grids_find(&rows, 1).count;
    rows_free(&rows);
    return count;
}

static bool is_comment(const char *line)
{
    return *skip_blanks(line) == ';';
}

void level_write(FILE *stream, const struct map *map, const struct lines *replaced)
{
    int line = 0, above = 0;
    for (; line < replaced->count &&
           (is_comment(replaced->line[line]) || !trimmed_length(replaced->line[line]));
         line++)
        if (is_comment(replaced->line[line]))
            above += fprintf(stream, "%s\n", replaced->line[line]) > 0;
    bool below = false;
    for (int i = line; i < replaced->count; i++)
        below |= is_comment(replaced->line[i]);
    if (!above && !below && map->caption[0])
        fprintf(stream, "; %s\n", map->caption);
    map_print_rows(stream, map, MARK_STARTS | MARK_TARGET);
    for (; line < replaced->count; line++)
        if (is_comment(replaced->line[line]))
            fprintf(stream, "%s\n", replaced->line[line]);
}
