/* A chart as an SVG for a report: dark on white, with lines that differ in more than colour. */
#include "view/chart.h"

#include "base/numbers.h"
#include "base/printable.h"
#include "view/svg.h"

enum {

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
    const struct chart *chart;
    const struct chart_panel *panel;
    struct chart_scale across, up;
};

/* It is turned round its point, by so many degrees. */
static void write_turned(FILE *stream, double x, double y, int degrees, const char *anchor,
                         const char *text)
{
    svg_text(
        stream, x, y,
        text_of("text-anchor=\"%s\" transform=\"rotate(%d %g %g)\"", anchor, degrees, x, y).chars,
        text);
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

static struct chart_value value_at(const struct plot *plot, int line, int point)
{
    return plot->chart->lines[line].points[point].values[plot->panel->column];
}

static double x_of(const struct plot *plot, int line, int point)
{
    return chart_place(&plot->across, chart_x(plot->chart, line, point));
}

static void write_corner(const struct plot *plot, int line, int point, double value)
{
    fprintf(plot->stream, " %.1f,%.1f", x_of(plot, line, point), chart_place(&plot->up, value));
}

/* Draws points first to end - 1 of a line, which all have values. */
typedef void stretch_function(const struct plot *plot, int line, int first, int end);

/* A point that stands alone has whiskers in place of a band, and in a category a bar too. */
static void write_spread(const struct plot *plot, int line, int first, int end)
{
    const struct chart *chart = plot->chart;
    const struct chart_scale *up = &plot->up;
    const struct chart_value value = value_at(plot, line, first);
    const double x = x_of(plot, line, first);
    if (chart->categories.count > 0) {
        const double half =
            0.46 * chart_bar_width(chart) * plot->across.length / chart->categories.count;
        fprintf(plot->stream,
                "<path d=\"M%.1f %.1fV%.1fH%.1fV%.1fz\" fill=\"%s\" fill-opacity=\"0.35\"/>\n",
                x - half, chart_place(up, 0), chart_place(up, value.mean), x + half,
                chart_place(up, 0), colours[line]);
    }
    if (end - first > 1) {
        fputs("<path d=\"M", plot->stream);
        for (int i = first; i < end; i++)
            write_corner(plot, line, i, value_at(plot, line, i).high);
        for (int i = end; i-- > first;)
            write_corner(plot, line, i, value_at(plot, line, i).low);
        fprintf(plot->stream, "z\" fill=\"%s\" fill-opacity=\"%.2f\"/>\n", colours[line],
                chart->line_count > 4 ? 0.09 : 0.16);
    } else if (value.low < value.high) {
        fprintf(plot->stream, "<path d=\"M%.1f %.1fm-4 0h8m-4 0V%.1fm-4 0h8\" stroke=\"%s\"/>\n", x,
                chart_place(up, value.low), chart_place(up, value.high), colours[line]);
    }
}

static void write_means(const struct plot *plot, int line, int first, int end)
{
    const int points = plot->chart->lines[line].count, lines = plot->chart->line_count;
    if (end - first > 1) {
        fputs("<path class=\"mean\" d=\"M", plot->stream);
        for (int i = first; i < end; i++)
            write_corner(plot, line, i, value_at(plot, line, i).mean);
        end_stroke(plot->stream, line);
    }
    const bool few = points <= MOST_MARKED_POINTS || end - first == 1;
    const int stride = few ? 1 : points / 6;
    for (int i = first + line * stride / lines; i < end && (few || lines > 1); i += stride)
        write_marker(plot->stream, line, x_of(plot, line, i),
                     chart_place(&plot->up, value_at(plot, line, i).mean));
}

/* A line breaks where it has no value, and between categories. */
static void write_stretches(const struct plot *plot, stretch_function *write)
{
    for (int line = 0; line < plot->chart->line_count; line++) {
        const int points = plot->chart->lines[line].count;
        const int longest = plot->chart->categories.count > 0 ? 1 : points;
        for (int first = 0, end = 0; first < points; first = end = max_int(end, first + 1)) {
            while (end < points && end - first < longest && !isnan(value_at(plot, line, end).mean))
                end++;
            if (end > first)
                write(plot, line, first, end);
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

static void write_axes(const struct plot *plot, struct rect rect)
{
    FILE *stream = plot->stream;
    const int bottom = rect.top + rect.height, slant = slant_height(plot->chart, rect.width);
    svg_text(stream, rect.left, rect.top - 12,
             "font-size=\"14\" font-weight=\"bold\" fill=\"#111\"", plot->panel->name);
    int widest = 0;
    for (int i = 0; i < plot->up.marks; i++) {
        const double y = chart_mark_place(&plot->up, i);
        const struct text label = chart_mark_label(&plot->up, i);
        fprintf(stream, "<path d=\"M%d %.1fh%d\" stroke=\"#e4e4e4\"/>\n", rect.left, y, rect.width);
        svg_text(stream, rect.left - 7, y + 4, "text-anchor=\"end\"", label.chars);
        widest = max_int(widest, text_columns(label.chars));
    }
    const int stride = divide_up(max_int(plot->across.marks, 1) * TEXT_ROW, rect.width);
    for (int i = 0; i < plot->across.marks; i += stride) {
        const double x = chart_mark_place(&plot->across, i);
        const struct text label = chart_mark_label(&plot->across, i);
        fprintf(stream, "<path d=\"M%.1f %dv5\" stroke=\"#666\"/>\n", x, bottom);
        write_turned(stream, x, bottom + 19, slant ? -40 : 0, slant ? "end" : "middle",
                     slant ? label_end(label.chars).chars : label.chars);
    }
    fprintf(stream, "<path d=\"M%d %dV%dh%d\" fill=\"none\" stroke=\"#666\"/>\n", rect.left,
            rect.top, bottom, rect.width);
    svg_text(stream, rect.left + rect.width / 2.0, bottom + slant + 38, "text-anchor=\"middle\"",
             plot->chart->across.chars);
    write_turned(stream, rect.left - (widest + 3) * LETTER, rect.top + rect.height / 2.0, -90,
                 "middle", plot->panel->unit);
}

static void write_panel(FILE *stream, const struct chart *chart, const struct chart_panel *panel,
                        struct rect rect)
{
    struct plot plot = {stream, chart, panel,
                        chart_scale_across(chart->range, &chart->categories, 7),
                        chart_scale_up(panel->range, &chart->categories, 6)};
    plot.across.start = rect.left;
    plot.across.length = rect.width;
    plot.up.start = rect.top + rect.height;
    plot.up.length = -rect.height;
    write_axes(&plot, rect);
    write_stretches(&plot, write_spread);
    write_stretches(&plot, write_means);
}

/* Returns its height. With no stream it only measures. */
static int write_legend(FILE *stream, const struct chart *chart, int width)
{
    if (!chart->legend.chars[0])
        return 0;
    int x = (text_columns(chart->legend.chars) + 2) * LETTER, y = TEXT_ROW / 2;
    if (stream)
        svg_text(stream, 0, y, "fill=\"#111\"", text_of("%s:", chart->legend.chars).chars);
    for (int line = 0; line < chart->line_count; line++) {
        const char *name = chart->lines[line].name.chars;
        const int length = SAMPLE_WIDTH + (text_columns(name) + 3) * LETTER;
        if (x + length > width) {
            x = 0;
            y += TEXT_ROW;
        }
        if (stream) {
            fprintf(stream, "<path d=\"M%d %dh%d", x, y - 4, SAMPLE_WIDTH);
            end_stroke(stream, line);
            write_marker(stream, line, x + SAMPLE_WIDTH / 2.0, y - 4);
            svg_text(stream, x + SAMPLE_WIDTH + 5, y, "fill=\"#111\"", name);
        }
        x += length;
    }
    return y;
}

void chart_write_svg(const struct chart *chart, FILE *stream)
{
    const int count = chart->panel_count, across = count == 4 ? 2 : min_int(count, 3);
    const int width = max_int(across, 2) * PANEL_WIDTH, top = write_legend(NULL, chart, width);
    const int plot_width = width / across - LEFT_OF_PLOT - RIGHT_OF_PLOT;
    const int plot_height = count == 1 ? PLOT_HEIGHT * 3 / 2 : PLOT_HEIGHT;
    const int panel_height =
        ABOVE_PLOT + plot_height + slant_height(chart, plot_width) + BELOW_PLOT;
    const struct svg_words words = {chart->title.chars, chart->caption.chars, chart->footnote.chars,
                                    .on_paper = true};
    svg_begin(stream, &words, width, top + divide_up(count, across) * panel_height);
    write_legend(stream, chart, width);
    for (int i = 0; i < count; i++)
        write_panel(stream, chart, &chart->panels[i],
                    (struct rect){i % across * (width / across) + LEFT_OF_PLOT,
                                  top + i / across * panel_height + ABOVE_PLOT, plot_width,
                                  plot_height});
    svg_end(stream);
}
