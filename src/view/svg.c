#include "view/svg.h"

#include "base/numbers.h"
#include "base/printable.h"
#include "base/xml.h"

#include <inttypes.h>
#include <string.h>

enum { MARGIN = 20, GAP = 12, NARROWEST = 80 * SVG_COLUMN, LONGEST_LINE = 200 };

struct type {
    int size;
    struct style style;
};

struct theme {
    const char *font;
    const char *picture; /* the attributes that it starts with */
    uint8_t ground;
    struct type title, summary, command;
};

static const struct theme terminal = {"DejaVu Sans Mono,Menlo,Consolas,monospace",
                                      "text-anchor=\"middle\" shape-rendering=\"crispEdges\"",
                                      GROUND_VOID,
                                      {20, {.ink = INK_BRIGHT, .emphasis = BOLD}},
                                      {14, {.ink = INK_TEXT}},
                                      {13, {.ink = INK_DIM}}};

static const struct theme paper = {"Helvetica,Arial,sans-serif",
                                   "font-size=\"12\" fill=\"#333\" stroke-linejoin=\"round\"",
                                   231,
                                   {18, {.ink = 233, .emphasis = BOLD}},
                                   {12, {.ink = 240}},
                                   {12, {.ink = 240}}};

static struct text ink_attributes(struct style style)
{
    const struct paint paint = paint_of(style);
    return text_of("fill=\"#%06" PRIx32 "\"%s", rgb_packed(paint.ink),
                   paint.bold ? " font-weight=\"bold\"" : "");
}

void svg_text(FILE *stream, double x, double y, const char *attributes, const char *text)
{
    fprintf(stream, "<text x=\"%g\" y=\"%g\" %s>", x, y, attributes);
    xml_print(stream, text);
    fputs("</text>\n", stream);
}

/* Returns the y below it. With no stream it only measures. */
static int print_paragraph(FILE *stream, const char *paragraph, struct type type, int width, int y)
{
    enum { ADVANCE_PERCENT = 61 }; /* of its size, in the widest of the usual monospaced fonts */
    const int columns = min_int(100 * width / (ADVANCE_PERCENT * type.size), LONGEST_LINE);
    const struct text attributes = text_of("font-size=\"%d\" xml:space=\"preserve\" %s", type.size,
                                           ink_attributes(type.style).chars);
    for (; *paragraph; y += type.size * 3 / 2) {
        const struct text line = text_wrap(&paragraph, columns);
        if (stream)
            svg_text(stream, MARGIN, y + type.size, attributes.chars, line.chars);
    }
    return y;
}

/* Returns the y of the picture. */
static int print_heading(FILE *stream, const struct theme *theme, const struct svg_words *words,
                         int width)
{
    int y = print_paragraph(stream, words->title, theme->title, width, MARGIN - 4);
    for (const char *rest = words->summary; *rest;)
        y = print_paragraph(stream, text_take(&rest, "\n").chars, theme->summary, width, y);
    return y + GAP;
}

static void print_element(FILE *stream, const char *name, const char *text)
{
    fprintf(stream, "<%s>", name);
    xml_print(stream, text);
    fprintf(stream, "</%s>\n", name);
}

void svg_begin(FILE *stream, const struct svg_words *words, int width, int height)
{
    const struct theme *theme = words->on_paper ? &paper : &terminal;
    const int room = max_int(width, NARROWEST);
    const int top = print_heading(NULL, theme, words, room), foot = top + height + GAP;
    const struct rect page = {0, 0, room + 2 * MARGIN,
                              print_paragraph(NULL, words->command, theme->command, room, foot) +
                                  GAP};
    fprintf(stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" font-family=\"%s\" font-size=\"%d\">\n",
            page.width, page.height, page.width, page.height, theme->font, SVG_FONT);
    print_element(stream, "title", words->title);
    print_element(stream, "desc", words->command);
    svg_box(stream, page, paint_of((struct style){.ground = theme->ground}).ground);
    print_heading(stream, theme, words, room);
    print_paragraph(stream, words->command, theme->command, room, foot);
    fprintf(stream, "<g transform=\"translate(%d %d)\" %s>\n", MARGIN, top, theme->picture);
}

void svg_end(FILE *stream)
{
    fputs("</g>\n</svg>\n", stream);
}

void svg_box(FILE *stream, struct rect box, struct rgb colour)
{
    fprintf(stream,
            "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#%06" PRIx32 "\"/>\n",
            box.left, box.top, box.width, box.height, rgb_packed(colour));
}

/* An element for each glyph keeps the grid, whatever font the reader has. */
void svg_glyph(FILE *stream, struct spot spot, double x, double y, int font)
{
    const double drop = 0.35; /* from the middle of a line to its baseline */
    if (spot.glyph == ' ')
        return;
    fprintf(stream, "<text x=\"%g\" y=\"%.0f\" %s", x, y + drop * font,
            ink_attributes(spot.style).chars);
    if (spot.glyph > '~' || strchr("<>&", (int)spot.glyph))
        fprintf(stream, ">&#%" PRIu32 ";</text>\n", spot.glyph);
    else
        fprintf(stream, ">%c</text>\n", (int)spot.glyph);
}

void svg_row(FILE *stream, const struct spot *spots, int count, int x, int y)
{
    for (int first = 0, end = 0; first < count; first = end) {
        const struct rgb ground = paint_of(spots[first].style).ground;
        while (end < count && rgb_packed(paint_of(spots[end].style).ground) == rgb_packed(ground))
            end++;
        svg_box(stream,
                (struct rect){x + first * SVG_COLUMN, y, (end - first) * SVG_COLUMN, SVG_ROW},
                ground);
    }
    for (int i = 0; i < count; i++)
        svg_glyph(stream, spots[i], x + (i + 0.5) * SVG_COLUMN, y + SVG_ROW / 2.0, SVG_FONT);
}

int svg_row_length(const struct spot *spots, int count)
{
    while (count > 0 && spots[count - 1].glyph == ' ')
        count--;
    return count;
}
