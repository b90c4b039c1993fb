/* scurry traps MAP, and scurry hideouts MAP */
#include "cli/opening.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "base/printable.h"
#include "behaviours/chase.h"
#include "behaviours/demos.h"
#include "cli/progress.h"
#include "term/display.h"
#include "term/tty.h"
#include "view/overlay.h"
#include "view/picture.h"

#include <limits.h>
#include <unistd.h>

enum { SUMMARY_ROWS = 6 }; /* with the legend, the command and the next prompt */

/* A picture with a row for the legend under it, as large as suits the output. */
struct figure {
    struct canvas canvas;
    struct pen legend;
};

static void draw_figure(struct figure *figure, const struct request *request, const struct map *map,
                        const struct overlay *overlay, const struct cell *target)
{
    enum { LEGEND_COLUMNS = 80, PIPED_COLUMNS = 160, PIPED_ROWS = 100, FEWEST_ROWS = 12 };
    int columns = PIPED_COLUMNS, rows = PIPED_ROWS;
    if (isatty(STDOUT_FILENO)) {
        tty_size(&columns, &rows);
        rows = max_int(rows - SUMMARY_ROWS, FEWEST_ROWS);
    }
    if (request->screen_columns > 0) {
        columns = request->screen_columns;
        rows = request->screen_rows;
    }
    struct camera camera = {.zoom = ZOOM_TO_FIT};
    camera_aim(&camera, map, (struct rect){0, 0, columns, rows}, (struct cell){0, 0});
    camera.left = camera.top = 0;
    camera.stage = camera_map_rect(&camera, map);

    struct terrain terrain = {0};
    figure->canvas = (struct canvas){0};
    canvas_reset(&figure->canvas, max_int(camera.stage.width, min_int(columns, LEGEND_COLUMNS)),
                 camera.stage.height + 1);
    terrain_draw(&terrain, &figure->canvas, &camera, map, overlay);
    const struct brush brush = {&figure->canvas, &camera, map};
    picture_pins(&brush, overlay);
    if (target)
        picture_target(&brush, *target, 0);
    canvas_free(&terrain.drawn);
    figure->legend = (struct pen){&figure->canvas, 0, camera.stage.height, figure->canvas.width};
}

static void print_figure(struct figure *figure, const struct request *request)
{
    if (!terminal_wants_colour(request->live.terminal) || !display_print(&figure->canvas))
        canvas_print(&figure->canvas, stdout);
    canvas_free(&figure->canvas);
}

/* As many to a line as fit in 80 columns. */
static void print_ranked(const char *heading, const struct ranked_cell *ranked, int count)
{
    int column = count > 0 ? printf("%s", heading) : 0;
    for (int i = 0; i < count; i++) {
        const struct text item = text_of("  %c %d,%d: %s", 'A' + i, ranked[i].cell.x,
                                         ranked[i].cell.y, text_count(ranked[i].count).chars);
        if (column + text_columns(item.chars) >= 80) {
            putchar('\n');
            column = 0;
        }
        column += printf("%s", item.chars);
    }
    if (count > 0)
        putchar('\n');
}

static struct text conditions(const struct survey *survey)
{
    struct text text = {0};
    if (survey->map->start_count > 0)
        text_add(&text, ", marked starts only");
    if (survey->insight > 0)
        text_add(&text, ", insight %d", survey->insight);
    if (survey->within < INT_MAX)
        text_add(&text, ", within %d", survey->within);
    return text;
}

static enum exit_code gate(const struct request *request, int64_t stuck, int64_t connected)
{
    if (100 * (double)stuck <= request->fail_over * (double)connected)
        return EXIT_OK;
    fflush(stdout);
    report("%s of %s connected pairs (%.4g%%) end stuck, which is over %g%%",
           text_count(stuck).chars, text_count(connected).chars, percentage(stuck, connected),
           request->fail_over);
    return EXIT_CHECK_FAILED;
}

static bool open_survey(const struct request *request, struct scene *scene, struct survey *survey,
                        struct text *error)
{
    if (!open_run(request, demo_find("chase"), scene, error))
        return false;
    *survey = (struct survey){&scene->map, chase_insight(scene->demo, &scene->settings),
                              .within = request->within};
    return true;
}

static void print_trap_rows(const struct traps *traps, const struct map *map)
{
    static const char *const words[OUTCOMES] = {
        [ARRIVES] = "arrives", [STUCK] = "stuck", [CUT_OFF] = "cut-off"};
    puts("x,y,outcome,end_x,end_y,steps,shortest");
    for (int i = 0; i < map_area(map) && !ferror(stdout); i++) {
        if (traps->outcome[i] == NOT_A_START)
            continue;
        const struct cell start = map_cell(map, i), end = map_cell(map, traps->end[i]);
        printf("%d,%d,%s,%d,%d,%d,", start.x, start.y, words[traps->outcome[i]], end.x, end.y,
               traps->steps[i]);
        if (traps->outcome[i] != CUT_OFF)
            printf("%d", flood_length(&traps->routes, map, start));
        putchar('\n');
    }
}

static void print_traps(const struct request *request, const struct traps *traps,
                        const struct survey *survey)
{
    struct overlay overlay = {0};
    struct figure figure;
    overlay_traps(&overlay, traps, survey->map);
    draw_figure(&figure, request, survey->map, &overlay, &traps->target);
    overlay_traps_legend(&figure.legend, traps);
    print_figure(&figure, request);
    overlay_free(&overlay);
    printf("Target %d,%d%s: %s arrive, %s get stuck in %s trap%s, %s are cut off.\n",
           traps->target.x, traps->target.y, conditions(survey).chars,
           text_count(traps->count[ARRIVES]).chars, text_count(traps->count[STUCK]).chars,
           text_count(traps->trap_count).chars, traps->trap_count == 1 ? "" : "s",
           text_count(traps->count[CUT_OFF]).chars);
    print_ranked("Starts swallowed:", traps->worst, traps->worst_count);
}

enum exit_code command_traps(const struct request *request)
{
    struct scene scene;
    struct survey survey;
    struct traps traps;
    struct text error;
    if (!open_survey(request, &scene, &survey, &error))
        return refuse(&error);
    if (!map_open(&scene.map, scene.map.target))
        report("the target %d,%d is on a wall, where no chaser can reach it", scene.map.target.x,
               scene.map.target.y);
    traps_find(&traps, &survey, scene.map.target);
    if (request->csv)
        print_trap_rows(&traps, &scene.map);
    else
        print_traps(request, &traps, &survey);
    const enum exit_code code =
        gate(request, traps.count[STUCK], traps.count[STUCK] + traps.count[ARRIVES]);
    traps_free(&traps);
    scene_free(&scene);
    return code;
}

static void print_hideout_rows(const struct hideouts *hideouts, const struct map *map)
{
    puts("x,y,caught_from,connected");
    for (int i = 0; i < map_area(map) && !ferror(stdout); i++)
        if (!map->wall[i])
            printf("%d,%d,%d,%d\n", map_cell(map, i).x, map_cell(map, i).y, hideouts->caught[i],
                   hideouts->connected[i]);
}

static void print_hideouts(const struct request *request, const struct hideouts *hideouts)
{
    struct overlay overlay = {0};
    struct figure figure;
    overlay_hideouts(&overlay, hideouts);
    draw_figure(&figure, request, hideouts->survey.map, &overlay, NULL);
    overlay_hideouts_legend(&figure.legend, hideouts);
    print_figure(&figure, request);
    overlay_free(&overlay);
    printf(
        "Of %s connected pairs%s, %s arrive; %.1f%% get stuck.\n",
        text_count(hideouts->connected_pairs).chars, conditions(&hideouts->survey).chars,
        text_count(hideouts->caught_pairs).chars,
        percentage(hideouts->connected_pairs - hideouts->caught_pairs, hideouts->connected_pairs));
    print_ranked("Caught from only:", hideouts->best, hideouts->best_count);
}

enum exit_code command_hideouts(const struct request *request)
{
    const double slice = 0.25;
    struct scene scene;
    struct survey survey;
    struct text error;
    if (!open_survey(request, &scene, &survey, &error))
        return refuse(&error);
    struct progress progress = progress_begin("hideouts");
    struct hideouts *hideouts = hideouts_begin(&survey);
    while (!hideouts_work(hideouts, clock_now() + slice))
        progress_update(&progress, hideouts_progress(hideouts));
    progress_clear(&progress);
    if (request->csv)
        print_hideout_rows(hideouts, &scene.map);
    else
        print_hideouts(request, hideouts);
    const enum exit_code code = gate(request, hideouts->connected_pairs - hideouts->caught_pairs,
                                     hideouts->connected_pairs);
    hideouts_destroy(hideouts);
    scene_free(&scene);
    return code;
}
