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

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct level_options choices[] = {
        {0}, {0}, {.level = 2}, {.walls = "1,3-9"}, {"*\xe2\x96\x88", .level = 1}};
    struct map map, copy;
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
