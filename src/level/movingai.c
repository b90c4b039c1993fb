#include "level/movingai.h"

#include "base/parse.h"
#include "base/task.h"
#include "level/marks.h"
#include "level/walls.h"

#include <limits.h>
#include <string.h>

static int find_header(const struct lines *lines)
{
    for (int i = 0; i < lines->count; i++)
        if (after_words(lines->line[i], "type octile") ||
            (i + 1 < lines->count && after_words(lines->line[i], "type") &&
             after_words(lines->line[i + 1], "height")))
            return i;
    return -1;
}

bool movingai_claims(const struct lines *lines)
{
    return find_header(lines) >= 0;
}

static void read_side(const char *line, const char *name, int *side)
{
    const char *value = after_words(line, name);
    if (value && !parse_int(text_of("%.*s", trimmed_length(value), value).chars, 1, INT_MAX, side))
        *side = 0;
}

bool movingai_read(struct reading *reading)
{
    const struct lines *lines = reading->lines;
    int width = 0, height = 0, at = find_header(lines);
    for (; at < lines->count && !after_words(lines->line[at], "map"); at++) {
        read_side(lines->line[at], "width", &width);
        read_side(lines->line[at], "height", &height);
    }
    if (at == lines->count || width == 0 || height == 0)
        return REFUSE(reading, -1,
                      "a Moving AI header needs the lines 'height N', 'width N' and 'map'");
    if (!reading_begin(reading, width, height, true))
        return false;

    const struct text walls =
        wall_characters(reading->options.walls ? reading->options.walls : "@OTW");
    int y = 0;
    for (at++; at < lines->count && !task_abandoned(); at++) {
        const char *row = skip_blanks(lines->line[at]);
        const int length = trimmed_length(row);
        if (length == 0 || *row == ';' || *row == '`')
            continue;
        if (y == height)
            return REFUSE(reading, at, "more rows than the header's height of %d", height);
        if (length != width)
            return REFUSE(reading, at, "row has %d cell%s, expected %d", length, plural(length),
                          width);
        for (struct cell cell = {0, y++}; cell.x < width; cell.x++)
            marks_put(reading, cell, (struct symbol){.glyph = (unsigned char)row[cell.x]},
                      strchr(walls.chars, row[cell.x]) != NULL, 0);
    }
    if (y < height)
        return REFUSE(reading, -1, "the file is cut short: %d row%s, expected %d", y, plural(y),
                      height);
    return true;
}
