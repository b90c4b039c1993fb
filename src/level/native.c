#include "level/native.h"

#include "base/task.h"
#include "level/marks.h"

#include <string.h>

static bool is_comment(const char *line)
{
    return *skip_blanks(line) == ';';
}

static bool is_remark(const char *line)
{
    return is_comment(line) && !goal_in(line);
}

static bool is_row(const char *line)
{
    return !is_comment(line) && trimmed_length(line) > 0;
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
    if (!reading_begin(reading, block.width, block.height, true))
        return false;
    for (int y = 0; y < block.height && !task_abandoned(); y++) {
        const char *row = reading->lines->line[block.first + y];
        for (struct cell cell = {0, y}; cell.x < block.width; cell.x++)
            marks_put(reading, cell, (struct symbol){.glyph = (uint32_t)row[cell.x]},
                      row[cell.x] == '#', usual_role((uint32_t)row[cell.x]));
    }
    int remarks = 0;
    while (remarks < reading->lines->count && !goal_in(reading->lines->line[remarks]))
        remarks++;
    reading_caption(reading, remarks);
    return true;
}

void native_write(FILE *stream, const struct map *map, const struct lines *replaced)
{
    int line = 0, above = 0;
    for (; line < replaced->count &&
           (is_comment(replaced->line[line]) || !trimmed_length(replaced->line[line]));
         line++)
        if (is_remark(replaced->line[line]))
            above += fprintf(stream, "%s\n", replaced->line[line]) > 0;
    bool below = false;
    for (int i = line; i < replaced->count; i++)
        below |= is_remark(replaced->line[i]);
    /* A second mark keeps a caption from being taken for the goal. */
    const struct text caption = text_of("; %s", map->caption);
    if (!above && !below && map->caption[0])
        fprintf(stream, "%s%s\n", goal_in(caption.chars) ? ";" : "", caption.chars);
    map_print_rows(stream, map, MARK_STARTS | MARK_TARGET);
    for (; line < replaced->count; line++)
        if (is_remark(replaced->line[line]))
            fprintf(stream, "%s\n", replaced->line[line]);
    native_write_goals(stream, map);
}

void native_write_goals(FILE *stream, const struct map *map)
{
    for (int i = 0; i < map->goal_count; i++)
        if (map_open(map, map->goals[i]))
            fprintf(stream, "; " GOAL_COMMENT "%d,%d\n", map->goals[i].x, map->goals[i].y);
}
