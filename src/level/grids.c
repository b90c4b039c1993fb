/* Finds the grids in a file: runs of rows, set apart by titles, comments, prose or markup. */
#include "level/reader.h"

#include "level/fields.h"
#include "level/look.h"

#include <string.h>

enum { FEWEST_ROWS = 3 }; /* a shorter run is a stray, if there is a longer one */

static bool is_gridlike(const struct row *row)
{
    return row->look == ROW_NUMBERS || row->look == ROW_DRAWING;
}

/* Whether a row full of letters still belongs to the drawing beside it. */
static bool fits_beside(const struct row *wordy, const struct row *drawn, bool enclosed)
{
    const struct row row = row_trimmed(*wordy), other = row_trimmed(*drawn);
    if (drawn->look != ROW_DRAWING || !memchr(row.text, *other.text, row.length))
        return false;
    const bool walled = row.text[0] == *other.text && row.text[row.length - 1] == *other.text;
    return enclosed ? walled || row.length == other.length
                    : row.length == other.length && !memchr(row.text, ' ', row.length);
}

/* Cuts off words that stand beside a row, beyond the width of the row next to it. */
static void cut_remark(struct row *row, const struct row *neighbour)
{
    const struct row other = row_trimmed(*neighbour);
    const int width = (int)(other.text - neighbour->text) + other.length;
    if (!is_gridlike(neighbour) || !row_has_cells(row) || width < FEWEST_ROWS ||
        row->length <= width || row->text[width] != ' ' || row->text[width - 1] == ' ')
        return;
    const struct row kept = {row->text, width, row->line, neighbour->look};
    const struct row remark = {row->text + width, row->length - width, row->line, ROW_WORDS};
    const enum row_look remark_look = look_of(&remark, NULL);
    if ((remark_look == ROW_WORDS || remark_look == ROW_COMMENT) &&
        look_of(&kept, NULL) == neighbour->look && memchr(kept.text, *other.text, width))
        *row = kept;
}

static void cut_remarks(struct rows *rows)
{
    for (int i = 1; i < rows->count; i++)
        cut_remark(&rows->items[i], &rows->items[i - 1]);
    for (int i = rows->count - 2; i >= 0; i--)
        cut_remark(&rows->items[i], &rows->items[i + 1]);
}

static void adopt_wordy_rows(struct rows *rows)
{
    for (int i = 0; i < rows->count; i++) {
        struct row *row = &rows->items[i];
        const bool has_before = i > 0, has_after = i + 1 < rows->count;
        const bool enclosed = has_before && has_after && is_gridlike(row - 1) &&
                              (is_gridlike(row + 1) || *row[1].text == *row[-1].text);
        if (row->look == ROW_WORDS && ((has_before && fits_beside(row, row - 1, enclosed)) ||
                                       (has_after && fits_beside(row, row + 1, false))))
            row->look = ROW_DRAWING;
    }
}

static int height_of(struct grid grid)
{
    int height = 0;
    for (const struct row *row = grid.first; row < grid.end; row++)
        height += is_gridlike(row);
    return height;
}

/* The unbroken run that starts at a row. */
static struct grid run_from(struct row *first, const struct row *limit)
{
    struct grid run = {.first = first, .end = first};
    int lead = 0;
    for (; run.end < limit && is_gridlike(run.end); run.end++)
        lead += run.end->look == ROW_NUMBERS ? 1 : -1;
    run.numeric = lead > 0 || (lead == 0 && run.end[-1].look == ROW_NUMBERS);
    return run;
}

/* Such as the top or bottom edge of a level. */
static bool is_solid(const struct row *row)
{
    const struct row bare = row_trimmed(*row);
    return *bare.text != '.' && *bare.text != '0' &&
           row_consists_of(&bare,
                           text_of(" +-o%.*s", character_length(bare.text), bare.text).chars);
}

static bool same_width(const struct row *a, const struct row *b, bool numeric)
{
    if (!numeric)
        return row_trimmed(*a).length == row_trimmed(*b).length;
    const char separator = fields_separator(a);
    const struct field_census first = fields_census(a, separator),
                              second = fields_census(b, separator);
    return first.count == second.count ||
           first.count - first.trailing == second.count - second.trailing;
}

/* Whether the blank rows or comments between two runs are only that, and do not part two grids. */
static bool continues(struct grid upper, int upper_height, struct grid lower)
{
    const struct row *last = upper.end - 1;
    const int lower_height = height_of(lower);
    bool commented = false;
    for (const struct row *row = upper.end; row < lower.first; row++)
        commented |= row->look == ROW_COMMENT;
    const bool both_whole = upper_height >= FEWEST_ROWS && lower_height >= FEWEST_ROWS;
    if (upper.numeric != lower.numeric || (commented && both_whole))
        return false;
    const bool double_spaced = lower_height == 1 && (last == upper.first || !is_gridlike(last - 1));
    if (double_spaced)
        return true;
    return same_width(last, lower.first, upper.numeric) &&
           (upper.numeric || !both_whole || !is_solid(last) || !is_solid(lower.first));
}

static struct grid grid_from(struct row *first, const struct row *limit)
{
    struct grid grid = run_from(first, limit);
    for (int height = height_of(grid);;) {
        struct row *next = grid.end;
        while (next < limit && !row_has_cells(next))
            next++;
        if (next == limit || !is_gridlike(next))
            return grid;
        const struct grid lower = run_from(next, limit);
        if (!continues(grid, height, lower))
            return grid;
        grid.end = lower.end;
        height += height_of(lower);
    }
}

static struct finds count_grids(struct rows *rows, int fewest_rows, int wanted)
{
    struct finds finds = {0};
    for (int i = 0; i < rows->count; i++) {
        if (!is_gridlike(&rows->items[i]))
            continue;
        const struct grid grid = grid_from(&rows->items[i], rows->items + rows->count);
        if (height_of(grid) < fewest_rows)
            finds.stray = finds.stray ? finds.stray : grid.first;
        else if (++finds.count == wanted)
            finds.chosen = grid;
        i = (int)(grid.end - rows->items) - 1;
    }
    return finds;
}

/* Words that part a grid's edge from a stray of its own width, which may well be the rest of it. */
static const struct row *find_break(const struct rows *rows, struct grid grid, int step)
{
    const struct row *edge = step > 0 ? grid.end - 1 : grid.first;
    int at = (int)(edge - rows->items) + step, beyond = 0;
    while (at >= 0 && at < rows->count && rows->items[at].look == ROW_WORDS)
        at += step;
    for (int i = at; i >= 0 && i < rows->count && is_gridlike(&rows->items[i]); i += step)
        beyond++;
    if (beyond == 0 || beyond >= FEWEST_ROWS)
        return NULL;
    const struct row *stray = &rows->items[at];
    const bool akin = stray->look == edge->look && same_width(edge, stray, grid.numeric);
    return akin && (grid.numeric || !is_solid(edge)) ? edge + step : NULL;
}

struct finds grids_find(struct rows *rows, int wanted)
{
    cut_remarks(rows);
    adopt_wordy_rows(rows);
    struct finds finds = count_grids(rows, FEWEST_ROWS, wanted);
    if (finds.count == 0)
        return count_grids(rows, 1, wanted);
    for (int step = -1; finds.chosen.first && !finds.interruption && step <= 1; step += 2)
        finds.interruption = find_break(rows, finds.chosen, step);
    return finds;
}
