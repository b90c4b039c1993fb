#include "level/drawing.h"

#include "base/bounds.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/task.h"
#include "level/marks.h"
#include "level/walls.h"
#include "map/flood.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>

struct drawing {
    struct reading *reading;
    struct grid grid;
    int indent;     /* bytes that every row begins with */
    char separator; /* between cells, as a spreadsheet saves them; or 0 */
    bool spaced;    /* a blank follows every cell */
    int width, height;
    bool labelled, ragged, gapped;
    bool last_column_used;
    struct mark_counts glyphs;
};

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
    if (edge < first && fields_name_columns(edge, fields_separator(edge)))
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

static void drop_titles(struct grid *grid)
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
    *length = 0;
    const bool quoted = *row->text == '"';
    const long label = strtol(row->text + quoted, &end, 10);
    if (end == row->text + quoted)
        return -1;
    end += quoted && *end == '"';
    *length = (int)(end - row->text) + 1;
    return *length > 1 && *length < row->length && strchr(" \t,;:|", *end) ? label : -1;
}

/* Takes off numbers that count the rows, and any ruler above. Returns whether there were any. */
static bool drop_labels(struct grid *grid)
{
    enum { FEWEST_LABELS = 3, MOST_RULERS = 2 };
    struct row *first = grid->end - 1;
    int length, labels = 1;
    for (struct row *above = first; above > grid->first && label_of(first, &length) > 0;) {
        if (!row_has_cells(--above))
            continue;
        if (label_of(above, &length) != label_of(first, &length) - 1)
            break;
        first = above;
        labels++;
    }
    int rulers = 0;
    for (const struct row *row = grid->first; row < first; row++)
        rulers += row_has_cells(row);
    if (labels < FEWEST_LABELS || rulers > MOST_RULERS || label_of(first, &length) > 1)
        return false;
    grid->first = first;
    for (struct row *row = first; row < grid->end; row++) {
        if (!row_has_cells(row)) {
            row->length = 0; /* with no label it is no row, even of floor */
            continue;
        }
        label_of(row, &length);
        row->text += length;
        row->length -= length;
    }
    return true;
}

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
        if (!reading_goes_on(drawing->reading))
            return false;
        drawing->gapped |= !is_cells(drawing, row);
        if (!is_cells(drawing, row))
            continue;
        const int count = cells_of(drawing, row, glyphs);
        for (int x = 0; x < min_int(count, MAX_MAP_SIDE); x++)
            if (!marks_chosen(drawing->reading, (struct symbol){.glyph = glyphs[x]}))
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
        drawing->last_column_used |= count > 0 && glyphs[min_int(count, MAX_MAP_SIDE) - 1] != ' ';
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

/* In Sokoban, + is the player standing on a goal. Elsewhere it is more likely a door. */
static bool plus_is_player(const struct mark_counts *glyphs)
{
    for (int i = 0; i < glyphs->count; i++)
        if (!glyph_is_among((uint32_t)glyphs->items[i].value, "#+$*. -_"))
            return false;
    return tally_count(glyphs, '+') == 1 &&
           tally_count(glyphs, '$') == tally_count(glyphs, '.') + 1;
}

static void fill_map(const struct drawing *drawing, const char *walls, bool blank_is_wall)
{
    struct map *map = drawing->reading->map;
    const uint32_t player = plus_is_player(&drawing->glyphs) ? '+' : '@';
    const bool dashed =
        glyphs_count(&drawing->glyphs, "$*") > 0 && tally_count(&drawing->glyphs, ' ') == 0;
    uint8_t *blank = allocate(map_area(map), 1);
    bool has_blank = false, spells_floor = !drawing->separator;
    uint32_t glyphs[MAX_MAP_SIDE];
    int y = 0;
    for (const struct row *row = drawing->grid.first; row < drawing->grid.end && !task_abandoned();
         row++) {
        if (!is_cells(drawing, row))
            continue;
        const int count = cells_of(drawing, row, glyphs);
        for (struct cell cell = {0, y++}; cell.x < map->width; cell.x++) {
            const uint32_t glyph = cell.x < count ? glyphs[cell.x] : ' ';
            const bool is_wall = glyph_is_among(glyph, walls) || (glyph == ' ' && blank_is_wall);
            marks_put(drawing->reading, cell, (struct symbol){.glyph = glyph}, is_wall,
                      usual_role(glyph == player ? '@' : glyph));
            if (!is_wall && (glyph == ' ' || (dashed && (glyph == '-' || glyph == '_'))))
                blank[map_index(map, cell)] = has_blank = true;
            spells_floor |= !is_wall && (glyph == '.' || glyph == '0');
        }
    }
    if (has_blank && spells_floor)
        flood_find_outside(map, blank);
    free(blank);
}

static void note_guesses(const struct drawing *drawing, const char *walls, bool blank_is_wall)
{
    struct reading *reading = drawing->reading;
    const struct text solid = text_of("%s%s", blank_is_wall ? " " : "", walls);
    const struct mark_counts sides[2] = {glyphs_on_side(&drawing->glyphs, solid.chars, false),
                                         glyphs_on_side(&drawing->glyphs, solid.chars, true)};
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
    if (drawing->separator && !drawing->last_column_used)
        reading_note(reading, "took the empty field at the end of every row for floor");
    if (drawing->ragged)
        reading_note(reading, "filled short rows with %s", blank_is_wall ? "wall" : "floor");
    if (drawing->gapped)
        reading_note(reading, "skipped empty lines or comments between its rows");
    if (reading->map->has_target && tally_count(&drawing->glyphs, '@') > 1)
        reading_note(reading, "took the first @ for the target");
}

bool drawing_read(struct reading *reading, struct grid *grid)
{
    struct drawing drawing = {.reading = reading, .grid = *grid};
    drawing.labelled = drop_labels(&drawing.grid);
    drop_titles(&drawing.grid);
    *grid = drawing.grid;
    find_layout(&drawing);
    if (!measure(&drawing) || !reading_begin(reading, drawing.width, drawing.height, true))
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
