#include "level/grids.h"

#include "base/task.h"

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

static void cut_remarks(struct listing *listing)
{
    for (int i = 1; i < listing->count && !task_abandoned(); i++)
        cut_remark(&listing->items[i], &listing->items[i - 1]);
    for (int i = listing->count - 2; i >= 0 && !task_abandoned(); i--)
        cut_remark(&listing->items[i], &listing->items[i + 1]);
}

static void adopt_wordy_rows(struct listing *listing)
{
    for (int i = 0; i < listing->count && !task_abandoned(); i++) {
        struct row *row = &listing->items[i];
        const bool has_before = i > 0, has_after = i + 1 < listing->count;
        const bool enclosed = has_before && has_after && is_gridlike(row - 1) &&
                              (is_gridlike(row + 1) || *row[1].text == *row[-1].text);
        if (row->look == ROW_WORDS && ((has_before && fits_beside(row, row - 1, enclosed)) ||
                                       (has_after && fits_beside(row, row + 1, false))))
            row->look = ROW_DRAWING;
    }
}

/* Names such as rock,rock,rock against a grid of numbers are a row of it, and no title. */
static void adopt_named_rows(struct listing *listing, int step)
{
    const struct row *numbers = NULL;
    char separator = 0;
    int count = 0; /* of its fields; 0 until it is needed */
    for (int i = step > 0 ? 0 : listing->count - 1;
         i >= 0 && i < listing->count && !task_abandoned(); i += step) {
        struct row *row = &listing->items[i];
        if (row->look == ROW_NUMBERS) {
            numbers = row;
            count = 0;
        } else if (row->look == ROW_WORDS && numbers) {
            if (count == 0) {
                separator = fields_separator(numbers);
                count = fields_census(numbers, separator).count;
            }
            if (fields_census(row, separator).count == count && fields_repeat(row, separator))
                row->look = ROW_NUMBERS;
            else
                numbers = NULL;
        }
    }
}

static int height_of(struct grid grid)
{
    int height = 0;
    for (const struct row *row = grid.first; row < grid.end; row++)
        height += is_gridlike(row);
    return height;
}

/* Such as W,-1,W: no drawing has a cell of two characters. The first field may be a label. */
static bool has_long_number(const struct row *row)
{
    if (row->look != ROW_NUMBERS)
        return false;
    struct field_cursor cursor = fields_begin(row, fields_separator(row));
    struct cell_field field;
    fields_next(&cursor, &field);
    while (is_one_of(cursor.separator, ",;\t") && fields_next(&cursor, &field))
        if (field.sort == FIELD_NUMBER && field.length > 1)
            return true;
    return false;
}

/* The unbroken run that starts at a row. */
static struct grid run_from(struct row *first, const struct row *limit)
{
    struct grid run = {.first = first, .end = first};
    int lead = 0;
    for (; run.end < limit && is_gridlike(run.end); run.end++)
        lead += run.end->look == ROW_NUMBERS ? 1 : -1;
    run.numeric = lead > 0 || (lead == 0 && run.end[-1].look == ROW_NUMBERS);
    for (const struct row *row = first + 1; !run.numeric && row < run.end; row++)
        run.numeric = has_long_number(row) && rows_are_as_wide(row, row - 1, true);
    return run;
}

/* Such as the top or bottom edge of a level. */
static bool is_solid(const struct row *row)
{
    const struct row bare = row_trimmed(*row);
    if (memchr(bare.text, '#', bare.length) && row_consists_of(&bare, "# -_"))
        return true; /* Sokoban may spell its blanks with - or _ */
    return *bare.text != '.' && *bare.text != '0' &&
           row_consists_of(&bare,
                           text_of(" ,;\t+-o%.*s", character_length(bare.text), bare.text).chars);
}

bool rows_are_as_wide(const struct row *a, const struct row *b, bool numeric)
{
    if (!numeric && row_trimmed(*a).length == row_trimmed(*b).length)
        return true;
    const char separator = fields_separator(a);
    const struct field_census first = fields_census(a, separator),
                              second = fields_census(b, separator);
    if (!numeric)
        return is_one_of(separator, ",;\t") && first.count > 2 && first.count == second.count &&
               first.longest <= 1 && second.longest <= 1;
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
    return rows_are_as_wide(last, lower.first, upper.numeric) &&
           (upper.numeric || !both_whole || !is_solid(last) || !is_solid(lower.first));
}

static struct grid grid_from(struct row *first, const struct row *limit)
{
    struct grid grid = run_from(first, limit);
    for (int height = height_of(grid);;) {
        struct row *next = grid.end;
        while (next < limit && !row_has_cells(next))
            next++;
        if (next == limit || task_abandoned() || !is_gridlike(next))
            return grid;
        const struct grid lower = run_from(next, limit);
        if (!continues(grid, height, lower))
            return grid;
        grid.end = lower.end;
        height += height_of(lower);
    }
}

static struct finds count_grids(struct listing *listing, int fewest_rows, int wanted)
{
    struct finds finds = {0};
    for (int i = 0; i < listing->count && !task_abandoned(); i++) {
        if (!is_gridlike(&listing->items[i]))
            continue;
        const struct grid grid = grid_from(&listing->items[i], listing->items + listing->count);
        if (height_of(grid) < fewest_rows) {
            finds.stray = finds.stray ? finds.stray : grid.first;
            finds.stray_rows += height_of(grid);
        } else if (++finds.count == wanted) {
            finds.chosen = grid;
        }
        i = (int)(grid.end - listing->items) - 1;
    }
    return finds;
}

/* Words that part a grid's edge from a stray of its own width, which may well be the rest of it. */
static const struct row *find_break(const struct listing *listing, struct grid grid, int step)
{
    const struct row *edge = step > 0 ? grid.end - 1 : grid.first;
    int at = (int)(edge - listing->items) + step, beyond = 0;
    while (at >= 0 && at < listing->count && listing->items[at].look == ROW_WORDS)
        at += step;
    for (int i = at; i >= 0 && i < listing->count && is_gridlike(&listing->items[i]); i += step)
        beyond++;
    if (beyond == 0 || beyond >= FEWEST_ROWS)
        return NULL;
    const struct row *stray = &listing->items[at];
    const bool akin = stray->look == edge->look && rows_are_as_wide(edge, stray, grid.numeric);
    return akin && (grid.numeric || !is_solid(edge)) ? edge + step : NULL;
}

struct finds grids_find(struct listing *listing, int wanted)
{
    cut_remarks(listing);
    adopt_wordy_rows(listing);
    adopt_named_rows(listing, 1);
    adopt_named_rows(listing, -1);
    struct finds finds = count_grids(listing, FEWEST_ROWS, wanted);
    if (finds.count == 0)
        return count_grids(listing, 1, wanted);
    for (int step = -1; finds.chosen.first && !finds.interruption && step <= 1; step += 2)
        finds.interruption = find_break(listing, finds.chosen, step);
    return finds;
}
