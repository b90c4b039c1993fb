/* Any bytes as a Godot project: form feeds part them into a.tscn, b.tscn and tiles.tres. */
#include "base/numbers.h"
#include "level/level.h"

#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *const names[] = {"a.tscn", "b.tscn", "tiles.tres", "project.godot"};
static char folder[] = "/tmp/scurry-fuzz-XXXXXX";

static struct text path_of(int file)
{
    return text_of("%s/%s", folder, names[file]);
}

static void remove_project(void)
{
    for (int i = 0; i < COUNT_OF(names); i++)
        unlink(path_of(i).chars);
    rmdir(folder);
}

static void write_project(const uint8_t *data, size_t size)
{
    static bool has_folder;
    if (!has_folder && (!mkdtemp(folder) || atexit(remove_project) != 0))
        abort();
    has_folder = true;
    for (int i = 0; i < COUNT_OF(names); i++) {
        const uint8_t *feed = memchr(data, '\f', size);
        const size_t length = feed ? (size_t)(feed - data) : size;
        unlink(path_of(i).chars); /* to truncate it would wait for the disk */
        FILE *stream = fopen(path_of(i).chars, "we");
        if (!stream || fwrite(data, 1, length, stream) != length || fclose(stream) != 0)
            abort();
        data += length + (feed != NULL);
        size -= length + (feed != NULL);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const claimed[] = {"b"};
    const struct level_options options = {.claimed = claimed, .claimed_count = (int)(size % 2)};
    write_project(data, size);
    const struct text path = path_of(0);
    struct lines lines;
    struct map map;
    struct text message;
    if (lines_read(&lines, path.chars, &message) && level_read(&map, &lines, options, &message))
        map_free(&map);
    else if (!message.chars[0])
        abort();
    lines_free(&lines);
    return 0;
}
