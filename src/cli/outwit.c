/* scurry outwit DEMO [MAP] */
#include "cli/outwit.h"

#include "base/interrupt.h"
#include "base/numbers.h"
#include "base/printable.h"
#include "base/task.h"
#include "cli/opening.h"
#include "cli/outwit_text.h"
#include "cli/pictures.h"
#include "cli/progress.h"
#include "files/rescue.h"
#include "history/history.h"
#include "view/way.h"
#include "view/way_overlay.h"

#include <math.h>
#include <unistd.h>

static bool check_places(const struct request *request, const struct world *world,
                         struct text *error)
{
    const struct map *map = &world->map;
    const struct cell floor = map_nearest_open(map, world->target);
    if (request->outwit.hide && run_options_have_goal(&request->given))
        return FAIL(error, "--hide stands in place of a goal; leave out --goal or --hide");
    if (!request->outwit.hide && !game_can_be_won(world->demo, map))
        return FAIL(error, "%.400s marks no goal; give --goal X,Y, or --hide", map->name);
    if (!cell_equal(floor, world->target))
        return FAIL(error, "the target %d,%d is on a wall; --target %d,%d is the nearest floor",
                    world->target.x, world->target.y, floor.x, floor.y);
    if (world->settings.value[TARGET_SPEED] > 0)
        return FAIL(error, "target.speed makes the target stroll, but outwit moves it; give the "
                           "player's speed by --pace");
    return true;
}

static struct outwit_options options_from(const struct request *request)
{
    return (struct outwit_options){
        .hide = request->outwit.hide,
        .has_last_tick = request->has_ticks,
        .last_tick = request->ticks,
        .effort = request->outwit.effort,
        .memory_mib = request->outwit.memory_mib,
        .any = request->outwit.any,
        .wants_spare = !request->output.csv || request->output.svg || request->sweep.summary,
    };
}

static struct text summary_of(const struct outwit_result *result)
{
    const int ticks[] = {result->ticks, result->least, result->clear, result->spare.ticks};
    struct text row = text_of("%s", verdict_name(result->verdict));
    for (int i = 0; i < COUNT_OF(ticks); i++)
        text_add(&row, ",%s", ticks[i] == NO_TICK ? "" : text_of("%d", ticks[i]).chars);
    return row;
}

void outwit_list_columns(struct totals_columns *columns)
{
    *columns = (struct totals_columns){{{"can be won", "1 for yes", 0},
                                        {"way", "ticks", 0},
                                        {"clear run", "ticks", 0},
                                        {"spare", "ticks, up to 300", 0}},
                                       .count = 4};
}

bool outwit_sample(const struct request *request, const struct world *world, struct totals *sample,
                   const char **notice, struct text *failure)
{
    if (!check_places(request, world, failure))
        return false;
    struct outwit_options options = options_from(request);
    options.effort = effort_or_usual(&options);
    options.wants_spare = true;
    struct outwit_result result = outwit(world, &options);
    const bool has_way = outwit_has_way(&result);
    snprintf(sample->verdict, sizeof sample->verdict, "%.60s", summary_of(&result).chars);
    sample->value[0] = result.verdict == VERDICT_UNSETTLED ? (double)NAN : has_way;
    sample->value[1] = has_way ? result.ticks : (double)NAN;
    sample->value[2] = result.clear == NO_TICK ? (double)NAN : result.clear;
    sample->value[3] = !has_way                        ? (double)NAN
                       : result.spare.ticks == NO_TICK ? AMPLE_SPARE
                                                       : result.spare.ticks;
    const bool made = result.end != END_FAILURE && !task_abandoned();
    if (made && result.end != END_PROOF && result.end != END_FIRST_WAY)
        *notice = "a verdict of found or unsettled is no proof; --effort may give one";
    else if (made && result.spare.at_least)
        *notice = "the effort ran out, so spare may be more than is given";
    *failure = result.failure;
    outwit_result_free(&result);
    return made;
}

struct watcher {
    struct progress progress;
    bool told_of_way;
};

static void watch_search(void *context, const struct outwit_result *so_far)
{
    const double long_search = 3; /* units of effort */
    struct watcher *watcher = context;
    const bool has_way = outwit_has_way(so_far);
    if (interrupted())
        task_abandon(task_current(), 0);
    if (progress_due(&watcher->progress))
        progress_say(
            &watcher->progress,
            text_of("%s; none before %d; %zu MiB",
                    has_way ? text_of("a way by tick %d", so_far->ticks).chars : "no way yet",
                    so_far->least, so_far->bytes >> 20)
                .chars);
    if (watcher->progress.wanted || watcher->told_of_way || so_far->verdict != VERDICT_FOUND ||
        so_far->effort < long_search)
        return;
    watcher->told_of_way = true;
    report("there is a way by tick %d; looking for the fastest (--any or --effort stops sooner)",
           so_far->ticks);
}

static void print_map(const struct request *request, const struct figure *figure)
{
    enum { SUMMARY_ROWS = 10, PIPED_COLUMNS = 256, PIPED_ROWS = 128 };
    /* A way is hard to follow where cells share a character, so a pipe gets more room. */
    struct request sized = *request;
    if (sized.output.screen.columns == 0 && !isatty(STDOUT_FILENO)) {
        sized.output.screen.columns = PIPED_COLUMNS;
        sized.output.screen.rows = PIPED_ROWS;
    }
    print_figure(&sized, figure, SUMMARY_ROWS);
}

static void print_csv(const struct request *request, struct answer answer)
{
    const struct outwit_result *result = answer.result;
    const struct solution *way = &result->solution;
    if (request->sweep.summary) {
        printf(OUTWIT_SUMMARY_HEADER "\n%s\n", summary_of(result).chars);
    } else {
        const struct demo *demo = answer.world->demo;
        puts(demo_game(demo) ? "tick,x,y,move" : "tick,x,y");
        for (int i = 0; i < way->count; i++)
            printf("%d,%d,%d%s%s\n", way->moves[i].tick, way->moves[i].to.x, way->moves[i].to.y,
                   demo_game(demo) ? "," : "",
                   demo_game(demo) ? game_move_name(demo, way->moves[i].move) : "");
    }
    const struct text verdict = describe_verdict(answer, true),
                      remarks = describe_remarks(answer, true);
    if (verdict.chars[0] || remarks.chars[0])
        report("%s%s%s", verdict.chars, verdict.chars[0] && remarks.chars[0] ? " " : "",
               remarks.chars);
}

/* It is false if the picture could not be saved. */
static bool print_answer(const struct request *request, struct answer answer)
{
    const struct world *world = answer.world;
    struct overlay overlay = {0};
    overlay_way(&overlay, world, answer.result, answer.options->hide);
    const struct solution *way = &answer.result->solution;
    const struct figure figure = {&world->map, &overlay, &world->target, world,
                                  request->outwit.steps && way->count > 0 ? way : NULL};
    const struct text verdict = describe_verdict(answer, false),
                      remarks = describe_remarks(answer, false);
    const bool drawn = pictures_save_figure(request, &figure,
                                            text_of("Outwitting %s", demo_name(world->demo)).chars,
                                            text_of("%s\n%s", verdict.chars, remarks.chars).chars);
    if (request->output.csv || request->sweep.summary) {
        print_csv(request, answer);
    } else {
        print_map(request, &figure);
        puts(verdict.chars);
        print_directions(answer);
        if (remarks.chars[0])
            puts(remarks.chars);
        if (!figure.steps && way_leg_end(way, 0) < way->count)
            puts("The way crosses itself; --steps draws it in parts, with the enemies.");
    }
    overlay_free(&overlay);
    fflush(stdout);
    return drawn;
}

/* A hiding place is shown holding out for a while. */
static bool save_way(const struct request *request, struct history *history,
                     const struct outwit_result *result, struct text *message)
{
    enum { HIDING_TICKS = 5 * TICKS_PER_SECOND };
    const struct inputs *inputs = &result->solution.inputs;
    int end = result->ticks + (request->outwit.hide ? HIDING_TICKS : 0);
    if (result->safe_until != NO_TICK)
        end = min_int(end, result->safe_until);
    for (int next = 0;;) {
        if (next < inputs->count && inputs->items[next].tick == history->world->tick &&
            !history_input(history, inputs->items[next++], message))
            return false;
        if (history->world->tick >= end)
            break;
        if (!history_step(history))
            return FAIL(message, "%s", history->world->failure.cause.chars);
    }
    const struct scene scene = history_scene(history, false);
    const char *path = request->output.save;
    return rescue_and_save(&scene, path, request->given.level,
                           !run_options_name_file(&request->given, path), message);
}

static enum exit_code tell(const struct request *request, struct history *history,
                           struct answer answer)
{
    const struct outwit_result *result = answer.result;
    if (result->end == END_FAILURE)
        return refuse(&result->failure);
    const bool drawn = print_answer(request, answer);
    if (!outwit_has_way(result)) {
        if (request->output.save)
            report("with no way to show, %.400s was not written", request->output.save);
        return drawn && result->verdict == VERDICT_NONE ? EXIT_CHECK_FAILED : EXIT_BAD_INPUT;
    }
    struct text message = {0};
    const bool saved = !request->output.save || save_way(request, history, result, &message);
    if (message.chars[0])
        report("%s", message.chars);
    return saved && drawn ? EXIT_OK : EXIT_BAD_INPUT;
}

static enum exit_code search_once(const struct request *request, struct history *history)
{
    struct watcher watcher = {progress_begin("outwit"), false};
    struct outwit_options options = options_from(request);
    options.progress = watch_search;
    options.context = &watcher;
    interrupt_defer();
    struct outwit_result result = outwit(history->world, &options);
    progress_clear(&watcher.progress);
    task_renew(task_current()); /* so that an interrupted search still saves its way */
    const enum exit_code code =
        tell(request, history, (struct answer){history->world, &options, &result});
    outwit_result_free(&result);
    return code;
}

enum exit_code command_outwit(const struct request *request)
{
    const struct sweep_request *sweep = &request->sweep;
    if (sweep->varied_count > 0 || sweep->has_seeds || sweep->shard.count > 1 || sweep->plot)
        return request->output.save || request->output.svg || request->outwit.steps
                   ? refuse(
                         &(struct text){"--save, --svg and --steps show one way; leave them out, "
                                        "or --vary, --seeds, --shard and --plot"})
                   : command_sweep(request);
    struct scene scene = {0};
    struct text error;
    struct history *history = open_setup(request, &scene.setup, &error)
                                  ? history_begin(&scene, KEEP_CHECKS, &error)
                                  : NULL;
    enum exit_code code;
    if (history && check_places(request, history->world, &error)) {
        report_notes("", &history->scene.setup);
        code = search_once(request, history);
    } else {
        code = refuse(&error);
    }
    if (history)
        history_destroy(history);
    interrupt_obey(interrupted());
    return code;
}
