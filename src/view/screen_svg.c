#include "view/screen_svg.h"

#include "base/numbers.h"
#include "view/bars.h"

static void print_canvas(FILE *stream, struct canvas *canvas, int rows, int top)
{
    for (int row = 0; row < rows; row++)
        svg_row(stream, canvas_at(canvas, 0, row), canvas->width, 0, top + row * SVG_ROW);
}

static bool shows_row(struct canvas *canvas, int row, const struct canvas *line)
{
    for (int column = 0; column < line->width; column++)
        if (canvas_at(canvas, column, row)->glyph != line->spots[column].glyph)
            return false;
    return true;
}

void screen_svg(FILE *stream, const struct screen *screen, int columns, int rows,
                const struct svg_words *words)
{
    enum { LEGEND_COLUMNS = 80 };
    struct canvas canvas = {0}, legend = {0};
    struct view view = {0};
    screen_compose(screen, &view, &canvas, columns, rows);

    /* A screen may have had no room for its legend. Its row of keys is of no use here. */
    const struct layout layout = bars_layout(columns, rows);
    canvas_reset(&legend, max_int(columns, LEGEND_COLUMNS), 1);
    bars_legend(&legend, (struct rect){0, 0, legend.width, 1}, &view, screen->picture.world, true);
    const int legend_rows = !shows_row(&canvas, layout.caption.top, &legend),
              screen_rows = rows - layout.keys.height;

    svg_begin(stream, words, legend.width * SVG_COLUMN, (screen_rows + legend_rows) * SVG_ROW);
    print_canvas(stream, &canvas, screen_rows, 0);
    print_canvas(stream, &legend, legend_rows, screen_rows * SVG_ROW);
    svg_end(stream);
    view_free(&view);
    canvas_free(&legend);
    canvas_free(&canvas);
}

void canvas_svg(FILE *stream, struct canvas *canvas, const struct svg_words *words)
{
    svg_begin(stream, words, canvas->width * SVG_COLUMN, canvas->height * SVG_ROW);
    print_canvas(stream, canvas, canvas->height, 0);
    svg_end(stream);
}
