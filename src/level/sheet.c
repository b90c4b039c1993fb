#include "level/sheet.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/task.h"
#include "editors/wall_list.h"
#include "level/marks.h"
#include "level/walls.h"
#include "map/flood.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

struct sheet {
    struct reading *reading;
    struct grid grid;
    char separator;
    bool blank_floor; /* floor is left empty, so empty fields and empty rows are cells */
    bool has_corner;  /* a heading began with an empty field, as one above row numbers does */
    bool shortened;   /* an empty last column, which could be floor, was taken for a separator */
    int skip;         /* fields before the first cell of a row */
    int width, height;
};

static struct field_census census_of(const struct sheet *sheet, const struct row *row)
{
    return fields_census(row, sheet->separator);
}

static bool is_cells(const struct sheet *sheet, const struct row *row)
{
    if (row->look == ROW_BLANK)
        return sheet->blank_floor && census_of(sheet, row).count > 1;
    /* A Markdown table has a rule under its first row. */
    return row->look != ROW_COMMENT && !row_consists_of(row, "|-:+ ");
}

static double field_number(const struct sheet *sheet, const struct row *row, int index)
{
    struct field_cursor cursor = fields_begin(row, sheet->separator);
    for (struct cell_field field; fields_next(&cursor, &field); index--)
        if (index == 0)
            return field.sort == FIELD_NUMBER ? field.number : (double)NAN;
    return (double)NAN;
}

static const struct row *typical_row(struct grid grid)
{
    const struct row *row = grid.first + (grid.end - grid.first) / 2;
    while (row->look != ROW_NUMBERS)
        row = row + 1 < grid.end ? row + 1 : grid.first;
    return row;
}

/* A title, a heading of letters or a line that gives the size, touching the grid. */
static bool is_heading(const struct sheet *sheet, const struct row *row, const struct row *typical,
                       struct field_census usual)
{
    if (row == typical)
        return false;
    const struct field_census own = census_of(sheet, row);
    const struct field_census alone = fields_census(row, fields_separator(row));
    if (row < typical && fields_name_columns(row, sheet->separator))
        return true;
    const bool more_cells =
        fields_repeat(row, sheet->separator) || (row > typical && own.others == 0);
    if (is_cells(sheet, row) && own.count == usual.count && own.numbers == 0 && more_cells)
        return false;
    if (!is_cells(sheet, row) || (own.numbers == 0 && (own.others > 0 || own.empty <= 1)))
        return true;
    if (own.count == usual.count && own.empty <= usual.empty)
        return false;
    const bool above = row < typical, short_line = alone.count - alone.empty <= 2;
    if (alone.others > 0 || (above && own.count == 1 && alone.numbers == 1))
        return true;
    const struct sheet by_itself = {.separator = alone.separator};
    const double first = field_number(&by_itself, row, 0),
                 second = field_number(&by_itself, row, 1);
    return above && short_line &&
           (first == usual.count - usual.empty || second == usual.count - usual.empty) &&
           first > 1 && second > 1;
}

static void drop_headings(struct sheet *sheet)
{
    const struct row *typical = typical_row(sheet->grid);
    sheet->separator = fields_separator(typical);
    const struct field_census usual = census_of(sheet, typical);
    for (; is_heading(sheet, sheet->grid.first, typical, usual); sheet->grid.first++)
        sheet->has_corner = census_of(sheet, sheet->grid.first).leading == 1;
    while (is_heading(sheet, sheet->grid.end - 1, typical, usual))
        sheet->grid.end--;
}

/* Whether a row counts 0, 1, 2 or 1, 2, 3, as the labels of columns do. */
static bool counts_up(const struct sheet *sheet, const struct row *row)
{
    const struct field_census census = census_of(sheet, row);
    struct field_cursor cursor = fields_begin(row, sheet->separator);
    double next = field_number(sheet, row, census.leading);
    bool counting = (next == 0 || next == 1) && census.numbers >= 4 &&
                    census.numbers + census.empty == census.count;
    for (struct cell_field field; counting && fields_next(&cursor, &field);)
        counting = field.sort == FIELD_EMPTY || field.number == next++;
    /* A tile set's ids count up too, but then the rows below go on where these stop. */
    for (const struct row *below = row + 1;
         counting && census.leading == 0 && below < sheet->grid.end; below++) {
        cursor = fields_begin(below, sheet->separator);
        for (struct cell_field field; counting && fields_next(&cursor, &field);)
            counting = field.sort != FIELD_NUMBER || field.number != next;
    }
    return counting;
}

static bool first_column_counts_up(const struct sheet *sheet)
{
    double next = (double)NAN;
    for (const struct row *row = sheet->grid.first; row < sheet->grid.end; row++) {
        if (!is_cells(sheet, row))
            continue;
        const double number = field_number(sheet, row, sheet->skip);
        if (isnan(next) ? number != 0 && number != 1 : number != next)
            return false;
        next = number + 1;
    }
    return sheet->height >= (sheet->has_corner ? 2 : 4);
}

/* Rows must be equally long, with or without the empty fields at their ends. */
static bool measure(struct sheet *sheet)
{
    const struct field_census usual = census_of(sheet, typical_row(sheet->grid));
    const struct row *odd_raw = NULL, *odd_filled = NULL;
    int least_leading = INT_MAX, most_leading = 0, least_trailing = INT_MAX;
    for (const struct row *row = sheet->grid.first; row < sheet->grid.end; row++) {
        if (!is_cells(sheet, row))
            continue;
        if (!reading_goes_on(sheet->reading))
            return false;
        const struct field_census own = census_of(sheet, row);
        odd_raw = !odd_raw && own.count != usual.count ? row : odd_raw;
        odd_filled = !odd_filled && own.count - own.trailing != usual.count - usual.trailing
                         ? row
                         : odd_filled;
        least_leading = min_int(least_leading, own.leading);
        most_leading = max_int(most_leading, own.leading);
        least_trailing = min_int(least_trailing, own.trailing);
        sheet->blank_floor |= own.empty > own.leading + own.trailing;
    }
    if (odd_raw && odd_filled) {
        const struct row *odd = usual.trailing > 1 || sheet->blank_floor ? odd_raw : odd_filled;
        const struct field_census own = census_of(sheet, odd);
        const int count = own.count - min_int(own.trailing, usual.trailing);
        return REFUSE(sheet->reading, odd->line, "row has %d cell%s, expected %d", count,
                      plural(count), usual.count - usual.trailing);
    }
    sheet->blank_floor |= odd_filled || least_leading != most_leading;
    sheet->skip = sheet->blank_floor && sheet->separator != '|'
                      ? 0
                      : min_int(least_leading, sheet->blank_floor ? 1 : INT_MAX);
    sheet->width = usual.count -
                   (sheet->blank_floor && !odd_raw ? min_int(least_trailing, 1) : usual.trailing) -
                   sheet->skip;
    sheet->shortened =
        sheet->blank_floor && !odd_raw && least_trailing > 0 && sheet->separator != '|';
    for (const struct row *row = sheet->grid.first; row < sheet->grid.end; row++)
        sheet->height += is_cells(sheet, row);
    return true;
}

struct sheet_verdict {
    bool given; /* by --walls; if not, every number but `empty` is a wall */
    struct wall_list listed;
    struct text wall_glyphs;
    double empty; /* -1 if that occurs, else 0 */
    struct mark_counts numbers, glyphs;
    bool has_zero;
};

/* A place among a sheet's cells, in reading order. */
struct walk {
    const struct row *row;
    struct field_cursor cursor;
    struct cell cell;
    struct cell_field field;
};

/* The walk starts zeroed. */
static bool next_cell(const struct sheet *sheet, struct walk *walk)
{
    while (++walk->cell.x >= sheet->width || !fields_next(&walk->cursor, &walk->field)) {
        walk->cell = (struct cell){-1, walk->row ? walk->cell.y + 1 : 0};
        walk->row = walk->row ? walk->row + 1 : sheet->grid.first;
        while (walk->row < sheet->grid.end && !is_cells(sheet, walk->row))
            walk->row++;
        if (walk->row == sheet->grid.end || task_abandoned())
            return false;
        walk->cursor = fields_begin(walk->row, sheet->separator);
        for (int i = 0; i < sheet->skip; i++)
            fields_next(&walk->cursor, &walk->field);
    }
    return true;
}

/* Tiled keeps a tile's flips in the top four of its 32 bits. */
static double unflipped(double number)
{
    const double flags = 0x1p28;
    return fabs(number) >= flags && fabs(number) < 16 * flags
               ? number - flags * floor(number / flags)
               : number;
}

static struct symbol symbol_of(const struct cell_field *field)
{
    return field->sort == FIELD_NUMBER ? (struct symbol){0, unflipped(field->number)}
                                       : (struct symbol){glyph_at(field->text), 0};
}

static bool count_cells(const struct sheet *sheet, struct sheet_verdict *verdict)
{
    for (struct walk walk = {0}; next_cell(sheet, &walk);) {
        const struct cell_field *field = &walk.field;
        const bool is_single = field->length == character_length(field->text);
        if ((is_single || field->sort == FIELD_NUMBER) &&
            marks_chosen(sheet->reading, symbol_of(field)))
            continue;
        const bool drawn = field->sort == FIELD_OTHER && is_single &&
                           (*field->text == '#' ||
                            glyph_is_among(glyph_at(field->text), verdict->wall_glyphs.chars));
        if (drawn || field->sort == FIELD_LETTER)
            tally_add(&verdict->glyphs, glyph_at(field->text));
        else if (field->sort == FIELD_OTHER)
            return REFUSE(sheet->reading, walk.row->line,
                          "'%.*s' is not a number; a grid of numbers may also hold blanks and "
                          "single letters",
                          min_int(field->length, 30), field->text);
        if (field->sort != FIELD_NUMBER)
            continue;
        tally_add(&verdict->numbers, unflipped(field->number));
        verdict->has_zero |= field->number == 0;
        verdict->empty = field->number == -1 ? -1 : verdict->empty;
    }
    return true;
}

static bool is_wall(const struct sheet_verdict *verdict, double number)
{
    if (!verdict->given)
        return number != verdict->empty;
    return wall_list_has(&verdict->listed, number) ||
           wall_list_has(&verdict->listed, unflipped(number));
}

/* Letters among walls that are numbers only mark places; where no number is a wall, they may be. */
static void choose_wall_glyphs(struct sheet_verdict *verdict)
{
    const bool walled =
        verdict->numbers.count > (tally_count(&verdict->numbers, verdict->empty) > 0);
    const char *usual = glyphs_usual_walls(&verdict->glyphs);
    if (!walled && glyphs_count(&verdict->glyphs, usual) > 1)
        text_set(&verdict->wall_glyphs, "%s", usual);
    else
        text_set(&verdict->wall_glyphs, "#");
}

static void fill_map(const struct sheet *sheet, const struct sheet_verdict *verdict)
{
    struct map *map = sheet->reading->map;
    uint8_t *blank = allocate(map_area(map), 1);
    memset(blank, sheet->blank_floor, map_area(map));
    bool spells_floor = false;
    for (struct walk walk = {0}; next_cell(sheet, &walk);) {
        const struct cell_field *field = &walk.field;
        if (field->sort == FIELD_EMPTY)
            continue;
        const bool number = field->sort == FIELD_NUMBER;
        const bool wall = number
                              ? is_wall(verdict, field->number)
                              : glyph_is_among(glyph_at(field->text), verdict->wall_glyphs.chars);
        blank[map_index(map, walk.cell)] = false;
        spells_floor |= !wall && (number || *field->text == '.');
        marks_put(sheet->reading, walk.cell, symbol_of(field), wall,
                  usual_role(symbol_of(field).glyph));
    }
    if (sheet->blank_floor && spells_floor)
        flood_find_outside(map, blank);
    free(blank);
}

static struct text number_name(double number)
{
    return text_of("%.10g", number);
}

static void note_guesses(struct reading *reading, const struct sheet_verdict *verdict)
{
    if (verdict->numbers.count > 0)
        reading_note(reading, "took every number but %g%s for wall, among %s", verdict->empty,
                     verdict->empty != 0 && verdict->has_zero ? ", 0 included," : "",
                     tally_text(verdict->numbers, number_name).chars);
    for (int wall = 1; wall >= 0; wall--) {
        const struct mark_counts side =
            glyphs_on_side(&verdict->glyphs, verdict->wall_glyphs.chars, wall);
        if (side.count > 0)
            reading_note(reading, "took %s for %s", tally_text(side, glyph_name).chars,
                         wall ? "wall" : "floor");
    }
    reading_note(reading, "--walls chooses others");
}

static bool is_in_doubt(const struct map *map, const struct sheet_verdict *verdict)
{
    const struct mark_counts *glyphs = &verdict->glyphs;
    const char *walls = verdict->wall_glyphs.chars;
    if (verdict->numbers.count == 0)
        return glyphs_leave_doubt(glyphs, map_has_walls(map) ? walls : "");
    /* A few numbers, such as labels, are not the walls of a sheet that is drawn in x. */
    return map_has_walls(map) && tally_count(&verdict->numbers, verdict->empty) == 0 &&
           glyphs_count(glyphs, "Xx") > 2 * (map_area(map) - map->open_count);
}

static bool judge(struct reading *reading, const struct sheet_verdict *verdict)
{
    const struct map *map = reading->map;
    struct text held = tally_text(verdict->numbers, number_name);
    if (verdict->glyphs.count > 0)
        text_list(&held, tally_text(verdict->glyphs, glyph_name).chars);
    const bool doubtful = !verdict->given && is_in_doubt(map, verdict);
    if (map->open_count == 0 || doubtful)
        return REFUSE(reading, -1, "%s; it holds %s: name the walls among those with --walls",
                      doubtful ? "cannot tell the walls" : "no cell is empty, so all would be wall",
                      held.chars[0] ? held.chars : "nothing");
    if (!verdict->given)
        note_guesses(reading, verdict);
    else if (!map_has_walls(map))
        reading_note(reading, "nothing in --walls occurs; it holds %s", held.chars);
    return true;
}

static bool read_cells(struct reading *reading, struct grid *grid, struct sheet_verdict verdict)
{
    struct sheet sheet = {.reading = reading, .grid = *grid};

    drop_headings(&sheet);
    const bool labelled =
        typical_row(sheet.grid) != sheet.grid.first && counts_up(&sheet, sheet.grid.first);
    sheet.has_corner |= labelled && census_of(&sheet, sheet.grid.first).leading == 1;
    sheet.grid.first += labelled;
    *grid = sheet.grid;
    if (!measure(&sheet))
        return false;
    const bool indexed = sheet.width > 1 && first_column_counts_up(&sheet);
    sheet.skip += indexed;
    sheet.width -= indexed;
    if (sheet.height == 1 && sheet.width > 32)
        return REFUSE(reading, grid->first->line,
                      "one list of %d numbers has no width; put each row on a line, or in "
                      "brackets, of its own",
                      sheet.width);
    if (!reading_begin(reading, sheet.width, sheet.height, false) || !count_cells(&sheet, &verdict))
        return false;
    if (!verdict.given)
        choose_wall_glyphs(&verdict);
    fill_map(&sheet, &verdict);
    if (!judge(reading, &verdict))
        return false;
    if (sheet.shortened)
        reading_note(
            reading,
            "left out the last column, which is empty in every row; a . in it would keep it");
    if (labelled || indexed)
        reading_note(reading, "left out the first %s, which only counts up",
                     !indexed   ? "row"
                     : labelled ? "row and column"
                                : "column");
    return true;
}

bool sheet_read(struct reading *reading, struct grid *grid)
{
    const char *walls = reading->options.walls ? reading->options.walls : "";
    struct sheet_verdict verdict = {.given = *walls};
    bool ok = wall_list_parse(&verdict.listed, walls, ", ");
    for (int i = 0; ok && i < verdict.listed.others.count; i++) {
        const char *glyph = verdict.listed.others.items[i];
        ok = !glyph[character_length(glyph)];
        text_add(&verdict.wall_glyphs, "%s", glyph);
    }
    ok = ok ? read_cells(reading, grid, verdict)
            : REFUSE(reading, -1,
                     "this is a grid of numbers, so --walls takes numbers and single letters, such "
                     "as 1,3,17-32,W");
    wall_list_free(&verdict.listed);
    return ok;
}
