#include "level/reading.h"

#include "base/bounds.h"
#include "base/numbers.h"
#include "base/task.h"
#include "map/objects.h"

#include <strings.h>

bool reading_has_level(struct reading *reading, int count)
{
    return reading->options.level <= count ||
           REFUSE(reading, -1, "there is no grid %d; --level takes 1 to %d here",
                  reading->options.level, count);
}

bool reading_goes_on(struct reading *reading)
{
    return !task_abandoned() || REFUSE(reading, -1, "the reading was interrupted");
}

void reading_note_others(struct reading *reading, int count)
{
    if (count > 1 && reading->options.level == 0)
        reading_note(reading, "this is the first of %d grids, and --level picks another", count);
}

bool reading_begin(struct reading *reading, int width, int height, bool has_characters)
{
    if (width > MAX_MAP_SIDE || height > MAX_MAP_SIDE)
        return REFUSE(reading, -1, "the map is %d by %d; the limit is %d by %d cells", width,
                      height, MAX_MAP_SIDE, MAX_MAP_SIDE);
    map_init(reading->map, width, height);
    reading->map->contents = contents_create();
    if (reading->options.claimed_count > 0)
        contents_add_layer(reading->map->contents, "", width * height)->has_characters =
            has_characters;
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

const char *goal_in(const char *line)
{
    const char *text = *skip_blanks(line) == ';' ? skip_blanks(skip_blanks(line) + 1) : "";
    return strncasecmp(text, GOAL_COMMENT, sizeof GOAL_COMMENT - 1) == 0
               ? skip_blanks(text + sizeof GOAL_COMMENT - 1)
               : NULL;
}

void reading_caption(struct reading *reading, int line)
{
    const struct lines *lines = reading->lines;
    const bool first_grid = reading->options.level <= 1;
    for (int i = first_grid ? 0 : max_int(line - 2, 0); i < line && !reading->map->caption[0];
         i++) {
        const char *text = skip_blanks(lines->line[i]);
        if (*text == ';' && !goal_in(text))
            map_set_label(reading->map->caption, skip_blanks(text + 1));
    }
}
