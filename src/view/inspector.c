#include "view/inspector.h"

#include "base/numbers.h"
#include "base/printable.h"
#include "sim/game.h"
#include "sim/placement.h"
#include "view/bars.h"
#include "view/panels.h"

#include <limits.h>
#include <string.h>

enum {
    GROUND_SOURCE = 232,
    GROUND_RAN = 236,
    GROUND_FAILED = 52,
    INK_RAN = 114,
    INK_UNRUN = 244,
    INK_REMARK = 66,
    INK_PROPERTY = 180
};

enum { GUTTER = 8, WRAP_INDENT = 2 };

/* A rule's text, as one decision went through it. Lines count from 1. */
struct source_listing {
    const struct lines *source;
    const struct decision *decision;
    int failed;      /* or 0 */
    int anchor;      /* the line that matters most */
    int first, last; /* of those that ran */
    int columns;     /* that a row has for its text */
};

static bool ran(const struct source_listing *listing, int line)
{
    return !listing->failed && listing->decision->ran[(line - 1) / 8] >> (line - 1) % 8 & 1;
}

static struct source_listing listing_of(const struct lines *source, struct inspection inspection,
                                        int width)
{
    const struct decision *decision = &inspection.probe->decision;
    struct source_listing listing = {source, decision,
                                     .failed = inspection.failure ? inspection.failure->line : 0,
                                     .columns = max_int(width - GUTTER, 2 * WRAP_INDENT)};
    listing.anchor = listing.failed        ? listing.failed
                     : decision->why_line  ? decision->why_line
                     : decision->last_line ? decision->last_line
                                           : max_int(inspection.probe->kind->line, 1);
    listing.first = listing.last = listing.anchor;
    for (int line = 1; line <= source->count; line++) {
        listing.first = ran(&listing, line) ? min_int(listing.first, line) : listing.first;
        listing.last = ran(&listing, line) ? max_int(listing.last, line) : listing.last;
    }
    return listing;
}

/* Lower for a line that is more worth a row: first those that ran, then other code, and each the
 * nearer the better. */
static int rank_of(const struct source_listing *listing, int line)
{
    const char *text = skip_blanks(listing->source->line[line - 1]);
    const bool idle = *text == '\0' || strncmp(text, "--", 2) == 0;
    const bool closes = strcmp(text, "end") == 0 && line != listing->decision->last_line;
    const int sort = ran(listing, line) && !closes ? 0 : idle ? 3 : closes ? 2 : 1;
    return sort * 2 * MAX_SOURCE_LINES + 2 * abs(line - listing->anchor) + (line < listing->anchor);
}

/* Where a row of so many columns ends: after a blank, unless one word fills it. */
static const char *row_end(const char *text, int columns)
{
    const char *first_word = skip_blanks(text), *gap = NULL;
    while (*text) {
        columns -= *text == '\t' ? 2 : 1;
        if (columns < 0)
            return gap ? gap : text;
        gap = *text == ' ' && text > first_word ? text + 1 : gap;
        text_next_printable(&text);
    }
    return text;
}

/* A long line goes on in further rows, in which it is indented. */
static int rows_of(const struct source_listing *listing, int line)
{
    enum { MOST_ROWS = 3 };
    const char *rest = row_end(listing->source->line[line - 1], listing->columns);
    int rows = 1;
    for (; *rest && rows < MOST_ROWS; rows++)
        rest = row_end(rest, listing->columns - WRAP_INDENT);
    return rows;
}

/* The worst rank to show, when the lines from the first to the last that ran do not all fit. */
static int worst_shown(const struct source_listing *listing, int rows)
{
    for (int worst = -1;;) {
        int next = 0;
        for (int line = listing->first; line <= listing->last; line++)
            if (rank_of(listing, line) > worst &&
                (!next || rank_of(listing, line) < rank_of(listing, next)))
                next = line;
        if (!next || ((rows -= rows_of(listing, next)) < 0 && worst >= 0))
            return worst;
        worst = rank_of(listing, next);
    }
}

static void draw_line(struct canvas *canvas, struct rect rect, int row,
                      const struct source_listing *listing, int line, bool after_gap)
{
    const bool failed = line == listing->failed, marked = ran(listing, line);
    const uint8_t ground = failed ? GROUND_FAILED : marked ? GROUND_RAN : GROUND_SOURCE;
    const int end = min_int(row + rows_of(listing, line), rect.height);
    struct pen pen = pen_on_row(canvas, rect, row, ground);
    pen_write(&pen, marked || failed ? INK_DIM : INK_UNRUN, "%c%3d", after_gap ? ':' : ' ', line);
    pen_write(&pen, failed ? INK_ALARM : INK_RAN, " %c ", failed ? '!' : marked ? '>' : ' ');
    uint8_t ink = failed || marked ? INK_BRIGHT : INK_UNRUN;
    ink = marked && line == listing->decision->why_line ? INK_ACCENT : ink;
    const char *text = listing->source->line[line - 1], *stop = row_end(text, listing->columns);
    for (char quote = 0; *text && (text < stop || ++row < end);) {
        if (text >= stop) {
            pen = pen_on_row(canvas, rect, row, ground);
            pen.column = rect.left + GUTTER + WRAP_INDENT;
            stop = row_end(text, listing->columns - WRAP_INDENT);
        }
        const char *character = text;
        text_next_printable(&text);
        if (*character == '"' || *character == '\'')
            quote = (char)(quote == 0 ? *character : quote == *character ? 0 : quote);
        ink = !quote && strncmp(character, "--", 2) == 0 ? INK_REMARK : ink;
        pen_write(&pen, ink, "%.*s", *character == '\t' ? 2 : (int)(text - character),
                  *character == '\t' ? "  " : character);
    }
}

static void draw_source(struct canvas *canvas, struct rect rect, struct view *view,
                        const struct source_listing *listing)
{
    const int count = listing->source->count;
    int line = listing->first, spare = rect.height;
    for (int i = listing->first; i <= listing->last; i++)
        spare -= rows_of(listing, i);
    const bool folded = view->source_top == 0 && spare < 0;
    const int worst = folded ? worst_shown(listing, rect.height) : INT_MAX;
    /* Half the spare rows go above the lines that ran, or more at the end of the text. */
    int above = max_int(divide_up(max_int(spare, 0), 2), spare - (count - listing->last));
    while (line > 1 && (above -= rows_of(listing, line - 1)) >= 0)
        line--;
    if (view->source_top > 0)
        line = min_int(view->source_top, max_int(count - rect.height / 2, 1));
    canvas_fill(canvas, rect, GROUND_SOURCE);
    for (int row = 0, before = 0; row < rect.height && line <= count; line++) {
        if (rank_of(listing, line) > worst)
            continue;
        view->source_first = row == 0 ? line : view->source_first;
        draw_line(canvas, rect, row, listing, line, before > 0 && line > before + 1);
        row += rows_of(listing, line);
        before = line;
    }
}

static struct rect below(struct rect rect, int rows)
{
    rows = min_int(rows, rect.height);
    return (struct rect){rect.left, rect.top + rows, rect.width, rect.height - rows};
}

static struct rect draw_words(struct canvas *canvas, struct rect rect, int most_rows, uint8_t ink,
                              const char *words)
{
    const int rows =
        min_int(text_wrapped_rows(words, rect.width - 2), min_int(most_rows, rect.height));
    pen_paragraph(canvas, (struct rect){rect.left, rect.top, rect.width, rows},
                  (struct style){ink, GROUND_PANEL, .emphasis = 0}, words);
    return below(rect, rows);
}

static void flow_add(struct flow *flow, uint8_t ink, const char *name, const char *value)
{
    if (!flow_fit(flow, text_of("%s %s", name, value).chars))
        return;
    pen_write(&flow->pen, ink, "%s ", name);
    pen_write(&flow->pen, INK_TEXT, "%s  ", value);
}

static struct text property_text(const struct map *map, const struct object_property *property)
{
    if (property->type == VALUE_POINTS)
        return text_of("%d point%s", property->point_count, plural(property->point_count));
    const char *name =
        property->type == VALUE_OBJECT ? map->contents->objects[property->object].name : "";
    return *name ? text_of("'%.30s'", name)
                 : text_of("%s%.30s", property->type == VALUE_OBJECT ? "object " : "",
                           property->text);
}

/* The agent's fields; in a game, then the variables and its object's properties. */
static struct rect draw_values(struct canvas *canvas, struct rect rect, int most_rows,
                               struct agent agent, struct scale scale)
{
    const struct world *world = agent.herd->population->world;
    const struct field *fields = agent.herd->kind->fields;
    const struct level_object *object = agent_object(agent.herd, agent.index);
    struct flow flow = {
        canvas, {rect.left, rect.top, rect.width, min_int(most_rows, rect.height)}, .rows = 0};
    for (int f = 0; fields && fields[f].name; f++) {
        if (!fields[f].unit)
            continue;
        const float number = agent.herd->field[f][agent.index];
        const struct text in_game = quantity_in_game((double)number, fields[f].unit, scale);
        struct text value = text_of("%s%s", field_format(&fields[f], number).chars, fields[f].unit);
        if (in_game.chars[0])
            text_add(&value, " (%s)", in_game.chars);
        flow_add(&flow, INK_DIM, fields[f].name, value.chars);
    }
    for (int i = 0; i < world->variable_count; i++)
        flow_add(&flow, INK_RAN,
                 text_of("game.%s", demo_game(world->demo)->variables[i].name).chars,
                 variable_text(world, i).chars);
    for (int i = 0; object && i < object->property_count; i++)
        flow_add(&flow, INK_PROPERTY, text_of("props.%.30s", object->properties[i].name).chars,
                 property_text(&world->map, &object->properties[i]).chars);
    return below(rect, flow.rows);
}

void inspector_draw(struct canvas *canvas, struct rect rect, struct view *view,
                    struct inspection inspection)
{
    const struct probe *probe = inspection.probe;
    const struct agent agent =
        probe->kind ? world_find(inspection.world, probe->kind, probe->id) : (struct agent){0};
    const struct lines *source = agent.herd ? agent.herd->population->behaviour->source : NULL;
    struct text title = {"Inspect"};
    if (source && !inspection.failure && probe->decision.tick > 0)
        text_add(&title, " the call of tick %d", probe->decision.tick);
    struct rect body =
        panel_open(canvas, rect, title.chars,
                   source ? rect.width < 70 ? "n next  d decision  E edit"
                                            : "n next  d decision  , . step  [ ] scroll  E edit"
                          : "n next  Enter until it changes  , . step  Esc close");
    struct pen pen = pen_on_row(canvas, body, 0, GROUND_PANEL);
    if (!probe->kind)
        pen_write(&pen, INK_TEXT, "An agent will be chosen when the run gets there.");
    else if (!agent.herd)
        pen_write(&pen, INK_TEXT,
                  "There is no %s %u at this tick. Step back to find it, or press n.",
                  probe->kind->name, probe->id);
    if (!agent.herd)
        return;
    bars_agent(&pen, agent, inspection.scale);

    /* A tall panel has rows to spare for long words; a low one keeps them for the source. */
    const int most_rows = source ? 1 + body.height / 12 : 1;
    const bool is_game = demo_game(inspection.world->demo);
    body = draw_values(canvas, below(body, 1), most_rows + (is_game ? most_rows : 0), agent,
                       inspection.scale);
    const struct catch catch = game_catch(inspection.world);
    if (catch.kind == probe->kind && catch.id == probe->id && catch.reason[0])
        body = draw_words(canvas, body, 1, INK_ALARM,
                          text_of("It catches you: %s", catch.reason).chars);
    if (inspection.failure) {
        body = draw_words(canvas, body, 3 + most_rows, INK_ALARM, inspection.failure->cause.chars);
    } else {
        if (probe->decision.changes.chars[0])
            body = draw_words(canvas, body, most_rows, INK_KEY,
                              text_of("changed: %s", probe->decision.changes.chars).chars);
        body = draw_words(canvas, body, source ? 1 + most_rows : body.height,
                          source ? INK_ACCENT : INK_BRIGHT,
                          probe->why.chars[0]        ? probe->why.chars
                          : probe->kind->is_still    ? "It does nothing by itself."
                          : probe->decision.tick > 0 ? "It gave no reason; why() gives one."
                          : source ? "It has not been asked lately. Press . until it is."
                                   : "It has not had a turn yet. Press . for one tick.");
    }
    if (source && body.height > 0) {
        const struct source_listing listing = listing_of(source, inspection, body.width);
        draw_source(canvas, body, view, &listing);
    }
}
