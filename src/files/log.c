#include "files/log.h"

#include "base/bounds.h"
#include "base/fields.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/parse.h"
#include "sim/game.h"
#include "sim/tick.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum column_role { TIME, ID, KIND, MOVE, X, Y, ROLES };
enum { ABSENT = -1 };

/* Of two headings for one role, the earlier here wins. */
static const struct heading {
    const char *word;
    enum column_role role;
    const char *unit;
} headings[] = {
    {"tick", TIME, "ticks"},
    {"ticks", TIME, "ticks"},
    {"frame", TIME, "frames"},
    {"frames", TIME, "frames"},
    {"time", TIME, "s"},
    {"seconds", TIME, "s"},
    {"ms", TIME, "ms"},
    {"id", ID, ""},
    {"agent", ID, ""},
    {"kind", KIND, ""},
    {"move", MOVE, ""},
    {"x", X, ""},
    {"y", Y, ""},
    {"px", X, "px"},
    {"py", Y, "px"},
};

struct log_layout {
    char separator;
    int column[ROLES];
    struct text unit[ROLES];
    int width; /* in fields */
};

struct log_reader {
    const struct lines *lines;
    struct log_context context;
    struct log_layout layout;
    double ticks_per_unit; /* of its time */
    struct text *message;
};

static struct field_cursor fields_of(const char *line, const struct log_layout *layout)
{
    return (struct field_cursor){line, line + strlen(line), layout->separator,
                                 .heeds_quotes = true};
}

static bool take_field(struct field_cursor *cursor, struct text *field)
{
    const char *text = NULL;
    int length = 0;
    if (!field_take(cursor, &text, &length))
        return false;
    text_set(field, "%.*s", length, text);
    return true;
}

/* Its words in lower case, with a space between: "posX (px)" gives "pos x px". */
static struct text words_of(const char *name)
{
    struct text words = {0};
    for (int before = 0, letter; (letter = (unsigned char)*name); name++, before = letter) {
        const bool starts = !isalnum(before) || (islower(before) && isupper(letter));
        if (isalnum(letter))
            text_add(&words, "%s%c", starts && words.chars[0] ? " " : "", tolower(letter));
    }
    return words;
}

static bool is_unit(const char *word, enum column_role role)
{
    double number = 0;
    struct text error;
    return *word && quantity_convert((struct quantity){1, word}, role == TIME ? "ticks" : "cells",
                                     (struct scale){.tile = 1}, &number, &error);
}

/* How well a name fits a heading: 0 not at all, 1 among other words, 2 with at most a unit. */
static int fit(const char *words, const struct heading *heading, struct text *unit)
{
    if (!has_word(words, heading->word))
        return 0;
    bool alone = true;
    text_set(unit, "%s", heading->unit);
    while (*words) {
        const struct text word = text_take(&words, " ");
        if (strcmp(word.chars, heading->word) == 0)
            continue;
        if (is_unit(word.chars, heading->role))
            *unit = word;
        else
            alone = false;
    }
    return 1 + alone;
}

/* Whether the line names the time, x and y. *rival is a role that two columns fit equally well. */
static bool read_header(const char *line, struct log_layout *layout, enum column_role *ambiguous)
{
    int best[ROLES] = {0};
    bool tied[ROLES] = {0};
    struct text field, unit;
    for (struct field_cursor cursor = fields_of(line, layout); take_field(&cursor, &field);
         layout->width++) {
        const struct text words = words_of(field.chars);
        int score = 0;
        for (int h = 0; h < COUNT_OF(headings) && score == 0; h++) {
            const enum column_role role = headings[h].role;
            score = fit(words.chars, &headings[h], &unit);
            const int rank = (score + 1) * COUNT_OF(headings) - h;
            if (score == 0 || rank < best[role])
                continue;
            tied[role] = rank == best[role];
            best[role] = rank;
            layout->column[role] = layout->width;
            layout->unit[role] = unit;
        }
    }
    *ambiguous = tied[X] ? X : tied[Y] ? Y : tied[TIME] ? TIME : ROLES;
    return best[TIME] && best[X] && best[Y];
}

/* With a decimal point or comma. Between commas, "1,200" could be either of two numbers. */
static bool read_number(struct text *field, char separator, double *number)
{
    char *comma = strchr(field->chars, ',');
    if (!comma)
        return parse_double(field->chars, number);
    *comma = '.';
    const bool ok = parse_double(field->chars, number);
    *comma = ',';
    return ok && (separator != ',' || strlen(comma + 1) != 3);
}

/* Whether the line is three or four numbers, as the first of a log with no header. */
static bool read_bare_row(const char *line, struct log_layout *layout, bool with_ids)
{
    struct field_cursor cursor = fields_of(line, layout);
    struct text field;
    for (double number = 0; cursor.at && *skip_blanks(cursor.at) && take_field(&cursor, &field);
         layout->width++)
        if (!read_number(&field, layout->separator, &number))
            return false;
    layout->column[TIME] = 0;
    layout->column[ID] = layout->width == 4 ? 1 : ABSENT;
    layout->column[X] = layout->width - 2;
    layout->column[Y] = layout->width - 1;
    text_set(&layout->unit[TIME], "ticks");
    return layout->width == 3 || (with_ids && layout->width == 4);
}

static struct log_layout empty_layout(char separator)
{
    return (struct log_layout){separator,
                               .column = {ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, ABSENT}};
}

/* An empty row or a comment; but not a spreadsheet's error, such as #REF! or #N/A. */
static bool is_filler(const char *line)
{
    const char *start = skip_blanks(line);
    if (*start == '#')
        return strspn(start + 1, "ADEFILMNRUV/") < 3;
    return !line[strspn(line, ",;|\t \"")];
}

/* Passes over any title, and sets *first to the line that the rows start at. */
static bool find_layout(struct log_reader *reader, int *first)
{
    enum { LONGEST_TITLE = 100 };
    static const char separators[] = "\t;|, ";
    const struct lines *lines = reader->lines;
    struct log_layout *layout = &reader->layout;
    const char *wanted = reader->context.demo ? "tick,id,x,y" : "tick,x,y";
    int title = ABSENT;
    for (int i = 0; i < min_int(lines->count, LONGEST_TITLE); i++) {
        for (const char *separator = separators; *separator; separator++) {
            enum column_role ambiguous = ROLES;
            *layout = empty_layout(*separator);
            *first = i + 1;
            if (read_header(lines->line[i], layout, &ambiguous))
                return ambiguous == ROLES ||
                       FAIL_AT(reader->message, lines, i,
                               "two columns could be %s; name the ones to use %s",
                               ambiguous == TIME ? "the time"
                               : ambiguous == X  ? "x"
                                                 : "y",
                               wanted);
            *layout = empty_layout(*separator);
            *first = i;
            /* Words above bare numbers may be a header that puts them in another order. */
            if (title == ABSENT && read_bare_row(lines->line[i], layout, reader->context.demo))
                return true;
        }
        title = title == ABSENT && !is_filler(lines->line[i]) ? i : title;
    }
    return FAIL_AT(reader->message, lines, title,
                   "no header names the columns; start with %s (or frame, in place of tick)",
                   wanted);
}

static bool find_kind(const struct demo *demo, const char *name, const struct kind **found)
{
    int kinds = 0;
    for (int b = 0; demo->behaviours[b]; b++)
        for (const struct kind *kind = demo->behaviours[b]->kinds; kind->name; kind++, kinds++)
            if (strcasecmp(kind->name, name) == 0)
                *found = kind;
    return *found || kinds == 1; /* a game has its own name for the only one */
}

/* Its place stays in the log's own unit. */
static bool read_row(const struct log_reader *reader, int index, struct log_row *row)
{
    static const char *const names[ROLES] = {"the time", "the id", "the kind",
                                             "the move", "x",      "y"};
    const struct log_layout *layout = &reader->layout;
    const struct lines *lines = reader->lines;
    const struct demo *demo = reader->context.demo;
    struct text *error = reader->message, field;
    double value[ROLES] = {0};
    int column = 0;
    for (struct field_cursor cursor = fields_of(lines->line[index], layout);
         take_field(&cursor, &field); column++) {
        enum column_role role = 0;
        while (role < ROLES && layout->column[role] != column)
            role++;
        if (column >= layout->width && field.chars[0])
            return FAIL_AT(error, lines, index,
                           "this row has more than the %d columns of the first", layout->width);
        if (role == KIND && demo && !find_kind(demo, field.chars, &row->kind))
            return FAIL_AT(error, lines, index, "%s has no kind '%.40s'; --trace shows their names",
                           demo_name(demo), field.chars);
        if (role == MOVE && (row->has_move = field.chars[0]) &&
            !game_find_move(reader->context.game, field.chars, &row->move))
            return FAIL_AT(error, lines, index,
                           "%s has no move '%.40s'; give one such as east, or an action's name",
                           demo_name(reader->context.game), field.chars);
        if (role != KIND && role != MOVE && role != ROLES &&
            !read_number(&field, layout->separator, &value[role]))
            return FAIL_AT(error, lines, index, "%s is '%.40s'; give a plain number, such as 12",
                           names[role], field.chars);
    }
    for (enum column_role role = 0; role < ROLES; role++)
        if (layout->column[role] >= column)
            return FAIL_AT(error, lines, index, "this row lacks %s; give all %d columns",
                           names[role], layout->width);

    const double ticks = value[TIME] * reader->ticks_per_unit;
    const char *unit = layout->unit[TIME].chars;
    const bool counted = *unit == 't' || *unit == 'f';
    if (ticks < 0 || ticks > MAX_TICKS || (counted && value[TIME] != floor(value[TIME])))
        return FAIL_AT(error, lines, index,
                       "%.12g %s is no time of a run; give %s from 0, up to tick %s", value[TIME],
                       unit, counted ? "a whole number" : "one", text_count(MAX_TICKS).chars);
    if (value[ID] < 0 || value[ID] > UINT32_MAX || value[ID] != floor(value[ID]))
        return FAIL_AT(error, lines, index, "the id is %.12g; give a whole number from 0",
                       value[ID]);
    *row = (struct log_row){(int)lround(ticks), index,    (uint32_t)value[ID], row->kind,
                            value[X],           value[Y], row->has_move,       row->move};
    return true;
}

static bool is_on_map(const struct log_row *row, const struct map *map)
{
    return row->x >= 0 && row->y >= 0 && row->x < map->width && row->y < map->height;
}

/* x and y with no unit are pixels if the time is not in ticks, or most rows are off the map. */
static bool seems_in_pixels(const struct log_reader *reader, const struct log *log)
{
    int outside = 0;
    for (int i = 0; i < log->count; i++)
        outside += !is_on_map(&log->rows[i], reader->context.map);
    return reader->context.scale.tile > 0 &&
           (reader->layout.unit[TIME].chars[0] != 't' || outside > log->count / 2);
}

static bool convert_places(const struct log_reader *reader, struct log *log)
{
    const struct text *units = reader->layout.unit;
    const struct scale scale = reader->context.scale;
    const char *unit = units[X].chars[0] ? units[X].chars : units[Y].chars;
    if (!*unit && seems_in_pixels(reader, log)) {
        unit = "px";
        text_set(reader->message,
                 "%.400s: took x and y for pixels, %g to a cell; name them x_px or x_cells to say",
                 reader->lines->name, scale.tile);
    }
    double cell = 1;
    struct text error;
    if (!quantity_convert((struct quantity){1, "cells"}, *unit ? unit : "cells", scale, &cell,
                          &error))
        return FAIL_AT(reader->message, reader->lines, -1, "%s", error.chars);
    log->whole_cells = cell == 1;
    for (struct log_row *row = log->rows; row < log->rows + log->count; row++) {
        row->x /= cell;
        row->y /= cell;
        log->whole_cells &= row->x == floor(row->x) && row->y == floor(row->y);
    }
    return true;
}

/* An agent may stray anywhere, which is for a check to find; the target may not. */
static bool suits_target(const struct log_reader *reader, const struct log *log)
{
    const struct map *map = reader->context.map;
    for (const struct log_row *row = log->rows; row < log->rows + log->count; row++) {
        if (row->id != log->rows->id)
            return FAIL_AT(
                reader->message, reader->lines, row->line,
                "this is a second id, and a path has one mover; keep only the player's rows");
        if (row > log->rows && row->tick < row[-1].tick)
            return FAIL_AT(reader->message, reader->lines, row->line,
                           "tick %d comes after tick %d; put the rows in order of time", row->tick,
                           row[-1].tick);
        if (!is_on_map(row, map))
            return FAIL_AT(reader->message, reader->lines, row->line,
                           "%g,%g is off the map, which runs from 0,0 to %d,%d; for pixels, give "
                           "--tile and name the columns x_px and y_px",
                           row->x, row->y, map->width - 1, map->height - 1);
    }
    return true;
}

static int by_tick(const void *first, const void *second)
{
    const struct log_row *a = first, *b = second;
    return a->tick != b->tick ? sign_int(a->tick - b->tick) : sign_int(a->line - b->line);
}

bool log_read(struct log *log, const struct lines *lines, struct log_context context,
              struct text *message)
{
    if (context.scale.tile == 0)
        context.scale.tile = (double)context.map->tile_pixels;
    struct log_reader reader = {lines, context, .message = message};
    *message = (struct text){0};
    int first = 0;
    if (!find_layout(&reader, &first))
        return false;
    quantity_convert((struct quantity){1, reader.layout.unit[TIME].chars}, "ticks", context.scale,
                     &reader.ticks_per_unit, message);
    if (!context.demo)
        reader.layout.column[KIND] = ABSENT;
    if (!context.game)
        reader.layout.column[MOVE] = ABSENT;
    if (context.demo && demo_is_mix(context.demo) && reader.layout.column[KIND] == ABSENT)
        return FAIL_AT(message, lines, -1, "the kinds of %s share ids; add a column named kind",
                       demo_name(context.demo));
    for (int i = first; i < lines->count; i++) {
        const char *line = lines->line[i];
        struct log_row row = {0};
        if (is_filler(line) || (first > 0 && strcmp(line, lines->line[first - 1]) == 0))
            continue;
        if (!read_row(&reader, i, &row))
            return false;
        log->rows = grow(log->rows, &log->capacity, log->count + 1, sizeof row);
        log->rows[log->count++] = row;
    }
    if (log->count == 0)
        return !context.demo || FAIL_AT(message, lines, -1, "it has no rows to compare");
    if (!convert_places(&reader, log))
        return false;
    if (!context.demo)
        return suits_target(&reader, log);
    qsort(log->rows, log->count, sizeof *log->rows, by_tick);
    return true;
}

bool log_open(struct log *log, const char *file, struct log_context context, struct text *message)
{
    struct lines lines;
    if (!lines_read(&lines, file, message))
        return false;
    const bool ok = log_read(log, &lines, context, message);
    lines_free(&lines);
    return ok;
}

void log_free(struct log *log)
{
    free(log->rows);
    *log = (struct log){0};
}

int log_find(const struct log *log, int tick)
{
    return ticks_before(log->rows, log->count, sizeof *log->rows, tick);
}
