/* Drawings in text, a character to a cell: Sokoban, roguelikes, packed digits, line-drawn mazes. */
#include "level/reader.h"

#include "base/bounds.h"
#include "base/numbers.h"
#include "level/fields.h"
#include "level/walls.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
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

/* A glyph is the bytes of a character, the first of them lowest. */
static uint32_t glyph_at(const char *text)
{
    uint32_t glyph = 0;
    for (int i = min_int(character_length(text), 4) - 1; i >= 0; i--)
        glyph = glyph << 8 | (unsigned char)text[i];
    return glyph;
}

static struct text glyph_name(double glyph)
{
    struct text name = {"'"};
    for (uint32_t rest = (uint32_t)glyph; rest; rest >>= 8)
        text_add(&name, "%c", (char)(rest & 0xff));
    text_add(&name, "'");
    return name;
}

static bool is_among(uint32_t glyph, const char *characters)
{
    for (; *characters; characters += character_length(characters))
        if (glyph_at(characters) == glyph)
            return true;
    return false;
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
    const long label = strtol(row->text, &end, 10);
    *length = (int)(end - row->text) + 1;
    return *length > 1 && *length < row->length && strchr(" \t,;:|", *end) ? label : -1;
}

/* Takes off numbers that count the rows, and the ruler above them. Returns whether there were any.
 */
static bool drop_labels(struct grid *grid)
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
                          "the file is cut short: row has %d cells, expected %d", count,
                          drawing->width);
        drawing->ragged |= drawing->height++ > 0 && count != drawing->width;
        drawing->width = max_int(drawing->width, count);
    }
    return true;
}

static int count_among(const struct tally *glyphs, const char *characters)
{
    int count = 0;
    for (; *characters; characters += character_length(characters))
        count += tally_count(glyphs, glyph_at(characters));
    return count;
}

/* NULL if none of the usual walls occurs. */
static const char *usual_walls(const struct tally *glyphs)
{
    static const char *const families[] = {"#", "%", "\xe2\x96\x88", "Xx", "123456789"};
    for (int i = 0; i < COUNT_OF(families); i++)
        if (count_among(glyphs, families[i]) > 0)
            return families[i];
    return count_among(glyphs, "-") > 0 && count_among(glyphs, "|") > 0 ? "+-|o" : NULL;
}

/* Floor, and at most one each of a few marks, as for a start and a goal. */
static bool is_open_field(const struct tally *glyphs)
{
    for (const struct tallied *item = glyphs->items; item < glyphs->items + glyphs->count; item++)
        if (item->count > 1 && !is_among((uint32_t)item->value, ". 0&"))
            return false;
    return count_among(glyphs, ".0") > 2 * glyphs->count;
}

/* A stray X does not make the wall of a level that is drawn in W. */
static bool is_outnumbered(const struct tally *glyphs, const char *walls)
{
    enum { TIMES = 5 };
    for (const struct tallied *item = glyphs->items; item < glyphs->items + glyphs->count; item++)
        if (item->count > TIMES * count_among(glyphs, walls) &&
            !is_among((uint32_t)item->value, ". 0-_,&\xc2\xb7\xc2\xa0"))
            return true;
    return false;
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
            if (is_among(glyph, walls) || (glyph == ' ' && blank_is_wall))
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
        struct tally *side = &sides[is_among(glyph, walls) || (glyph == ' ' && blank_is_wall)];
        side->items[side->count++] = drawing->glyphs.items[i];
    }
    const struct text floor = tally_text(sides[0], glyph_name);
    if (!reading->options.walls)
        reading_note(reading,
                     text_of("took %s for wall and %s for floor; --walls chooses others",
                             sides[1].count ? tally_text(sides[1], glyph_name).chars : "nothing",
                             floor.chars)
                         .chars);
    else if (sides[1].count == 0)
        reading_note(reading, text_of("nothing in --walls occurs; it holds %s", floor.chars).chars);
    if (drawing->labelled)
        reading_note(reading, "left out the numbers that count its rows");
    if (drawing->spaced)
        reading_note(reading, "took every second column, all blank, for spacing");
    if (drawing->ragged)
        reading_note(reading, blank_is_wall ? "filled short rows with wall"
                                            : "filled short rows with floor");
    if (drawing->gapped)
        reading_note(reading, "skipped empty lines or comments between its rows");
    if (reading->map->has_target && tally_count(&drawing->glyphs, '@') > 1)
        reading_note(reading, "took the first @ for the target");
}

bool drawing_read(struct reading *reading, struct grid grid)
{
    struct drawing drawing = {.reading = reading, .grid = grid};
    drawing.labelled = drop_labels(&drawing.grid);
    drop_titles(&drawing.grid);
    find_layout(&drawing);
    if (!measure(&drawing) || !reading_begin(reading, drawing.width, drawing.height))
        return false;

    const struct text chosen =
        wall_characters(reading->options.walls ? reading->options.walls : "");
    const char *walls = reading->options.walls ? chosen.chars : usual_walls(&drawing.glyphs);
    const char separator = table_separator(&drawing, walls ? walls : "");
    if (separator)
        return REFUSE(reading, drawing.grid.first->line,
                      "this looks like a table, with '%c' between cells; save it as CSV, with one "
                      "character or number in each",
                      separator);
    if (!reading->options.walls &&
        (walls ? is_outnumbered(&drawing.glyphs, walls) : !is_open_field(&drawing.glyphs)))
        return REFUSE(reading, drawing.grid.first->line,
                      "cannot tell the walls; it holds %s: name the walls among those with --walls",
                      tally_text(drawing.glyphs, glyph_name).chars);
    walls = walls ? walls : "";
    /* In a drawing of 0 and 1, floor is spelled out, so what is left blank is outside. */
    const bool blank_is_wall =
        strchr(walls, '1') && count_among(&drawing.glyphs, "0") > 0 && !drawing.separator;
    fill_map(&drawing, walls, blank_is_wall);
    note_guesses(&drawing, walls, blank_is_wall);
    reading_caption(reading, drawing.grid.first->line);
    return true;
}
