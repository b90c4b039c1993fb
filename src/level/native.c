#include "level/native.h"

#include "base/parse.h"
#include "base/task.h"

#include <string.h>
#include <strings.h>

static bool is_comment(const char *line)
{
    return *skip_blanks(line) == ';';
}

/* The goal is in a comment, so that the rows keep their four characters. */
static const char goal_words[] = "scurry: goal ";

static const char *goal_in(const char *line)
{
    const char *text = is_comment(line) ? skip_blanks(skip_blanks(line) + 1) : "";
    return strncasecmp(text, goal_words, sizeof goal_words - 1) == 0
               ? skip_blanks(text + sizeof goal_words - 1)
               : NULL;
}

static bool read_goal(struct reading *reading)
{
    struct map *map = reading->map;
    for (int i = 0; i < reading->lines->count; i++) {
        const char *place = goal_in(reading->lines->line[i]);
        if (!place)
            continue;
        struct cell goal;
        if (!parse_pair(text_of("%.*s", trimmed_length(place), place).chars, ",", &goal.x,
                        &goal.y) ||
            !map_open(map, goal))
            return REFUSE(reading, i, "the goal must be a cell of floor, such as 12,7");
        map_add_goal(map, goal);
    }
    return true;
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
    if (!reading_begin(reading, block.width, block.height))
        return false;
    for (int y = 0; y < block.height && !task_abandoned(); y++) {
        const char *row = reading->lines->line[block.first + y];
        for (struct cell cell = {0, y}; cell.x < block.width; cell.x++) {
            map_set_wall(reading->map, cell, row[cell.x] == '#');
            map_take_mark(reading->map, cell, row[cell.x]);
        }
    }
    int remarks = 0;
    while (remarks < reading->lines->count && !goal_in(reading->lines->line[remarks]))
        remarks++;
    reading_caption(reading, remarks);
    return read_goal(reading);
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
    for (int i = 0; i < map->goal_count; i++)
        if (map_open(map, map->goals[i]))
            fprintf(stream, "; %s%d,%d\n", goal_words, map->goals[i].x, map->goals[i].y);
}
