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
#include "sim/placement.h"
#include "view/figure.h"

#include <limits.h>
#include <string.h>
#include <strings.h>

static const double slice = 0.25; /* of seconds, between reports of progress */

/* It can fail to arrive only by getting stuck, and its method goes without saying. */
static bool is_chaser(const struct trace_options *options)
{
    return options->behaviour == demo_find("chase")->behaviours[0];
}

/* What traps and hideouts both have to say. */
struct analysis_output {
    const char *subject;
    const struct scan *scan;
    struct overlay overlay; /* it is made only if a picture is wanted */
    struct text summary;
    int64_t pairs[ENDINGS]; /* by their endings; CUT_OFF is counted only for --strict */
    int64_t connected;
};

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

static struct text describe_conditions(const struct trace_options *options)
{
    struct text text = {0};
    if (trace_starts_are_marked(options))
        text_add(&text, ", marked starts only");
    if (trace_insight(options) > 0)
        text_add(&text, ", insight %d", trace_insight(options));
    if (options->within < INT_MAX)
        text_add(&text, ", within %d", options->within);
    if (options->facing.x != 0 || options->facing.y != 0)
        text_add(&text, ", facing %d,%d", options->facing.x, options->facing.y);
    return text;
}

/* The method, and each default or limit that the result hangs on, a sentence to a line. */
static struct text describe_method(const struct request *request,
                                   const struct analysis_output *output)
{
    const struct trace_options *options = &output->scan->options;
    const struct trace_method *method = &output->scan->method;
    struct text text = {0};
    if (!is_chaser(options) || options->together)
        text_add(&text, "%s.\n", trace_describe(options, method).chars);
    if (method->swarms)
        text_add(&text, "Runs were cut short at %s agents.\n", text_count(MOST_CLONES).chars);
    else if (output->pairs[LATE] > 0 && !request->has_ticks)
        text_add(&text, "%s still moving when those default ticks ran out; --ticks gives longer.\n",
                 counted(output->pairs[LATE], "was", "were").chars);
    if (trace_was_simulated(method) && output->pairs[STUCK] > 0)
        text_add(&text, "Stuck here means dead, or in one cell for the last two seconds.\n");
    if (method->uses & USES_FACING && options->facing.x == 0 && options->facing.y == 0)
        text_add(&text, "It reads the player's facing, which was 0,0; --facing sets another.\n");
    if (output->scan->tracks && !options->map->target_is_marked && !request->given.has_target)
        text_add(&text, "The level has no player, so that target is a guess; --target moves it.\n");
    return text;
}

/* It comes before any printing, which a closed pipe would end. False if it could not be saved. */
static bool save_picture(const struct request *request, const struct figure *figure,
                         const char *subject, struct text summary)
{
    for (char *wrap; (wrap = strstr(summary.chars, "\n "));) /* a picture wraps to its own width */
        memmove(wrap, wrap + 1, strlen(wrap));
    return pictures_save_figure(request, figure, subject, summary.chars);
}

static enum exit_code check_failing_share(const struct request *request,
                                          const struct analysis_output *output)
{
    const struct analysis_request *asked = &request->analysis;
    const int64_t cut_off = asked->strict ? output->pairs[CUT_OFF] : 0;
    const int64_t judged = output->connected + cut_off,
                  failing = judged - output->pairs[ARRIVES] - output->pairs[RESTS];
    const bool plain =
        is_chaser(&output->scan->options) && !asked->strict && output->pairs[LATE] == 0;
    fflush(stdout);
    if (asked->strict && asked->fail_over == 100)
        report("--strict changes only what --fail-over counts; give that a share, such as 0");
    if (judged == 0 && asked->fail_over < 100)
        report("no start has a route to a target, so --fail-over has nothing to judge%s",
               asked->strict ? "" : "; --strict counts those cut off");
    if (100 * (double)failing <= asked->fail_over * (double)judged)
        return EXIT_OK;
    struct text text =
        text_of("%s of %s %spair%s (%.4g%%) %s%s %s, which is over %g%%", text_count(failing).chars,
                text_count(judged).chars, asked->strict ? "" : "connected ", plural((double)judged),
                percentage(failing, judged), plain ? "end" : "fail", failing == 1 ? "s" : "",
                plain ? "stuck" : "to arrive", asked->fail_over);
    if (output->pairs[LATE] > 0)
        text_add(&text, "; %s only late after %s ticks",
                 counted(output->pairs[LATE], "is", "are").chars,
                 text_count(output->scan->options.ticks).chars);
    report("%s", text.chars);
    return EXIT_CHECK_FAILED;
}

static bool wants_picture(const struct request *request)
{
    return !request->output.csv || request->output.svg;
}

/* The rows are printed by the function, from the result. It frees the overlay. */
static enum exit_code tell(const struct request *request, struct analysis_output *output,
                           void (*print_rows)(const void *result), const void *result)
{
    enum { OTHER_ROWS = 6 }; /* the summary, the legend, the command and the next prompt */
    const struct scan *scan = output->scan;
    const struct figure figure = {scan->options.map, &output->overlay,
                                  .target = scan->tracks ? &scan->target : NULL};
    const struct text method = describe_method(request, output);
    const struct text words = text_of("%s%s", output->summary.chars, method.chars);
    const bool saved = save_picture(request, &figure, output->subject, words);
    if (request->output.csv) {
        print_rows(result);
        for (const char *rest = method.chars; *rest;) {
            const struct text line = text_take(&rest, "\n");
            report("%.*s", (int)strlen(line.chars) - 1, line.chars);
        }
    } else {
        int rows = OTHER_ROWS + !is_chaser(&scan->options);
        for (const char *c = method.chars; *c; c++)
            rows += *c == '\n';
        print_figure(request, &figure, rows);
        fputs(words.chars, stdout);
    }
    overlay_free(&output->overlay);
    return saved ? check_failing_share(request, output) : EXIT_BAD_INPUT;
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

static bool choose_kind(const char *name, struct trace_options *options, struct text *error)
{
    struct text names = {0};
    int fitting = 0;
    for (const struct kind *kind = options->behaviour->kinds; kind->name; kind++) {
        if (!kind->is_thing)
            text_list(&names, kind->name);
        if (!kind->is_thing && (!name || strcasecmp(kind->name, name) == 0) && fitting++ == 0)
            options->kind = kind;
    }
    return fitting == 1 ||
           (names.chars[0] ? FAIL(error, "give --kind one of the enemies of %s: %s",
                                  options->behaviour->name, names.chars)
                           : FAIL(error, "%s has no enemy to judge", options->behaviour->name));
}

/* In a game the marked starts are those of the kind's own objects. */
static void mark_starts(struct map *map, const struct trace_options *options)
{
    map->start_count = 0;
    for (int i = 0; i < map_object_count(map); i++) {
        const struct level_object *object = &map->contents->objects[i];
        if (herd_for_object(options->behaviour->kinds, object) ==
            options->kind - options->behaviour->kinds)
            map_add_start(map, position_cell(object->at));
    }
    const int objects = map->start_count;
    map_drop_buried_starts(map);
    if (map->start_count < objects)
        report("left out %d of the %d starts, as they are in walls", objects - map->start_count,
               objects);
}

static bool choose_starts(const struct request *request, struct map *map,
                          struct trace_options *options, struct text *error)
{
    if (!choose_kind(request->analysis.kind, options, error))
        return false;
    if (options->behaviour->game)
        mark_starts(map, options);
    return !options->together || trace_starts_are_marked(options) ||
           FAIL(error, "--together runs the marked starts; %s",
                options->every_cell        ? "leave out --all-starts"
                : options->behaviour->game ? "the level has no object of that kind"
                                           : "mark some with & or --start");
}

/* The options point into the setup. */
static bool open_analysis(const struct request *request, struct setup *setup,
                          struct trace_options *options, struct text *error)
{
    if (!open_setup(request, setup, error))
        return false;
    if (!demo_game(setup->demo) &&
        (demo_is_mix(setup->demo) || setup->demo->behaviours[0]->kinds[1].name)) {
        map_free(&setup->map);
        return FAIL(error,
                    "%s has several kinds of agent, and %s follows one alone; give a rule of one "
                    "kind, such as chase or wander",
                    demo_name(setup->demo), commands[request->command].name);
    }
    *options = trace_options_for(setup->demo, &setup->settings, &setup->map);
    options->facing = setup->facing;
    options->within = request->analysis.within;
    options->every_cell = request->analysis.all_starts;
    options->together = request->analysis.together;
    options->ticks = request->ticks;
    options->seed = setup->seed;
    options->seeds = request->sweep.seeds;
    if (choose_starts(request, &setup->map, options, error) &&
        choose_cells(request, &setup->map, trace_has_diagonals(options), error))
        return true;
    map_free(&setup->map);
    return false;
}

static void print_trap_rows(const void *result)
{
    const struct traps *traps = result;
    const struct map *map = traps->scan.options.map;
    puts("x,y,outcome,end_x,end_y,steps,shortest");
    for (int i = 0; i < map_area(map) && !ferror(stdout); i++) {
        if (traps->tracks.ending[i] == NOT_A_START)
            continue;
        const struct cell start = map_cell(map, i), end = map_cell(map, traps->tracks.end[i]);
        printf("%d,%d,%s,%d,%d,%d,", start.x, start.y, ending_name(traps->tracks.ending[i]), end.x,
               end.y, traps->tracks.steps[i]);
        if (flood_length(&traps->routes, map, start) != NO_ROUTE)
            printf("%d", flood_length(&traps->routes, map, start));
        putchar('\n');
    }
}

static struct text traps_summary(const struct traps *traps)
{
    const struct trace_options *options = &traps->scan.options;
    struct text text = text_of("Target %d,%d%s: %s, %s in %s,", traps->scan.target.x,
                               traps->scan.target.y, describe_conditions(options).chars,
                               counted(traps->count[ARRIVES], "arrives", "arrive").chars,
                               counted(traps->count[STUCK], "gets stuck", "get stuck").chars,
                               counted(traps->trap_count, "trap", "traps").chars);
    if (traps->count[LOOPS] > 0)
        text_add(&text, "\n%s round %s,", counted(traps->count[LOOPS], "goes", "go").chars,
                 counted(traps->loop_count, "loop", "loops").chars);
    if (traps->count[LATE] > 0)
        text_add(&text, "\n%s,", counted(traps->count[LATE], "is late", "are late").chars);
    if (traps->count[RESTS] > 0)
        text_add(&text, "\n%s,", counted(traps->count[RESTS], "rests", "rest").chars);
    text_add(&text, " %s.\n", counted(traps->count[CUT_OFF], "is cut off", "are cut off").chars);
    add_ranked(&text, "Starts swallowed:", traps->worst, traps->worst_count);
    return text;
}

static enum exit_code tell_traps(const struct request *request, const struct traps *traps)
{
    const struct trace_options *options = &traps->scan.options;
    if (trace_failed(&traps->scan.method))
        return refuse(&traps->scan.method.error);
    if (!map_open(options->map, traps->scan.target) && traps->count[ARRIVES] == 0)
        report("the target %d,%d is on a wall, where no %s can reach it", traps->scan.target.x,
               traps->scan.target.y, options->kind->name);
    struct analysis_output output = {"Traps", &traps->scan, .summary = traps_summary(traps),
                                     .connected = traps_connected(traps)};
    for (int i = 0; i < ENDINGS; i++)
        output.pairs[i] = traps->count[i];
    if (wants_picture(request))
        overlay_traps(&output.overlay, traps);
    return tell(request, &output, print_trap_rows, traps);
}

enum exit_code command_traps(const struct request *request)
{
    struct setup setup;
    struct trace_options options;
    struct text error;
    if (!open_analysis(request, &setup, &options, &error))
        return refuse(&error);
    struct progress progress = progress_begin("traps");
    struct traps *traps = traps_begin(&options, setup.map.target);
    while (!traps_work(traps, clock_now() + slice))
        progress_update(&progress, scan_progress(&traps->scan));
    progress_clear(&progress);
    const enum exit_code code = tell_traps(request, traps);
    traps_destroy(traps);
    map_free(&setup.map);
    return code;
}

static void print_hideout_rows(const void *result)
{
    const struct hideouts *hideouts = result;
    const struct map *map = hideouts->scan.options.map;
    puts("x,y,caught_from,connected");
    for (int i = 0; i < map_area(map) && !ferror(stdout); i++)
        if (map_is_inside(map, i))
            printf("%d,%d,%d,%d\n", map_cell(map, i).x, map_cell(map, i).y,
                   hideouts->arrivals.caught[i], hideouts->arrivals.connected[i]);
}

static struct text hideouts_summary(const struct hideouts *hideouts)
{
    const int64_t pairs = hideouts->connected_pairs, caught = hideouts->caught_pairs;
    struct text text = text_of(
        "Of %s%s, %s; %.1f%% %s.\n", counted(pairs, "connected pair", "connected pairs").chars,
        describe_conditions(&hideouts->scan.options).chars,
        counted(caught, "arrives", "arrive").chars, percentage(pairs - caught, pairs),
        is_chaser(&hideouts->scan.options) ? "get stuck" : "do not");
    if (hideouts->scan.pairs[RESTS] > 0)
        text_add(&text, "Of those, %s, which is no failure.\n",
                 counted(hideouts->scan.pairs[RESTS], "rests", "rest").chars);
    add_ranked(&text, "Caught from only:", hideouts->best, hideouts->best_count);
    return text;
}

static enum exit_code tell_hideouts(const struct request *request, const struct hideouts *hideouts)
{
    const struct scan *scan = &hideouts->scan;
    if (trace_failed(&scan->method))
        return refuse(&scan->method.error);
    struct analysis_output output = {"Hideouts", scan, .summary = hideouts_summary(hideouts),
                                     .connected = hideouts->connected_pairs};
    memcpy(output.pairs, scan->pairs, sizeof output.pairs);
    output.pairs[ARRIVES] = hideouts->caught_pairs;
    if (request->analysis.strict)
        output.pairs[CUT_OFF] = connected_or_not(&scan->options, scan->starts) - output.connected;
    if (wants_picture(request))
        overlay_hideouts(&output.overlay, hideouts);
    return tell(request, &output, print_hideout_rows, hideouts);
}

enum exit_code command_hideouts(const struct request *request)
{
    struct setup setup;
    struct trace_options options;
    struct text error;
    if (!open_analysis(request, &setup, &options, &error))
        return refuse(&error);
    struct progress progress = progress_begin("hideouts");
    struct hideouts *hideouts = hideouts_begin(&options);
    while (!hideouts_work(hideouts, clock_now() + slice))
        progress_update(&progress, scan_progress(&hideouts->scan));
    progress_clear(&progress);
    const enum exit_code code = tell_hideouts(request, hideouts);
    hideouts_destroy(hideouts);
    map_free(&setup.map);
    return code;
}
