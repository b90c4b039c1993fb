/* scurry traps MAP, and scurry hideouts MAP */
#include "cli/opening.h"

#include "analysis/connected.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/printable.h"
#include "behaviours/demos.h"
#include "cli/pictures.h"
#include "cli/progress.h"
#include "view/figure.h"

#include <limits.h>
#include <string.h>

static const double slice = 0.25; /* of seconds, between reports of progress */

/* It can fail to arrive only by getting stuck, and its method goes without saying. */
static bool is_chaser(const struct survey *survey)
{
    return survey->behaviour == demo_find("chase")->behaviours[0];
}

static int summary_rows(const struct survey *survey)
{
    enum { SUMMARY_ROWS = 6 }; /* with the legend, the command and the next prompt */
    enum { RULE_ROWS = 2 };    /* for the method, and a longer summary */
    return SUMMARY_ROWS + (is_chaser(survey) ? 0 : RULE_ROWS);
}

static void add_ranked(struct text *text, const char *heading, const struct ranked_cell *ranked,
                       int count)
{
    if (count == 0)
        return;
    text_add(text, "%s", heading);
    for (int i = 0, column = text_columns(heading); i < count; i++) {
        const struct text item = text_of("  %c %d,%d: %s", 'A' + i, ranked[i].cell.x,
                                         ranked[i].cell.y, text_count(ranked[i].count).chars);
        const bool wraps = column + text_columns(item.chars) >= 80;
        text_add(text, "%s%s", wraps ? "\n" : "", item.chars);
        column = (wraps ? 0 : column) + text_columns(item.chars);
    }
    text_add(text, "\n");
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
    if (survey->facing.x != 0 || survey->facing.y != 0)
        text_add(&text, ", facing %d,%d", survey->facing.x, survey->facing.y);
    return text;
}

static void print_method(const struct request *request, const struct survey *survey,
                         const struct verdict *verdict)
{
    if (is_chaser(survey))
        return;
    if (request->output.csv)
        report("%s", survey_method(survey, verdict).chars);
    else
        printf("%s.\n", survey_method(survey, verdict).chars);
}

/* It comes before any printing, which a closed pipe would end. False if it could not be saved. */
static bool save_picture(const struct request *request, const struct survey *survey,
                         const struct figure *figure, const char *subject, struct text summary,
                         const struct verdict *verdict)
{
    for (char *wrap; (wrap = strstr(summary.chars, "\n "));) /* a picture wraps to its own width */
        memmove(wrap, wrap + 1, strlen(wrap));
    if (!is_chaser(survey))
        text_add(&summary, "%s.", survey_method(survey, verdict).chars);
    return pictures_save_figure(request, figure, subject, summary.chars);
}

static enum exit_code check_stuck_share(const struct request *request, const struct survey *survey,
                                        int64_t stuck, int64_t connected, int64_t cut_off)
{
    const int64_t failing = stuck + (request->analysis.strict ? cut_off : 0),
                  judged = connected + (request->analysis.strict ? cut_off : 0);
    const bool plain = is_chaser(survey) && !request->analysis.strict;
    fflush(stdout);
    if (request->analysis.strict && request->analysis.fail_over == 100)
        report("--strict changes only what --fail-over counts; give that a share, such as 0");
    if (judged == 0 && request->analysis.fail_over < 100)
        report("no start has a route to a target, so --fail-over has nothing to judge%s",
               request->analysis.strict ? "" : "; --strict counts those cut off");
    if (100 * (double)failing <= request->analysis.fail_over * (double)judged)
        return EXIT_OK;
    report("%s of %s %spair%s (%.4g%%) %s%s %s, which is over %g%%", text_count(failing).chars,
           text_count(judged).chars, request->analysis.strict ? "" : "connected ",
           plural((double)judged), percentage(failing, judged), plain ? "end" : "fail",
           failing == 1 ? "s" : "", plain ? "stuck" : "to arrive", request->analysis.fail_over);
    return EXIT_CHECK_FAILED;
}

/* Makes all the map's outside but the cells that are connected to one. */
static void keep_region(struct map *map, struct cell cell, bool diagonals)
{
    struct flood region = {.diagonals = diagonals};
    flood_from(&region, map, cell, ANY_LENGTH);
    map->outside = reallocate(map->outside, map_area(map), 1);
    for (int i = 0; i < map_area(map); i++)
        map->outside[i] = !map->wall[i] && region.depth[i] == 0;
    flood_free(&region);
}

/* What the user has put in the blank outside makes that part of the level. */
static void leave_out_void(struct map *map, bool has_target)
{
    bool used = has_target && map->outside[map_index(map, map->target)];
    for (int i = 0; i < map->start_count; i++)
        used |= map->outside[map_index(map, map->starts[i])];
    if (used) {
        free(map->outside);
        map->outside = NULL;
        return;
    }
    int cells = 0;
    for (int i = 0; i < map_area(map); i++)
        cells += map->outside[i];
    report("left out the %s round the level; --region picks any part to judge",
           counted(cells, "blank cell", "blank cells").chars);
}

/* Settles which cells are judged, and puts a target that nobody has placed among them. */
static bool choose_cells(const struct request *request, struct map *map, bool diagonals,
                         struct text *error)
{
    const bool by_target =
        request->command == HIDEOUTS && request->given.has_target && !request->analysis.has_region;
    const struct cell cell = request->analysis.region;
    if (request->analysis.has_region && !map_open(map, cell)) {
        const struct cell floor =
            map_nearest_open(map, (struct cell){clamp_int(cell.x, 0, map->width - 1),
                                                clamp_int(cell.y, 0, map->height - 1)});
        return FAIL(error, "--region %d,%d is %s; the nearest floor is %d,%d", cell.x, cell.y,
                    map_contains(map, cell) ? "a wall" : "off the map", floor.x, floor.y);
    }
    if (by_target && !map_open(map, map->target))
        report("the target %d,%d is on a wall, so it chooses no region", map->target.x,
               map->target.y);
    if (request->analysis.has_region || (by_target && map_open(map, map->target)))
        keep_region(map, by_target ? map->target : cell, diagonals);
    else if (map->outside)
        leave_out_void(map, map->target_is_marked || request->given.has_target);
    run_options_place_target(&request->given, map, INSIDE_LEVEL);
    return true;
}

/* The survey points into the setup. */
static bool open_survey(const struct request *request, struct setup *setup, struct survey *survey,
                        struct text *error)
{
    if (!open_setup(request, setup, error))
        return false;
    if (demo_is_mix(setup->demo) || setup->demo->behaviours[0]->kinds[1].name) {
        map_free(&setup->map);
        return FAIL(error,
                    "%s has several kinds of agent, and %s follows one alone; give a rule of one "
                    "kind, such as chase or wander",
                    demo_name(setup->demo), commands[request->command].name);
    }
    *survey = survey_of(setup->demo, &setup->settings, &setup->map);
    survey->facing = setup->facing;
    survey->within = request->analysis.within;
    survey->every_cell = request->analysis.all_starts;
    survey->ticks = request->ticks;
    survey->seed = setup->seed;
    survey->seeds = request->sweep.seeds;
    if (choose_cells(request, &setup->map, survey_has_diagonals(survey), error))
        return true;
    map_free(&setup->map);
    return false;
}

static void print_trap_rows(const struct traps *traps, const struct map *map)
{
    static const char *const words[OUTCOMES] = {[ARRIVES] = "arrives",
                                                [STUCK] = "stuck",
                                                [CUT_OFF] = "cut-off",
                                                [LOOPS] = "loops",
                                                [LATE] = "late"};
    puts("x,y,outcome,end_x,end_y,steps,shortest");
    for (int i = 0; i < map_area(map) && !ferror(stdout); i++) {
        if (traps->tracks.outcome[i] == NOT_A_START)
            continue;
        const struct cell start = map_cell(map, i), end = map_cell(map, traps->tracks.end[i]);
        printf("%d,%d,%s,%d,%d,%d,", start.x, start.y, words[traps->tracks.outcome[i]], end.x,
               end.y, traps->tracks.steps[i]);
        if (flood_length(&traps->routes, map, start) != NO_ROUTE)
            printf("%d", flood_length(&traps->routes, map, start));
        putchar('\n');
    }
}

static struct text traps_summary(const struct traps *traps)
{
    const struct survey *survey = &traps->survey;
    struct text text = text_of("Target %d,%d%s: %s, %s in %s,", traps->target.x, traps->target.y,
                               survey_conditions(survey).chars,
                               counted(traps->count[ARRIVES], "arrives", "arrive").chars,
                               counted(traps->count[STUCK], "gets stuck", "get stuck").chars,
                               counted(traps->trap_count, "trap", "traps").chars);
    if (traps->count[LOOPS] > 0)
        text_add(&text, "\n%s round %s,", counted(traps->count[LOOPS], "goes", "go").chars,
                 counted(traps->loop_count, "loop", "loops").chars);
    if (traps->count[LATE] > 0)
        text_add(&text, "\n%s,", counted(traps->count[LATE], "is late", "are late").chars);
    text_add(&text, " %s.\n", counted(traps->count[CUT_OFF], "is cut off", "are cut off").chars);
    add_ranked(&text, "Starts swallowed:", traps->worst, traps->worst_count);
    return text;
}

static enum exit_code tell_traps(const struct request *request, const struct traps *traps)
{
    const struct survey *survey = &traps->survey;
    if (verdict_failed(&traps->verdict))
        return refuse(&traps->verdict.error);
    if (!map_open(survey->map, traps->target) && traps->count[ARRIVES] == 0)
        report("the target %d,%d is on a wall, where no %s can reach it", traps->target.x,
               traps->target.y, survey->behaviour->kinds->name);
    struct overlay overlay = {0};
    if (!request->output.csv || request->output.svg)
        overlay_traps(&overlay, traps);
    const struct figure figure = {survey->map, &overlay, &traps->target};
    const struct text summary = traps_summary(traps);
    const bool saved = save_picture(request, survey, &figure, "Traps", summary, &traps->verdict);
    if (request->output.csv) {
        print_trap_rows(traps, survey->map);
    } else {
        print_figure(request, &figure, summary_rows(survey));
        fputs(summary.chars, stdout);
    }
    overlay_free(&overlay);
    print_method(request, survey, &traps->verdict);
    if (!saved)
        return EXIT_BAD_INPUT;
    return check_stuck_share(request, survey, traps_failures(traps), traps_connected(traps),
                             traps->count[CUT_OFF]);
}

enum exit_code command_traps(const struct request *request)
{
    struct setup setup;
    struct survey survey;
    struct text error;
    if (!open_survey(request, &setup, &survey, &error))
        return refuse(&error);
    struct progress progress = progress_begin("traps");
    struct traps *traps = traps_begin(&survey, setup.map.target);
    while (!traps_work(traps, clock_now() + slice))
        progress_update(&progress, traps_progress(traps));
    progress_clear(&progress);
    const enum exit_code code = tell_traps(request, traps);
    traps_destroy(traps);
    map_free(&setup.map);
    return code;
}

static void print_hideout_rows(const struct hideouts *hideouts, const struct map *map)
{
    puts("x,y,caught_from,connected");
    for (int i = 0; i < map_area(map) && !ferror(stdout); i++)
        if (map_is_inside(map, i))
            printf("%d,%d,%d,%d\n", map_cell(map, i).x, map_cell(map, i).y, hideouts->caught[i],
                   hideouts->connected[i]);
}

static struct text hideouts_summary(const struct hideouts *hideouts)
{
    const int64_t pairs = hideouts->connected_pairs, caught = hideouts->caught_pairs;
    struct text text = text_of(
        "Of %s%s, %s; %.1f%% %s.\n", counted(pairs, "connected pair", "connected pairs").chars,
        survey_conditions(&hideouts->survey).chars, counted(caught, "arrives", "arrive").chars,
        percentage(pairs - caught, pairs), is_chaser(&hideouts->survey) ? "get stuck" : "do not");
    add_ranked(&text, "Caught from only:", hideouts->best, hideouts->best_count);
    return text;
}

static enum exit_code tell_hideouts(const struct request *request, const struct hideouts *hideouts)
{
    const struct survey *survey = &hideouts->survey;
    if (verdict_failed(&hideouts->verdict))
        return refuse(&hideouts->verdict.error);
    struct overlay overlay = {0};
    if (!request->output.csv || request->output.svg)
        overlay_hideouts(&overlay, hideouts);
    const struct figure figure = {survey->map, &overlay, NULL};
    const struct text summary = hideouts_summary(hideouts);
    const bool saved =
        save_picture(request, survey, &figure, "Hideouts", summary, &hideouts->verdict);
    if (request->output.csv) {
        print_hideout_rows(hideouts, survey->map);
    } else {
        print_figure(request, &figure, summary_rows(survey));
        fputs(summary.chars, stdout);
    }
    overlay_free(&overlay);
    print_method(request, survey, &hideouts->verdict);
    if (!saved)
        return EXIT_BAD_INPUT;
    const int64_t connected = hideouts->connected_pairs;
    return check_stuck_share(
        request, survey, connected - hideouts->caught_pairs, connected,
        request->analysis.strict ? connected_or_not(survey, hideouts->starts) - connected : 0);
}

enum exit_code command_hideouts(const struct request *request)
{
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
    const enum exit_code code = tell_hideouts(request, hideouts);
    hideouts_destroy(hideouts);
    map_free(&setup.map);
    return code;
}
