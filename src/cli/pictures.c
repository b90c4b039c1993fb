#include "cli/pictures.h"

#include "base/file.h"
#include "base/numbers.h"
#include "base/printable.h"
#include "term/display.h"
#include "term/tty.h"
#include "view/figure_svg.h"

#include <stdlib.h>
#include <unistd.h>

/* Takes --screen, or else the terminal's size, if any. Returns whether it took the terminal's. */
static bool choose_size(const struct request *request, int *columns, int *rows)
{
    if (request->output.screen.columns > 0) {
        *columns = request->output.screen.columns;
        *rows = request->output.screen.rows;
        return false;
    }
    if (!isatty(STDOUT_FILENO))
        return false;
    tty_size(columns, rows);
    return true;
}

static void print_canvas(const struct request *request, const struct canvas *canvas)
{
    if (!display_print(canvas, terminal_colours(request->live.terminal)))
        canvas_print(canvas, stdout);
}

void print_figure(const struct request *request, const struct figure *figure, int other_rows)
{
    enum { PIPED_COLUMNS = 160, PIPED_ROWS = 100, FEWEST_ROWS = 12 };
    int columns = PIPED_COLUMNS, rows = PIPED_ROWS;
    if (choose_size(request, &columns, &rows))
        rows = max_int(rows - other_rows, FEWEST_ROWS);
    struct canvas canvas = {0};
    figure_draw(figure, &canvas, columns, rows);
    print_canvas(request, &canvas);
    canvas_free(&canvas);
}

void print_chart(const struct request *request, const struct chart *chart)
{
    enum { PIPED_COLUMNS = 80, PIPED_ROWS = 24, PROMPT_ROWS = 2 };
    int columns = PIPED_COLUMNS, rows = PIPED_ROWS;
    if (choose_size(request, &columns, &rows))
        rows -= PROMPT_ROWS;
    struct canvas canvas = {0};
    chart_draw(chart, &canvas, columns, rows);
    print_canvas(request, &canvas);
    canvas_free(&canvas);
}

bool pictures_save_figure(const struct request *request, const struct figure *figure,
                          const char *subject, const char *summary)
{
    struct draft draft;
    struct text error;
    if (!request->output.svg)
        return true;
    if (!draft_open(&draft, request->output.svg, &error))
        return report_unless(false, &error);
    const struct text title = text_of("%s in %s", subject, map_short_name(figure->map));
    char *command = request_command_line(request);
    figure_svg(draft.stream, figure, &(struct svg_words){title.chars, summary, .command = command});
    free(command);
    return report_unless(draft_commit(&draft, &error), &error);
}
