/* A chart as an SVG for a report: dark on white, with lines that differ in more than colour. */
#include "view/chart.h"

#include "base/numbers.h"
#include "base/printable.h"
#include "base/xml.h"

enum {
    MARGIN = 24,
    TEXT_ROW = 20,
    LETTER = 7, /* a generous width for one, as the reader's font is unknown */
    PANEL_WIDTH = 420,
    PLOT_HEIGHT = 210,
    LEFT_OF_PLOT = 64,
    RIGHT_OF_PLOT = 22,
    ABOVE_PLOT = 46,
    BELOW_PLOT = 48,
    SAMPLE_WIDTH = 28, /* of a line, in the legend */
    LONGEST_LABEL = 28,
    MOST_MARKED_POINTS = 25,
};

static const char *const colours[MAX_CHART_LINES] = {"#0072b2", "#d55e00", "#009e73", "#b8519a",
                                                     "#d99400", "#3d3d3d", "#3fa7dd", "#7a4bc2",
                                                     "#8c5a2b", "#c21f3a", "#6f8f00", "#8a8a8a"};

/* A circle, a square, a triangle and a diamond, each as a path from its centre. */
static const char *const shapes[] = {"m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0", "m-3-3h6v6h-6z",
                                     "m0-4.5l4 7.5h-8z", "m0-4.5l4.5 4.5l-4.5 4.5l-4.5-4.5z"};

static const char *const dashes[] = {"none", "7 3", "2 3"};

struct plot {
    FILE *stream;
    struct rect rect;
    struct chart_scale across, up;
    int column;
};

static double x_at(const struct plot *plot, double value)
{
    return plot->rect.left + chart_share(&plot->across, value) * plot->rect.width;
}

static double y_at(const struct plot *plot, double value)
{
    return plot->rect.top + (1 - chart_share(&plot->up, value)) * plot->rect.height;
}

static void write_text(FILE *stream, double x, double y, int turn, const char *attributes,
                       const char *text)
{
    fprintf(stream, "<text transform=\"translate(%.1f %.1f) rotate(%d)\" %s>", x, y, turn,
            attributes);
    xml_print(stream, text);
    fputs("</text>\n", stream);
}

static void write_marker(FILE *stream, int line, double x, double y)
{
    fprintf(stream, "<path d=\"M%.1f %.1f%s\" fill=\"%s\"/>\n", x, y,
            shapes[line % COUNT_OF(shapes)], colours[line]);
}

/* Closes a path whose points have been written. */
static void end_stroke(FILE *stream, int line)
{
    fprintf(stream,
            "\" fill=\"none\" stroke=\"%s\" stroke-width=\"1.8\" stroke-dasharray=\"%s\"/>\n",
            colours[line], dashes[line / COUNT_OF(shapes)]);
}

static void write_band(const struct plot *plot, const struct chart *chart, int line, int first,
                       int end)
{
    const struct chart_point *points = chart->lines[line].points;
    fputs("<path d=\"M", plot->stream);
    for (int i = first; i < end; i++)
        fprintf(plot->stream, " %.1f,%.1f", x_at(plot, points[i].x),
                y_at(plot, points[i].values[plot->column].high));
    for (int i = end; i-- > first;)
        fprintf(plot->stream, " %.1f,%.1f", x_at(plot, points[i].x),
                y_at(plot, points[i].values[plot->column].low));
    fprintf(plot->stream, "z\" fill=\"%s\" fill-opacity=\"%.2f\"/>\n", colours[line],
            chart->line_count > 4 ? 0.09 : 0.16);
}

/* Draws points first to end - 1 of a line, which all have values. */
typedef void stretch_function(const struct plot *plot, const struct chart *chart, int line,
                              int first, int end);

static void write_bar(const struct plot *plot, const struct chart *chart, int line, int point)
{
    const double x = chart_x(chart, line, point), half = 0.46 * chart_bar_width(chart);
    fprintf(plot->stream,
            "<path d=\"M%.1f %.1fV%.1fH%.1fV%.1fz\" fill=\"%s\" fill-opacity=\"0.35\"/>\n",
            x_at(plot, x - half), y_at(plot, 0),
            y_at(plot, chart->lines[line].points[point].values[plot->column].mean),
            x_at(plot, x + half), y_at(plot, 0), colours[line]);
}

/* A point that stands alone has whiskers in place of a band. */
static void write_spread(const struct plot *plot, const struct chart *chart, int line, int first,
                         int end)
{
    const struct chart_value value = chart->lines[line].points[first].values[plot->column];
    if (chart->categories.count > 0)
        write_bar(plot, chart, line, first);
    if (end - first > 1)
        write_band(plot, chart, line, first, end);
    else if (value.low < value.high)
        fprintf(plot->stream, "<path d=\"M%.1f %.1fm-4 0h8m-4 0V%.1fm-4 0h8\" stroke=\"%s\"/>\n",
                x_at(plot, chart_x(chart, line, first)), y_at(plot, value.low),
                y_at(plot, value.high), colours[line]);
}

static void write_means(const struct plot *plot, const struct chart *chart, int line, int first,
                        int end)
{
    const struct chart_line *source = &chart->lines[line];
    if (end - first > 1) {
        fputs("<path class=\"mean\" d=\"M", plot->stream);
        for (int i = first; i < end; i++)
            fprintf(plot->stream, " %.1f,%.1f", x_at(plot, source->points[i].x),
                    y_at(plot, source->points[i].values[plot->column].mean));
        end_stroke(plot->stream, line);
    }
    const bool few = source->count <= MOST_MARKED_POINTS || end - first == 1;
    const int stride = few ? 1 : source->count / 6;
    for (int i = first + line * stride / chart->line_count;
         i < end && (few || chart->line_count > 1); i += stride)
        write_marker(plot->stream, line, x_at(plot, chart_x(chart, line, i)),
                     y_at(plot, source->points[i].values[plot->column].mean));
}

/* A line breaks where it has no value, and between categories. */
static void write_stretches(const struct plot *plot, const struct chart *chart,
                            stretch_function *write)
{
    for (int line = 0; line < chart->line_count; line++) {
        const struct chart_line *source = &chart->lines[line];
        const int longest = chart->categories.count > 0 ? 1 : source->count;
        for (int first = 0, end = 0; first < source->count; first = end = max_int(end, first + 1)) {
            while (end < source->count && end - first < longest &&
                   !isnan(source->points[end].values[plot->column].mean))
                end++;
            if (end > first)
                write(plot, chart, line, first, end);
        }
    }
}

/* The room that the categories' names need below the plot if they must slant; else 0. */
static int slant_height(const struct chart *chart, int width)
{
    int longest = 0;
    for (int i = 0; i < chart->categories.count; i++)
        longest = max_int(longest, text_columns(chart->categories.items[i]));
    return longest * LETTER * chart->categories.count > width
               ? min_int(longest, LONGEST_LABEL) * LETTER * 2 / 3
               : 0;
}

/* The end of a name, which is where paths differ. */
static struct text label_end(const char *name)
{
    const int excess = text_columns(name) - LONGEST_LABEL;
    for (int i = 0; excess > 0 && i < excess + 2; i++)
        text_next_printable(&name);
    return text_of("%s%s", excess > 0 ? ".." : "", name);
}

static void write_axes(const struct plot *plot, const struct chart *chart,
                       const struct chart_panel *panel)
{
    static const char centred[] = "text-anchor=\"middle\"", ending[] = "text-anchor=\"end\"";
    FILE *stream = plot->stream;
    const struct rect rect = plot->rect;
    const int bottom = rect.top + rect.height, slant = slant_height(chart, rect.width);
    write_text(stream, rect.left, rect.top - 12, 0,
               "font-size=\"14\" font-weight=\"bold\" fill=\"#111\"", panel->name);
    int widest = 0;
    for (int i = 0; i < plot->up.marks; i++) {
        const double y = y_at(plot, chart_mark(&plot->up, i));
        fprintf(stream, "<path d=\"M%d %.1fh%d\" stroke=\"#e4e4e4\"/>\n", rect.left, y, rect.width);
        const struct text label = chart_mark_label(&plot->up, i);
        write_text(stream, rect.left - 7, y + 4, 0, ending, label.chars);
        widest = max_int(widest, text_columns(label.chars));
    }
    const int stride = divide_up(max_int(plot->across.marks, 1) * TEXT_ROW, rect.width);
    for (int i = 0; i < plot->across.marks; i += stride) {
        const double x = x_at(plot, chart_mark(&plot->across, i));
        const struct text label = chart_mark_label(&plot->across, i);
        fprintf(stream, "<path d=\"M%.1f %dv5\" stroke=\"#666\"/>\n", x, bottom);
        write_text(stream, x, bottom + 19, slant ? -40 : 0, slant ? ending : centred,
                   slant ? label_end(label.chars).chars : label.chars);
    }
    fprintf(stream, "<path d=\"M%d %dV%dh%d\" fill=\"none\" stroke=\"#666\"/>\n", rect.left,
            rect.top, bottom, rect.width);
    write_text(stream, rect.left + rect.width / 2.0, bottom + slant + 38, 0, centred,
               chart->across.chars);
    write_text(stream, rect.left - (widest + 3) * LETTER, rect.top + rect.height / 2.0, -90,
               centred, panel->unit);
}

/* This and the next return the baseline of their last row. With no stream they only measure. */
static int write_paragraph(FILE *stream, int y, int width, const char *paragraph)
{
    while (*paragraph) {
        const struct text row = text_wrap(&paragraph, (width - 2 * MARGIN) / LETTER);
        y += TEXT_ROW;
        if (stream)
            write_text(stream, MARGIN, y, 0, "fill=\"#555\"", row.chars);
    }
    return y;
}

static int write_legend(FILE *stream, const struct chart *chart, int y, int width)
{
    if (!chart->legend.chars[0])
        return y;
    y += TEXT_ROW + 8;
    if (stream)
        write_text(stream, MARGIN, y, 0, "fill=\"#111\"",
                   text_of("%s:", chart->legend.chars).chars);
    int x = MARGIN + (text_columns(chart->legend.chars) + 2) * LETTER;
    for (int line = 0; line < chart->line_count; line++) {
        const char *name = chart->lines[line].name.chars;
        const int length = SAMPLE_WIDTH + (text_columns(name) + 3) * LETTER;
        if (x + length > width - MARGIN) {
            x = MARGIN;
            y += TEXT_ROW;
        }
        if (stream) {
            fprintf(stream, "<path d=\"M%d %dh%d", x, y - 4, SAMPLE_WIDTH);
            end_stroke(stream, line);
            write_marker(stream, line, x + SAMPLE_WIDTH / 2.0, y - 4);
            write_text(stream, x + SAMPLE_WIDTH + 5, y, 0, "fill=\"#111\"", name);
        }
        x += length;
    }
    return y;
}

void chart_write_svg(const struct chart *chart, FILE *stream)
{
    enum { TITLE_BASELINE = MARGIN + 14, TITLE_LETTER = 12 };
    const int count = chart->panel_count, across = count == 4 ? 2 : min_int(count, 3);
    const int width =
        max_int(max_int(across, 2) * PANEL_WIDTH, text_columns(chart->title.chars) * TITLE_LETTER) +
        2 * MARGIN;
    const int panel_width = (width - 2 * MARGIN) / across;
    const int plot_width = panel_width - LEFT_OF_PLOT - RIGHT_OF_PLOT;
    const int plot_height = count == 1 ? PLOT_HEIGHT * 3 / 2 : PLOT_HEIGHT;
    const int panel_height =
        ABOVE_PLOT + plot_height + slant_height(chart, plot_width) + BELOW_PLOT;
    const int caption_end = write_paragraph(NULL, TITLE_BASELINE, width, chart->caption.chars);
    const int top = write_legend(NULL, chart, caption_end, width);
    const int bottom = top + divide_up(count, across) * panel_height;
    const int height = write_paragraph(NULL, bottom, width, chart->footnote.chars) + MARGIN;

    fprintf(stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" font-family=\"Helvetica,Arial,sans-serif\" font-size=\"12\" "
            "fill=\"#333\" stroke-linejoin=\"round\">\n<title>",
            width, height, width, height);
    xml_print(stream, chart->title.chars);
    fputs("</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n", stream);
    write_text(stream, MARGIN, TITLE_BASELINE, 0,
               "font-size=\"18\" font-weight=\"bold\" fill=\"#111\"", chart->title.chars);
    write_paragraph(stream, TITLE_BASELINE, width, chart->caption.chars);
    write_legend(stream, chart, caption_end, width);
    for (int i = 0; i < count; i++) {
        const struct chart_panel *panel = &chart->panels[i];
        const struct plot plot = {stream,
                                  {MARGIN + i % across * panel_width + LEFT_OF_PLOT,
                                   top + i / across * panel_height + ABOVE_PLOT, plot_width,
                                   plot_height},
                                  chart_scale_across(chart, 7),
                                  chart_scale_up(chart, panel, 6),
                                  panel->column};
        fputs("<g>\n", stream);
        write_axes(&plot, chart, panel);
        write_stretches(&plot, chart, write_spread);
        write_stretches(&plot, chart, write_means);
        fputs("</g>\n", stream);
    }
    write_paragraph(stream, bottom, width, chart->footnote.chars);
    fputs("</svg>\n", stream);
}
