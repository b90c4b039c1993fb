#include "cli/pictures.h"

#include "base/file.h"
#include "base/numbers.h"
#include "base/printable.h"
#include "term/display.h"
#include "term/tty.h"
#include "view/figure_svg.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* The size is left as it is for a pipe. Returns whether it is now that of the terminal. */
static bool choose_size(const struct request *request, int *columns, int *rows)
{
    if (request->screen_columns > 0) {
        *columns = request->screen_columns;
        *rows = request->screen_rows;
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

static bool may_write(const struct request *request, const char *option, const char *path,
                      const char *ending, struct text *error)
{
    if (!path)
        return true;
    if (strcmp(path, "-") == 0)
        return FAIL(error, "--%s writes a file, not standard output; give a name such as out%s",
                    option, ending);
    /* With its value forgotten, the option takes the name of a level or a rule. */
    if (run_options_name_file(&request->given, path) ||
        (file_has_content(path) && strcasecmp(file_name(path).ending, ending) != 0))
        return FAIL(error, "--%s would write over %.400s; give another name, ending in %s", option,
                    path, ending);
    if (file_same_place(path, request->live.save))
        return FAIL(error, "--%s and --save both name %.400s; give each its own file", option,
                    path);
    return file_can_save(path, error);
}

bool pictures_allowed(const struct request *request, struct text *error)
{
    if (file_same_place(request->svg, request->live.record))
        return FAIL(error, "--svg and --record both name %.400s; give each its own file",
                    request->svg);
    return may_write(request, "svg", request->svg, ".svg", error) &&
           may_write(request, "record", request->live.record, ".cast", error);
}

bool pictures_save_figure(const struct request *request, const struct figure *figure,
                          const char *subject, const char *summary)
{
    struct draft draft;
    struct text error;
    if (!request->svg)
        return true;
    if (!draft_open(&draft, request->svg, &error))
        return report_unless(false, &error);
    const struct text title = text_of("%s in %s", subject, map_short_name(figure->map));
    char *command = request_command_line(request);
    figure_svg(draft.stream, figure, &(struct svg_words){title.chars, summary, command});
    free(command);
    return report_unless(draft_commit(&draft, &error), &error);
}
