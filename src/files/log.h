/* Places over time, from a game's or a spreadsheet's CSV. scurry-run(1) gives the format. */
#ifndef SCURRY_FILES_LOG_H
#define SCURRY_FILES_LOG_H

#include "base/lines.h"
#include "sim/move.h"
#include "sim/units.h"
#include "sim/world.h"

struct log_row {
    int tick;
    int line; /* an index into the file's lines */
    uint32_t id;
    const struct kind *kind; /* NULL if the log does not say */
    double x, y;             /* in cells */
    bool has_move;
    enum move move;
};

/* Starts zeroed. */
struct log {
    struct log_row *rows; /* in the order of their ticks */
    int count, capacity;
    bool whole_cells; /* it names cells, and no places within them */
};

/* What a log is read against. */
struct log_context {
    const struct map *map;
    struct scale scale;      /* without a tile, the map's own is used */
    const struct demo *demo; /* whose agents it follows; NULL if it follows the target */
    const struct demo *game; /* whose moves it may name, if it follows the player; or NULL */
};

/* *message is the error, a note, or empty. Free the log whether or not they succeed. */
bool log_read(struct log *log, const struct lines *lines, struct log_context context,
              struct text *message);
bool log_open(struct log *log, const char *file, struct log_context context, struct text *message);
void log_free(struct log *log);

/* The index of the first row at or after a tick; the count if there is none. */
int log_find(const struct log *log, int tick);

#endif
