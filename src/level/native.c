/* scurry's own format: rows of # and . with @ for the target, & for starts and ; for comments. */
#include "level/reader.h"

#include <string.h>

static bool is_row(const char *line)
{
    return *skip_blanks(line) != ';' && trimmed_length(line) > 0;
}

struct block {
    int first, width, height;
};

/* The one unbroken block of equal rows; its height is 0 if the file is anything else. */
static struct block find_block(const struct lines *lines)
{
    struct block block = {0};
    int targets = 0;
    for (int i = 0; i < lines->count; i++) {
        const char *line = lines->line[i];
        if (!is_row(line))
            continue;
        if (block.height == 0)
            block = (struct block){i, trimmed_length(line), 0};
        for (const char *at = line; (at = strchr(at, '@')); at++)
            targets++;
        if (i != block.first + block.height++ || trimmed_length(line) != block.width ||
            (int)strspn(line, "#.@&") != block.width || targets > 1)
            return (struct block){0};
    }
    return block;
}

bool native_claims(const struct lines *lines)
{
    return find_block(lines).height > 0;
}

bool native_read(struct reading *reading)
{
    const struct block block = find_block(reading->lines);
    if (!reading_begin(reading, block.width, block.height))
        return false;
    for (int y = 0; y < block.height; y++) {
        const char *row = reading->lines->line[block.first + y];
        for (struct cell cell = {0, y}; cell.x < block.width; cell.x++) {
            map_set_wall(reading->map, cell, row[cell.x] == '#');
            map_take_mark(reading->map, cell, row[cell.x]);
        }
    }
    reading_caption(reading, reading->lines->count);
    return true;
}
