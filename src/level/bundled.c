#include "level/bundled.h"

#include "base/printable.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const struct bundled_file *bundled_file_find(const struct bundled_file *table, const char *name)
{
    for (const struct bundled_file *bundled = table; bundled->name; bundled++)
        if (strcmp(bundled->name, name) == 0)
            return bundled;
    return NULL;
}

struct text bundled_file_names(const struct bundled_file *table)
{
    struct text names = {0};
    for (const struct bundled_file *bundled = table; bundled->name; bundled++)
        text_list(&names, bundled->name);
    return names;
}

const struct bundled_file *bundled_find(const char *name)
{
    return bundled_file_find(bundled_maps, name);
}

struct text bundled_names(void)
{
    return bundled_file_names(bundled_maps);
}

bool bundled_read(struct map *map, const char *name, struct level_options options,
                  struct text *message)
{
    const struct bundled_file *bundled = bundled_find(name);
    if (!bundled)
        return FAIL(message, "%.400s: no such file; give a path or a bundled map: %s", name,
                    bundled_names().chars);
    struct lines lines;
    const bool ok = lines_from_memory(&lines, name, bundled->bytes, bundled->size, message) &&
                    level_read(map, &lines, options, message);
    lines_free(&lines);
    map->bundled = true;
    return ok;
}

void bundled_open(struct map *map, const char *name)
{
    struct text error;
    if (!bundled_read(map, name, (struct level_options){0}, &error)) {
        report("%s", error.chars);
        abort();
    }
}
