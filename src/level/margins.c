#include "level/margins.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>

static bool shares_a_mark(struct row row, const struct row *first, const struct row *end)
{
    bool seen[UCHAR_MAX + 1] = {false};
    for (int i = 0; i < row.length; i++)
        seen[(unsigned char)row.text[i]] = row.text[i] != ' ';
    for (const struct row *other = first; other < end; other++)
        for (int i = 0; row_has_cells(other) && i < other->length; i++)
            if (seen[(unsigned char)other->text[i]])
                return true;
    return false;
}

/* A title such as "#1", a line that gives the size, or a rule that is foreign to the other rows. */
static bool is_title(const struct row *edge, const struct row *first, const struct row *end)
{
    const struct row row = row_trimmed(*edge);
    if (!row_has_cells(edge))
        return true;
    const int hashes = (int)strspn(row.text, "# "), width = row_trimmed(*first).length;
    bool numbered = hashes < row.length && row.length < width &&
                    (hashes > 0 || (edge < first && !row_consists_of(&row, "01xX")));
    for (int i = hashes; i < row.length; i++)
        numbered &= isalnum((unsigned char)row.text[i]) != 0;
    if (numbered || (edge->look == ROW_NUMBERS && edge < first && row.length < width &&
                     !row_consists_of(edge, "1 |")))
        return true;
    const bool wall_of_digits = row.length == width && isdigit((unsigned char)*row.text);
    return row_consists_of(&row, "-=_*~ 0123456789") && !wall_of_digits &&
           !shares_a_mark(row, first, end);
}

void margins_drop_titles(struct grid *grid)
{
    while (grid->end - grid->first > 2 && is_title(grid->first, grid->first + 1, grid->end))
        grid->first++;
    while (grid->end - grid->first > 2 && is_title(grid->end - 1, grid->first, grid->end - 1))
        grid->end--;
}

/* The number that a row begins with, or -1; *length is as far as the cells that follow it. */
static long label_of(const struct row *row, int *length)
{
    char *end = NULL;
    const long label = strtol(row->text, &end, 10);
    *length = (int)(end - row->text) + 1;
    return *length > 1 && *length < row->length && strchr(" \t,;:|", *end) ? label : -1;
}

bool margins_drop_labels(struct grid *grid)
{
    enum { FEWEST_LABELS = 3, MOST_RULERS = 2 };
    struct row *first = grid->end - 1;
    int length;
    while (first > grid->first && label_of(first, &length) > 0 &&
           label_of(first - 1, &length) == label_of(first, &length) - 1)
        first--;
    if (grid->end - first < FEWEST_LABELS || first - grid->first > MOST_RULERS ||
        label_of(first, &length) > 1)
        return false;
    grid->first = first;
    for (struct row *row = first; row < grid->end; row++) {
        label_of(row, &length);
        row->text += length;
        row->length -= length;
    }
    return true;
}
