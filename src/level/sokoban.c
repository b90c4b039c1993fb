#include "level/sokoban.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/task.h"
#include "level/drawing.h"

#include <ctype.h>
#include <stdlib.h>

#define TILES "#@+$*. -_"
#define DIGITS "0123456789"

enum { MOST_TILES = 1 << 16, DEEPEST_GROUP = 8 };

/* A level spelled out, with | after each row. */
struct board {
    char tiles[MOST_TILES];
    int length;
};

/* The lines of one level. */
struct run_span {
    int first, end;
};

static bool is_board_line(const char *line)
{
    const int length = trimmed_length(line);
    return strchr(line, '#') && *skip_blanks(line) != ';' &&
           !isdigit((unsigned char)line[length - 1]) &&
           (line[length - 1] == '#' || (int)strspn(line, TILES DIGITS "|()") >= length);
}

/* A line with a player and several rows is a level by itself, unless it ends by promising more. */
static bool is_whole_level(const char *line)
{
    return strchr(line, '|') && strpbrk(line, "@+") && line[trimmed_length(line) - 1] != '|';
}

/* The span starts zeroed. */
static bool next_level(const struct lines *lines, struct run_span *span)
{
    span->first = span->end;
    while (span->first < lines->count && !is_board_line(lines->line[span->first]))
        span->first++;
    if (span->first == lines->count || task_abandoned())
        return false;
    span->end = span->first + 1;
    if (!is_whole_level(lines->line[span->first]))
        while (span->end < lines->count && is_board_line(lines->line[span->end]))
            span->end++;
    return true;
}

/* Makes what the board holds from `start` on stand there so many times. */
static bool repeat(struct board *board, int start, long times)
{
    const int size = board->length - start;
    if (size == 0 || times < 1 || times > (MOST_TILES - 1 - start) / size)
        return false;
    for (; times > 1; times--, board->length += size)
        memcpy(board->tiles + board->length, board->tiles + start, size);
    return true;
}

/* A count stands before a tile, or before a group in round brackets. */
static bool expand_line(struct board *board, const char *line)
{
    struct {
        int start;
        long times;
    } groups[DEEPEST_GROUP];
    int depth = 0;
    for (const char *at = line, *end = line + trimmed_length(line); at < end; at++) {
        const size_t digits = strspn(at, DIGITS);
        const long times = digits ? strtol(at, NULL, 10) : 1;
        at += digits;
        if (*at == '(' && depth < DEEPEST_GROUP) {
            groups[depth].start = board->length;
            groups[depth++].times = times;
        } else if (*at == ')' && depth > 0) {
            depth--;
            if (!repeat(board, groups[depth].start, groups[depth].times))
                return false;
        } else if (is_one_of(*at, TILES "|")) {
            board->tiles[board->length++] = *at;
            if (!repeat(board, board->length - 1, times))
                return false;
        } else {
            return false;
        }
    }
    if (board->tiles[board->length - 1] != '|')
        board->tiles[board->length++] = '|';
    return depth == 0 && board->length < MOST_TILES;
}

/* Returns the index of the line that is at fault, or -1. */
static int expand(struct board *board, const struct lines *lines, struct run_span span)
{
    board->length = 0;
    for (int i = span.first; i < span.end; i++)
        if (!expand_line(board, lines->line[i]))
            return i;
    board->tiles[board->length] = '\0';
    return -1;
}

static int count_tiles(const struct board *board, const char *tiles)
{
    int count = 0;
    for (int i = 0; i < board->length; i++)
        count += is_one_of(board->tiles[i], tiles);
    return count;
}

/* A top row that is all wall, and has a count or a | after it. */
static bool begins_coded(const char *line)
{
    const char *end = line + strspn(line, "# -_()" DIGITS);
    if (!memchr(line, '#', end - line) || (*end != '|' && *end != '\0'))
        return false;
    for (const char *at = line; at < end; at++)
        if (isdigit((unsigned char)*at) && is_one_of(at[1], "#-_("))
            return true;
    return *end == '|' && strpbrk(end, "#") != NULL;
}

/* Digits and bars occur in drawings too, so the rules of the game must hold as well. */
bool sokoban_claims(const struct lines *lines)
{
    struct board *board = allocate(1, sizeof *board);
    bool found = false;
    for (struct run_span span = {0}; !found && next_level(lines, &span);)
        found = begins_coded(lines->line[span.first]) && expand(board, lines, span) < 0 &&
                count_tiles(board, "@+") == 1 && count_tiles(board, "$*") > 0 &&
                count_tiles(board, "$") == count_tiles(board, ".+");
    free(board);
    return found;
}

int sokoban_count(const struct lines *lines)
{
    int count = 0;
    for (struct run_span span = {0}; next_level(lines, &span);)
        count++;
    return count;
}

static bool read_board(struct reading *reading, const struct board *board, int line)
{
    struct row *rows = allocate(count_tiles(board, "|"), sizeof *rows);
    struct grid grid = {.first = rows, .end = rows};
    for (const char *at = board->tiles; *at; at += grid.end++->length + 1)
        *grid.end = (struct row){at, (int)strcspn(at, "|"), line, ROW_DRAWING};
    const bool ok = drawing_read(reading, &grid);
    free(rows);
    return ok;
}

bool sokoban_read(struct reading *reading)
{
    const int count = sokoban_count(reading->lines);
    struct run_span span = {0};
    for (int i = 0; i < max_int(reading->options.level, 1); i++)
        if (!next_level(reading->lines, &span))
            return reading_goes_on(reading) && reading_has_level(reading, count);
    struct board *board = allocate(1, sizeof *board);
    const int fault = expand(board, reading->lines, span);
    const bool ok = fault < 0 ? read_board(reading, board, span.first)
                              : REFUSE(reading, fault,
                                       "a run-length level is made of the tiles '%s', counts, | "
                                       "and paired brackets, and has under %d cells",
                                       TILES, MOST_TILES);
    free(board);
    if (ok)
        reading_note_others(reading, count);
    return ok;
}
