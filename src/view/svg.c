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

static const struct type title_type = {20, {.ink = INK_BRIGHT, .emphasis = BOLD}},
                         summary_type = {14, {.ink = INK_TEXT}},
                         command_type = {13, {.ink = INK_DIM}};

static void print_ink(FILE *stream, struct style style)
{
    const struct paint paint = paint_of(style);
    fprintf(stream, " fill=\"#%06" PRIx32 "\"%s", rgb_packed(paint.ink),
            paint.bold ? " font-weight=\"bold\"" : "");
}

/* Returns the y below it. With no stream it only measures. */
static int print_paragraph(FILE *stream, const char *paragraph, struct type type, int width, int y)
{
    enum { ADVANCE_PERCENT = 61 }; /* of its size, in the widest of the usual monospaced fonts */
    const int columns = min_int(100 * width / (ADVANCE_PERCENT * type.size), LONGEST_LINE);
    for (; *paragraph; y += type.size * 3 / 2) {
        const struct text line = text_wrap(&paragraph, columns);
        if (!stream)
            continue;
        fprintf(stream, "<text x=\"%d\" y=\"%d\" font-size=\"%d\" xml:space=\"preserve\"", MARGIN,
                y + type.size, type.size);
        print_ink(stream, type.style);
        fputc('>', stream);
        xml_print(stream, line.chars);
        fputs("</text>\n", stream);
    }
    return y;
}

/* Returns the y of the picture. */
static int print_heading(FILE *stream, const struct svg_words *words, int width)
{
    int y = print_paragraph(stream, words->title, title_type, width, MARGIN - 4);
    for (const char *rest = words->summary; *rest;)
        y = print_paragraph(stream, text_take(&rest, "\n").chars, summary_type, width, y);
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
    const int room = max_int(width, NARROWEST);
    const int top = print_heading(NULL, words, room), foot = top + height + GAP;
    const struct rect page = {0, 0, room + 2 * MARGIN,
                              print_paragraph(NULL, words->command, command_type, room, foot) +
                                  GAP};
    fprintf(stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\" "
            "font-size=\"%d\" shape-rendering=\"crispEdges\">\n",
            page.width, page.height, page.width, page.height, SVG_FONT);
    print_element(stream, "title", words->title);
    print_element(stream, "desc", words->command);
    svg_box(stream, page, paint_of((struct style){.ground = GROUND_VOID}).ground);
    print_heading(stream, words, room);
    print_paragraph(stream, words->command, command_type, room, foot);
    fprintf(stream, "<g transform=\"translate(%d %d)\" text-anchor=\"middle\">\n", MARGIN, top);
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
    fprintf(stream, "<text x=\"%g\" y=\"%.0f\"", x, y + drop * font);
    print_ink(stream, spot.style);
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
