#include "cli/pictures.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/printable.h"
#include "view/figure_svg.h"
#include "view/screen_svg.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { TICKS_PER_FRAME = TICKS_PER_SECOND / 30 };
enum { USUAL_COLUMNS = 80, USUAL_ROWS = 24, WIDEST = 160, TALLEST = 64, BAR_ROWS = 4 };

/* Even if nothing is there yet. Either may be NULL. */
static bool same_place(const char *a, const char *b)
{
    if (!a || !b)
        return false;
    const char *slash_a = strrchr(a, '/'), *name_a = slash_a ? slash_a + 1 : a;
    const char *slash_b = strrchr(b, '/'), *name_b = slash_b ? slash_b + 1 : b;
    return file_is_same(a, b) || (strcmp(name_a, name_b) == 0 &&
                                  file_is_same(text_of("%.*s.", (int)(name_a - a), a).chars,
                                               text_of("%.*s.", (int)(name_b - b), b).chars));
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
    if (same_place(path, request->live.save))
        return FAIL(error, "--%s and --save both name %.400s; give each its own file", option,
                    path);
    return file_can_save(path, error);
}

bool pictures_allowed(const struct request *request, struct text *error)
{
    if (same_place(request->svg, request->live.record))
        return FAIL(error, "--svg and --record both name %.400s; give each its own file",
                    request->svg);
    return may_write(request, "svg", request->svg, ".svg", error) &&
           may_write(request, "record", request->live.record, ".cast", error);
}

char *pictures_command(const struct request *request)
{
    char *command = NULL;
    size_t size;
    FILE *stream = open_memstream(&command, &size);
    if (!stream)
        out_of_memory();
    fputs("scurry", stream);
    for (int i = 1; i < request->argc; i++)
        print_shell_word(stream, request->argv[i]);
    if (fclose(stream) != 0)
        out_of_memory();
    return command;
}

static bool reported(bool ok, const struct text *error)
{
    if (!ok)
        report("%s", error->chars);
    return ok;
}

bool pictures_save_figure(const struct request *request, const struct figure *figure,
                          const char *subject, const char *summary)
{
    struct draft draft;
    struct text error;
    if (!request->svg)
        return true;
    if (!draft_open(&draft, request->svg, &error))
        return reported(false, &error);
    const struct text title = text_of("%s in %s", subject, map_short_name(figure->map));
    char *command = pictures_command(request);
    figure_svg(draft.stream, figure, &(struct svg_words){title.chars, summary, command});
    free(command);
    return reported(draft_commit(&draft, &error), &error);
}

bool filming_begin(struct filming *filming, const struct request *request, const struct log *ghosts,
                   int last_tick, struct text *error)
{
    *filming = (struct filming){.request = request, .ghosts = ghosts, .last_tick = last_tick};
    if (!request->svg && !request->live.record)
        return true;
    interrupt_defer(); /* so that no draft is left behind */
    filming->command = pictures_command(request);
    if (!request->live.record)
        return true;
    filming->cast = cast_open(request->live.record, filming->command, true, error);
    if (!filming->cast)
        free(filming->command);
    return filming->cast;
}

struct screen screen_of_run(const struct history *history, const struct log *ghosts)
{
    struct screen screen =
        screen_of(history->world, &history->recorder, history->scene.setup.preset);
    screen.picture.ghosts = ghosts;
    return screen;
}

static double seconds_at(const struct history *history)
{
    return (double)history->world->tick / TICKS_PER_SECOND;
}

static void shoot(struct filming *filming, const struct history *history)
{
    const struct request *request = filming->request;
    const bool sized = request->screen_columns > 0;
    const struct screen screen = screen_of_run(history, filming->ghosts);
    screen_compose(&screen, &filming->view, &filming->canvas,
                   sized ? request->screen_columns : USUAL_COLUMNS,
                   sized ? request->screen_rows : USUAL_ROWS);
    cast_frame(filming->cast, &filming->canvas, seconds_at(history));
}

void filming_tick(struct filming *filming, struct history *history)
{
    const int tick = history->world->tick;
    if (filming->cast ||
        (filming->request->svg && filming->last_tick - tick <= MAX_TRAIL_TICKS + 1))
        history->keeping |= KEEP_TRAILS;
    if (filming->cast && tick % TICKS_PER_FRAME == 0)
        shoot(filming, history);
}

static bool save_cast(struct filming *filming, const struct history *history)
{
    struct text error;
    if (history->world->tick % TICKS_PER_FRAME != 0)
        shoot(filming, history);
    return reported(cast_close(filming->cast, seconds_at(history), &error), &error);
}

static bool save_screen(const struct filming *filming, const struct history *history)
{
    const struct request *request = filming->request;
    const struct world *world = history->world;
    struct draft draft;
    struct text error;
    if (!draft_open(&draft, request->svg, &error))
        return reported(false, &error);
    const struct text title = text_of("Tick %d of %s, in %s", world->tick, demo_name(world->demo),
                                      map_short_name(&world->map));
    const bool sized = request->screen_columns > 0;
    const struct screen screen = screen_of_run(history, filming->ghosts);
    screen_svg(
        draft.stream, &screen,
        sized ? request->screen_columns : clamp_int(2 * world->map.width, USUAL_COLUMNS, WIDEST),
        sized ? request->screen_rows : clamp_int(world->map.height + BAR_ROWS, USUAL_ROWS, TALLEST),
        &(struct svg_words){title.chars, "", filming->command});
    return reported(draft_commit(&draft, &error), &error);
}

static bool abandon(struct filming *filming)
{
    const char *const paths[] = {filming->request->svg, filming->request->live.record};
    for (int i = 0; i < COUNT_OF(paths); i++)
        if (paths[i])
            report("the run was cut short, so %.400s was not written", paths[i]);
    if (filming->cast)
        cast_discard(filming->cast);
    return false;
}

bool filming_end(struct filming *filming, const struct history *history, bool whole)
{
    if (!filming->command)
        return true;
    bool saved;
    if (!whole ||
        (history->world->tick < filming->last_tick && (interrupted() || ferror(stdout)))) {
        saved = abandon(filming);
    } else {
        saved = !filming->cast || save_cast(filming, history);
        saved &= !filming->request->svg || save_screen(filming, history);
    }
    view_free(&filming->view);
    canvas_free(&filming->canvas);
    free(filming->command);
    return saved;
}
