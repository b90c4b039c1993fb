/* Any bytes as a map. Whatever is read must come back the same from the native format. */
#include "level/level.h"

#include "base/numbers.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool read_bytes(struct map *map, const void *bytes, size_t size,
                       struct level_options options)
{
    struct lines lines;
    struct text message;
    const bool ok = lines_from_memory(&lines, "fuzz", bytes, size, &message) &&
                    level_read(map, &lines, options, &message);
    lines_free(&lines);
    if (!ok && !message.chars[0])
        abort();
    return ok;
}

static void list(const void *bytes, size_t size)
{
    struct lines lines;
    struct text error;
    char *listing = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&listing, &length);
    if (lines_from_memory(&lines, "fuzz", bytes, size, &error))
        level_list(stream, &lines, (struct level_options){0}, &error);
    lines_free(&lines);
    fclose(stream);
    free(listing);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *solids[] = {"a"};
    static const struct level_options choices[] = {
        {0},
        {.walls = "2,b!=c,d", .solids = solids, .solid_count = 1, .enemies = "a"},
        {0},
        {.level = 2},
        {.claimed = solids, .claimed_count = 1, .goal = "*"},
        {.walls = "1,3-9"},
        {"*\xe2\x96\x88", .level = 1}};
    struct map map, copy;
    list(data, size);
    if (!read_bytes(&map, data, size, choices[size % COUNT_OF(choices)]))
        return 0;
    char *native = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&native, &length);
    level_write(stream, &map, &(struct lines){0});
    fclose(stream);
    if (!read_bytes(&copy, native, length, choices[0]) || copy.wall_hash != map.wall_hash ||
        copy.start_count != map.start_count)
        abort();
    free(native);
    map_free(&map);
    map_free(&copy);
    return 0;
}
