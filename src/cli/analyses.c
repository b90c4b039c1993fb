/* scurry traps MAP, and scurry hideouts MAP */
#include "cli/opening.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "base/printable.h"
#include "cli/progress.h"
#include "term/display.h"
#include "term/tty.h"
#include "view/figure.h"

#include <limits.h>
#include <unistd.h>

/* As large as suits the output. */
static void print_figure(const struct request *request, const struct figure *figure)
{
    enum { SUMMARY_ROWS = 6 }; /* with the legend, the command and the next prompt */
    enum { PIPED_COLUMNS = 160, PIPED_ROWS = 100, FEWEST_ROWS = 12 };
    int columns = PIPED_COLUMNS, rows = PIPED_ROWS;
    if (request->screen_columns > 0) {
        columns = request->screen_columns;
        rows = request->screen_rows;
    } else if (isatty(STDOUT_FILENO)) {
        tty_size(&columns, &rows);
        rows = max_int(rows - SUMMARY_ROWS, FEWEST_ROWS);
    }
    struct canvas canvas = {0};
    figure_draw(figure, &canvas, columns, rows);
    if (!terminal_wants_colour(request->live.terminal) || !display_print(&canvas))
        canvas_print(&canvas, stdout);
    canvas_free(&canvas);
}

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

static struct text counted(int64_t count, const char *one, const char *many)
{
    return text_of("%s %s", text_count(count).chars, count == 1 ? one : many);
}

static struct text survey_conditions(const struct survey *survey)
{
    struct text text = {0};
    if (survey_is_marked(survey))
        text_add(&text, ", marked starts only");
    if (survey_insight(survey) > 0)
        text_add(&text, ", insight %d", survey_insight(survey));
    if (survey->within < INT_MAX)
        text_add(&text, ", within %d", survey->within);
    return text;
}

static enum exit_code check_stuck_share(const struct request *request, int64_t stuck,
                                        int64_t connected)
{
    fflush(stdout);
    if (connected == 0 && request->fail_over < 100)
        report("no start has a route to a target, so --fail-over has nothing to judge");
    if (100 * (double)stuck <= request->fail_over * (double)connected)
        return EXIT_OK;
    report("%s of %s (%.4g%%) end%s stuck, which is over %g%%", text_count(stuck).chars,
           counted(connected, "connected pair", "connected pairs").chars,
           percentage(stuck, connected), stuck == 1 ? "s" : "", request->fail_over);
    return EXIT_CHECK_FAILED;
}

/* The survey points into the setup. */
static bool open_survey(const struct request *request, struct setup *setup, struct survey *survey,
                        struct text *error)
{
    if (!open_setup(request, setup, error))
        return false;
    *survey = survey_of(setup->demo, &setup->settings, &setup->map);
    survey->facing = setup->facing;
    survey->within = request->within;
    survey->every_cell = request->all_starts;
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
    overlay_traps(&overlay, traps, survey->map);
    print_figure(request, &(struct figure){survey->map, &overlay, &traps->target});
    overlay_free(&overlay);
    printf("Target %d,%d%s: %s, %s in %s, %s.\n", traps->target.x, traps->target.y,
           survey_conditions(survey).chars,
           counted(traps->count[ARRIVES], "arrives", "arrive").chars,
           counted(traps->count[STUCK], "gets stuck", "get stuck").chars,
           counted(traps->trap_count, "trap", "traps").chars,
           counted(traps->count[CUT_OFF], "is cut off", "are cut off").chars);
    print_ranked("Starts swallowed:", traps->worst, traps->worst_count);
}

enum exit_code command_traps(const struct request *request)
{
    struct setup setup;
    struct survey survey;
    struct traps traps;
    struct text error;
    if (!open_survey(request, &setup, &survey, &error))
        return refuse(&error);
    if (!map_open(&setup.map, setup.map.target))
        report("the target %d,%d is on a wall, where no chaser can reach it", setup.map.target.x,
               setup.map.target.y);
    traps_find(&traps, &survey, setup.map.target);
    if (request->csv)
        print_trap_rows(&traps, &setup.map);
    else
        print_traps(request, &traps, &survey);
    const enum exit_code code =
        check_stuck_share(request, traps.count[STUCK], traps.count[STUCK] + traps.count[ARRIVES]);
    traps_free(&traps);
    map_free(&setup.map);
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
    overlay_hideouts(&overlay, hideouts);
    print_figure(request, &(struct figure){hideouts->survey.map, &overlay, NULL});
    overlay_free(&overlay);
    const int64_t pairs = hideouts->connected_pairs, caught = hideouts->caught_pairs;
    printf("Of %s%s, %s; %.1f%% get stuck.\n",
           counted(pairs, "connected pair", "connected pairs").chars,
           survey_conditions(&hideouts->survey).chars, counted(caught, "arrives", "arrive").chars,
           percentage(pairs - caught, pairs));
    print_ranked("Caught from only:", hideouts->best, hideouts->best_count);
}

enum exit_code command_hideouts(const struct request *request)
{
    const double slice = 0.25;
    struct setup setup;
    struct survey survey;
    struct text error;
    if (!open_survey(request, &setup, &survey, &error))
        return refuse(&error);
    struct progress progress = progress_begin("hideouts");
    struct hideouts *hideouts = hideouts_begin(&survey);
    while (!hideouts_work(hideouts, clock_now() + slice))
        progress_update(&progress, hideouts_progress(hideouts));
    progress_clear(&progress);
    if (request->csv)
        print_hideout_rows(hideouts, &setup.map);
    else
        print_hideouts(request, hideouts);
    const enum exit_code code = check_stuck_share(
        request, hideouts->connected_pairs - hideouts->caught_pairs, hideouts->connected_pairs);
    hideouts_destroy(hideouts);
    map_free(&setup.map);
    return code;
}
