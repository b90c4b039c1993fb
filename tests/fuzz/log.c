/* Any bytes as a log. What is read must be in order of time, and a path must stay on the map. */
#include "behaviours/demos.h"
#include "files/path.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void try_log(const struct lines *lines, struct log_context context)
{
    struct log log = {0};
    struct text message;
    const bool ok = log_read(&log, lines, context, &message);
    if (!ok && !message.chars[0])
        abort();
    for (int i = 0; ok && i < log.count; i++)
        if (log.rows[i].tick < (i > 0 ? log.rows[i - 1].tick : 0) ||
            (!context.demo &&
             !map_contains(context.map, (struct cell){(int)log.rows[i].x, (int)log.rows[i].y})))
            abort();
    log_free(&log);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct lines lines;
    struct text error;
    struct map map;
    map_init(&map, 9, 7);
    if (lines_from_memory(&lines, "fuzz", data, size, &error)) {
        const struct scale scale = size % 2 ? (struct scale){16, 30} : (struct scale){0};
        try_log(&lines, (struct log_context){&map, scale, NULL, NULL});
        try_log(&lines, (struct log_context){&map, scale, demo_find("chase"), NULL});
        try_log(&lines, (struct log_context){&map, scale, demo_find("all"), NULL});
    }
    lines_free(&lines);
    map_free(&map);
    return 0;
}
