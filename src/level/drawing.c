/* Drawings in text, a character to a cell: Sokoban, roguelikes, packed digits, line-drawn mazes. */
#include "level/reader.h"

#include "base/bounds.h"
#include "base/numbers.h"
#include "level/fields.h"
#include "level/glyphs.h"
#include "level/margins.h"
#include "level/walls.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

struct drawing {
    struct reading *reading;
    struct grid grid;
    int indent;     /* bytes that every row begins with */
    char separator; /* between cells, as a spreadsheet saves them; or 0 */
    bool spaced;    /* a blank follows every cell */
    int width, height;
    bool labelled, ragged, gapped;
    struct tally glyphs;
};

/* Puts a row's cells in `glyphs`, as far as there is room, and returns how many there are. */
static int cells_of(const struct drawing *drawing, const struct row *row,
                    uint32_t glyphs[static MAX_MAP_SIDE])
{
    int count = 0;
    if (drawing->separator) {
        struct field_cursor cursor = fields_begin(row, drawing->separator);
        for (struct cell_field field; fields_next(&cursor, &field); count++)
            glyphs[min_int(count, MAX_MAP_SIDE - 1)] =
                field.length > 0 ? glyph_at(field.text) : ' ';
        return count;
    }
    const struct row bare = row_trimmed(*row);
    int column = 0;
    for (const char *at = row->text + drawing->indent; at < bare.text + bare.length;
         at += character_length(at))
        if (!drawing->spaced || column++ % 2 == 0)
            glyphs[min_int(count++, MAX_MAP_SIDE - 1)] = glyph_at(at);
    return count;
}

static bool is_separated_by(struct grid grid, char separator)
{
    const int count = fields_census(grid.first, separator).count;
    for (const struct row *row = grid.first; count > 2 && row < grid.end; row++) {
        const struct field_census census = fields_census(row, separator);
        if (row_has_cells(row) && (census.count != count || census.longest > 1))
            return false;
    }
    return count > 2;
}

static bool is_spaced(const struct drawing *drawing)
{
    bool wide = false;
    for (const struct row *row = drawing->grid.first; row < drawing->grid.end; row++) {
        int column = 0;
        for (const char *at = row->text + drawing->indent;
             row_has_cells(row) && at < row->text + row->length;
             at += character_length(at), column++) {
            if (column % 2 == 1 && !isblank((unsigned char)*at))
                return false;
            wide |= column > 2 && *at != ' ';
        }
    }
    return wide;
}

static void find_layout(struct drawing *drawing)
{
    for (const char *separator = ",;\t"; *separator && !drawing->separator; separator++)
        drawing->separator = (char)(is_separated_by(drawing->grid, *separator) ? *separator : 0);
    drawing->indent = INT_MAX;
    for (const struct row *row = drawing->grid.first; row < drawing->grid.end; row++)
        if (row_has_cells(row))
            drawing->indent = min_int(drawing->indent, (int)(row_trimmed(*row).text - row->text));
    drawing->spaced = !drawing->separator && is_spaced(drawing);
}

static bool is_cells(const struct drawing *drawing, const struct row *row)
{
    return row_has_cells(row) || (drawing->separator && row->look == ROW_BLANK &&
                                  memchr(row->text, drawing->separator, row->length));
}

static bool measure(struct drawing *drawing)
{
    const struct lines *lines = drawing->reading->lines;
    uint32_t glyphs[MAX_MAP_SIDE];
    for (const struct row *row = drawing->grid.first; row < drawing->grid.end; row++) {
        drawing->gapped |= !is_cells(drawing, row);
        if (!is_cells(drawing, row))
            continue;
        const int count = cells_of(drawing, row, glyphs);
        for (int x = 0; x < min_int(count, MAX_MAP_SIDE); x++)
            tally_add(&drawing->glyphs, glyphs[x]);
        if (tally_count(&drawing->glyphs, '\t') > 0)
            return REFUSE(drawing->reading, row->line,
                          "a tab in a drawing has no sure width; use spaces");
        const bool last_of_file = lines->unfinished && row->line == lines->count - 1;
        if (last_of_file && count < drawing->width && !drawing->ragged &&
            tally_count(&drawing->glyphs, ' ') == 0)
            return REFUSE(drawing->reading, row->line,
                          "the file is cut short: row has %d cell%s, expected %d", count,
                          plural(count), drawing->width);
        drawing->ragged |= drawing->height++ > 0 && count != drawing->width;
        drawing->width = max_int(drawing->width, count);
    }
    return true;
}

/* Something that stands equally often in every row, and is no wall, parts the cells of a table. */
static char table_separator(const struct drawing *drawing, const char *walls)
{
    for (const char *separator = ",;|"; !drawing->separator && *separator; separator++) {
        const int count = fields_census(drawing->grid.first, *separator).count;
        bool even = count > 3 && drawing->height > 1 && !strchr(walls, *separator);
        for (const struct row *row = drawing->grid.first; even && row < drawing->grid.end; row++)
            even = !row_has_cells(row) || fields_census(row, *separator).count == count;
        if (even)
            return *separator;
    }
    return 0;
}

static void fill_map(const struct drawing *drawing, const char *walls, bool blank_is_wall)
{
    struct map *map = drawing->reading->map;
    uint32_t glyphs[MAX_MAP_SIDE];
    int y = 0;
    for (const struct row *row = drawing->grid.first; row < drawing->grid.end; row++) {
        if (!is_cells(drawing, row))
            continue;
        const int count = cells_of(drawing, row, glyphs);
        for (struct cell cell = {0, y++}; cell.x < map->width; cell.x++) {
            const uint32_t glyph = cell.x < count ? glyphs[cell.x] : ' ';
            if (glyph_is_among(glyph, walls) || (glyph == ' ' && blank_is_wall))
                map_set_wall(map, cell, true);
            else if (glyph < 0x80)
                map_take_mark(map, cell, (char)glyph);
        }
    }
}

static void note_guesses(const struct drawing *drawing, const char *walls, bool blank_is_wall)
{
    struct reading *reading = drawing->reading;
    struct tally sides[2] = {0};
    for (int i = 0; i < drawing->glyphs.count; i++) {
        const uint32_t glyph = (uint32_t)drawing->glyphs.items[i].value;
        struct tally *side =
            &sides[glyph_is_among(glyph, walls) || (glyph == ' ' && blank_is_wall)];
        side->items[side->count++] = drawing->glyphs.items[i];
    }
    const struct text floor = tally_text(sides[0], glyph_name);
    if (!reading->options.walls)
        reading_note(reading, "took %s for wall and %s for floor; --walls chooses others",
                     sides[1].count ? tally_text(sides[1], glyph_name).chars : "nothing",
                     floor.chars);
    else if (sides[1].count == 0)
        reading_note(reading, "nothing in --walls occurs; it holds %s", floor.chars);
    if (drawing->labelled)
        reading_note(reading, "left out the numbers that count its rows");
    if (drawing->spaced)
        reading_note(reading, "took every second column, all blank, for spacing");
    if (drawing->ragged)
        reading_note(reading, "filled short rows with %s", blank_is_wall ? "wall" : "floor");
    if (drawing->gapped)
        reading_note(reading, "skipped empty lines or comments between its rows");
    if (reading->map->has_target && tally_count(&drawing->glyphs, '@') > 1)
        reading_note(reading, "took the first @ for the target");
}

bool drawing_read(struct reading *reading, struct grid grid)
{
    struct drawing drawing = {.reading = reading, .grid = grid};
    drawing.labelled = margins_drop_labels(&drawing.grid);
    margins_drop_titles(&drawing.grid);
    find_layout(&drawing);
    if (!measure(&drawing) || !reading_begin(reading, drawing.width, drawing.height))
        return false;

    const struct text chosen =
        wall_characters(reading->options.walls ? reading->options.walls : "");
    const char *walls = reading->options.walls ? chosen.chars : glyphs_usual_walls(&drawing.glyphs);
    const char separator = table_separator(&drawing, walls);
    if (separator)
        return REFUSE(reading, drawing.grid.first->line,
                      "this looks like a table, with '%c' between cells; save it as CSV, with one "
                      "character or number in each",
                      separator);
    if (!reading->options.walls && glyphs_leave_doubt(&drawing.glyphs, walls))
        return REFUSE(reading, drawing.grid.first->line,
                      "cannot tell the walls; it holds %s: name the walls among those with --walls",
                      tally_text(drawing.glyphs, glyph_name).chars);
    /* In a drawing of 0 and 1, floor is spelled out, so what is left blank is outside. */
    const bool blank_is_wall =
        strchr(walls, '1') && glyphs_count(&drawing.glyphs, "0") > 0 && !drawing.separator;
    fill_map(&drawing, walls, blank_is_wall);
    note_guesses(&drawing, walls, blank_is_wall);
    reading_caption(reading, drawing.grid.first->line);
    return true;
}
