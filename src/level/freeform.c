#include "level/freeform.h"

#include "base/bounds.h"
#include "base/numbers.h"
#include "level/drawing.h"
#include "level/marks.h"
#include "level/sheet.h"

/* Whether a line that touches a grid's edge has the shape of one more row. */
static bool could_be_row(const struct row *row, const struct row *edge, bool numeric)
{
    const struct row bare = row_trimmed(*row);
    const bool plain_comment = row->look == ROW_COMMENT && strncmp(bare.text, "; ", 2) == 0;
    return bare.length > 0 && !plain_comment && rows_are_as_wide(edge, row, numeric);
}

/* Every line that might have been a row, and is not in the map, is owned up to here. */
static void note_skipped(struct reading *reading, const struct listing *listing, struct finds finds,
                         struct grid used)
{
    struct grid near = finds.chosen;
    if (near.first > listing->items && could_be_row(near.first - 1, used.first, used.numeric))
        near.first--;
    if (near.end < listing->items + listing->count &&
        could_be_row(near.end, used.end - 1, used.numeric))
        near.end++;
    const struct row *first = finds.stray;
    int count = finds.stray_rows;
    for (const struct row *row = near.first; row < near.end; row++) {
        const bool kept = row >= used.first && row < used.end;
        if (kept ? used.numeric && row->look == ROW_COMMENT : row_trimmed(*row).length > 0) {
            first = first && first < row ? first : row;
            count++;
        }
    }
    if (first && count == 1)
        reading_note(reading, "skipped line %d, which is not part of a grid", first->line + 1);
    else if (first)
        reading_note(reading, "skipped line %d and %d more, which are not part of a grid",
                     first->line + 1, count - 1);
}

/* Only Tiled writes -1, and it writes no heading. */
static bool has_named_tiles(struct grid grid)
{
    const struct row *above = grid.first - 1;
    const struct field_census names = fields_census(above, ',');
    bool is_tileds = false;
    for (const struct row *row = grid.first; row < grid.end; row++)
        is_tileds |= memchr(row->text, '-', row->length) != NULL;
    return is_tileds && above->look == ROW_WORDS && names.others > 1 &&
           names.numberlike < names.others && rows_are_as_wide(grid.first, above, true);
}

static bool read_found(struct reading *reading, const struct listing *listing, struct finds finds)
{
    if (finds.count == 0)
        return REFUSE(
            reading, -1,
            "no map found; draw rows of # and . or give rows of numbers, as in scurry-map(5)");
    if (!reading_has_level(reading, finds.count))
        return false;
    if (finds.interruption)
        return REFUSE(reading, finds.interruption->line,
                      "this line is no row, yet has rows above and below; mend it, or make it a "
                      "comment with ;");
    for (const struct row *row = finds.chosen.first; row < finds.chosen.end; row++)
        if (row->length > LONGEST_ROW && row_has_cells(row))
            return REFUSE(reading, row->line,
                          "this row is over %d MiB long, and the limit is %d cells; put each row "
                          "on a line, or in brackets, of its own",
                          LONGEST_ROW >> 20, MAX_MAP_SIDE);
    struct grid used = finds.chosen;
    if (!(used.numeric ? sheet_read : drawing_read)(reading, &used))
        return false;
    if (used.numeric && used.first > listing->items && has_named_tiles(used))
        return REFUSE(reading, used.first[-1].line,
                      "this row may be of tiles' names, as Tiled exports them; give the Tiled map, "
                      "or if it is a heading, start it with ;");
    note_skipped(reading, listing, finds, used);
    reading_note_others(reading, finds.count);
    return true;
}

bool freeform_read(struct reading *reading)
{
    struct listing listing;
    const struct level_options *options = &reading->options;
    struct text cells = text_of("%s", options->walls ? options->walls : "");
    for (int i = 0; i < options->claimed_count; i++)
        marks_add_terms(&cells, options->claimed[i], false);
    for (int i = 0; i < ROLE_OPTIONS; i++)
        marks_add_terms(&cells, role_option(options, i).selector, false);
    listing_make(&listing, reading->lines, cells.chars);
    const struct finds finds = grids_find(&listing, max_int(reading->options.level, 1));
    const bool ok = reading_goes_on(reading) && read_found(reading, &listing, finds);
    listing_free(&listing);
    return ok;
}

int freeform_count(const struct lines *lines)
{
    struct listing listing;
    listing_make(&listing, lines, NULL);
    const int count = grids_find(&listing, 1).count;
    listing_free(&listing);
    return count;
}
