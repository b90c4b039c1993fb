/* scurry outwit DEMO [MAP] */
#include "cli/opening.h"

#include "base/numbers.h"
#include "base/printable.h"
#include "cli/pictures.h"
#include "cli/progress.h"
#include "files/rescue.h"
#include "history/history.h"
#include "view/figure.h"
#include "view/way_overlay.h"

#include "sim/game.h"
#include <string.h>
#include <unistd.h>

enum { LINE_COLUMNS = 79 };

static bool check_places(const struct request *request, const struct world *world,
                         struct text *error)
{
    const struct map *map = &world->map;
    const struct cell floor = map_nearest_open(map, world->target);
    if (request->outwit.hide && run_options_have_goal(&request->given))
        return FAIL(error, "--hide stands in place of a goal; leave out --goal or --hide");
    if (!request->outwit.hide && map->goal_count == 0)
        return FAIL(error, "%.400s marks no goal; give --goal X,Y, or --hide", map->name);
    if (!cell_equal(floor, world->target))
        return FAIL(error, "the target %d,%d is on a wall; --target %d,%d is the nearest floor",
                    world->target.x, world->target.y, floor.x, floor.y);
    if (world->settings.value[TARGET_SPEED] > 0)
        return FAIL(error, "target.speed makes the target stroll, but outwit moves it; give the "
                           "player's speed by --pace");
    return true;
}

static struct history *open_run(const struct request *request, struct quest *quest,
                                struct text *error)
{
    struct scene scene = {0};

    if (!open_setup(request, &scene.setup, error))
        return NULL;
    struct history *history = history_begin(&scene, KEEP_CHECKS, error);
    if (!history)
        return NULL;
    const struct map *map = &history->world->map;
    if (!check_places(request, history->world, error)) {
        history_destroy(history);
        return NULL;
    }
    report_notes("", &history->scene.setup);
    *quest = (struct quest){request->outwit.hide,
                            map->goal_count > 0 ? map->goals[0] : (struct cell){0},
                            history->world->beat,
                            request->ticks,
                            (size_t)request->outwit.memory_mib << 20,
                            .exhaustive = !request->has_ticks};

    return history;
}

static void show_progress(void *progress, const struct way *so_far)
{
    if (progress_due(progress))
        progress_say(
            progress,
            text_of("none before tick %d; %zu MiB", so_far->end_tick, so_far->bytes >> 20).chars);
}

static void print_map(const struct request *request, const struct world *world,
                      const struct quest *quest, const struct way *way)
{
    enum { SUMMARY_ROWS = 8, PIPED_COLUMNS = 256, PIPED_ROWS = 128 };
    /* A way is hard to follow where cells share a character, so a pipe gets more room. */
    struct request sized = *request;
    if (sized.output.screen.columns == 0 && !isatty(STDOUT_FILENO)) {
        sized.output.screen.columns = PIPED_COLUMNS;
        sized.output.screen.rows = PIPED_ROWS;
    }
    struct overlay overlay = {0};
    overlay_way(&overlay, world, quest, way);
    print_figure(&sized, &(struct figure){&world->map, &overlay, &world->target}, SUMMARY_ROWS);
    overlay_free(&overlay);
}

static void print_leg(int *column, const char *what, int beats, bool last)
{
    const struct text leg = text_of(" %s %d%s", what, beats, last ? ".\n" : ",");
    if (*column + (int)strlen(leg.chars) > LINE_COLUMNS)
        *column = printf("\n ") - 1;
    *column += printf("%s", leg.chars);
}

/* Where a way crosses itself, the map alone does not give its order. */
static void print_directions(const struct way *way, struct cell from, int beat)
{
    int column = way->move_count > 0 ? printf("In beats of %d tick%s:", beat, plural(beat)) : 0;
    for (int i = 0; i < way->move_count;) {
        const enum direction direction = step_direction(from, way->moves[i].cell);
        const int first = i;
        if (way_wait(way, i, 0, beat) > 0)
            print_leg(&column, "wait", way_wait(way, i, 0, beat), false);
        do
            from = way->moves[i++].cell;
        while (i < way->move_count && way_wait(way, i, 0, beat) == 0 &&
               step_direction(from, way->moves[i].cell) == direction);
        print_leg(&column, direction_name(direction), i - first, i == way->move_count);
    }
}

static struct text time_of(int tick)
{
    return text_of("tick %d (%.2f s)", tick, (double)tick / TICKS_PER_SECOND);
}

static struct text verdict_of(const struct world *world, const struct quest *quest,
                              const struct way *way)
{
    const struct cell goal = quest->goal, start = world->target;
    const struct text clear = time_of(way->clear_tick), end = time_of(way->end_tick);
    const struct text until =
        way->bounded ? text_of("up to tick %d", quest->last_tick) : text_of("for ever");
    const struct cell last = way->move_count > 0 ? way->moves[way->move_count - 1].cell : start;
    if (way->outcome == WAY_FOUND && quest->hide)
        return text_of("Hidden at %d,%d by %s, and safe there %s", last.x, last.y, end.chars,
                       until.chars);
    if (way->outcome == WAY_FOUND)
        return text_of("At %d,%d by %s; a clear run ends at %s", goal.x, goal.y, end.chars,
                       clear.chars);
    if (way->clear_steps == NO_ROUTE)
        return text_of("No way: walls cut %d,%d off from %d,%d", goal.x, goal.y, start.x, start.y);
    if (game_catch(world).happened)
        return text_of("No way: the player starts in an enemy's cell, %d,%d", start.x, start.y);
    const struct text within = way->bounded ? text_of(" %s", until.chars) : (struct text){0};
    if (quest->hide)
        return text_of("No way to hide%s", within.chars);
    return text_of("No way to %d,%d%s; a clear run would end at %s", goal.x, goal.y, within.chars,
                   clear.chars);
}

/* Empty if the answer holds whatever the dice and however long the run. */
static struct text caveat_of(const struct world *world, const struct quest *quest,
                             const struct way *way)
{
    if (way->timed && way->clear_steps != NO_ROUTE)
        return text_of(
            "The rule uses dice or the tick: this holds for seed %llu, within --ticks %d",
            (unsigned long long)world->seed, quest->last_tick);
    return way->bounded ? text_of("This holds within --ticks %d", quest->last_tick)
                        : (struct text){0};
}

static void print_answer(const struct request *request, const struct world *world,
                         const struct quest *quest, const struct way *way)
{
    const struct text verdict = verdict_of(world, quest, way),
                      caveat = caveat_of(world, quest, way);
    if (request->output.csv) {
        puts("tick,x,y");
        for (const struct way_move *move = way->moves; move && move < way->moves + way->move_count;
             move++)
            printf("%d,%d,%d\n", move->tick, move->cell.x, move->cell.y);
        if (way->outcome == WAY_NONE)
            report("%s", verdict.chars);
        if (caveat.chars[0])
            report("%s", caveat.chars);
        return;
    }
    print_map(request, world, quest, way);
    printf("%s.\n", verdict.chars);
    print_directions(way, world->target, quest->beat);
    if (caveat.chars[0])
        printf("%s.\n", caveat.chars);
}

static bool save_picture(const struct request *request, const struct world *world,
                         const struct quest *quest, const struct way *way)
{
    const struct text caveat = caveat_of(world, quest, way);
    const struct text subject = text_of("Outwitting %s", demo_name(world->demo)),
                      summary = text_of("%s.\n%s%s", verdict_of(world, quest, way).chars,
                                        caveat.chars, caveat.chars[0] ? "." : "");
    struct overlay overlay = {0};
    overlay_way(&overlay, world, quest, way);
    const bool saved =
        pictures_save_figure(request, &(struct figure){&world->map, &overlay, &world->target},
                             subject.chars, summary.chars);
    overlay_free(&overlay);
    return saved;
}

/* A hiding place is shown holding out for a while. */
static bool save_way(const struct request *request, struct history *history,
                     const struct quest *quest, const struct way *way, struct text *message)
{
    enum { HIDING_TICKS = 5 * TICKS_PER_SECOND };
    int end = way->end_tick + (quest->hide ? HIDING_TICKS : 0);
    if (way->bounded)
        end = min_int(end, quest->last_tick);
    for (int next = 0;;) {
        if (next < way->move_count && way->moves[next].tick == history->world->tick) {
            const struct way_move move = way->moves[next++];
            const struct input input = {move.tick, INPUT_TARGET, .cell = move.cell};
            if (!history_input(history, input, message))
                return false;
        }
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
                           const struct quest *quest, const struct way *way)
{
    if (way->outcome == WAY_FAILED)
        return refuse(&way->failure);
    if (way->outcome != WAY_FOUND && way->outcome != WAY_NONE) {
        report("not settled: %s states fill the limit of %d MiB, and no way ends before tick %d; "
               "narrow the search with fewer agents (-n, --start), %sfewer --ticks or a slower "
               "--pace, or raise --memory",
               text_count(way->states).chars, request->outwit.memory_mib, way->end_tick,
               quest->hide ? "" : "a nearer --goal, ");
        return EXIT_BAD_INPUT;
    }
    const bool drawn = !request->output.svg || save_picture(request, history->world, quest, way);
    print_answer(request, history->world, quest, way);
    fflush(stdout);
    if (way->outcome == WAY_NONE) {
        if (request->output.save)
            report("with no way to show, %.400s was not written", request->output.save);
        return drawn ? EXIT_CHECK_FAILED : EXIT_BAD_INPUT;
    }
    struct text message = {0};
    const bool saved = !request->output.save || save_way(request, history, quest, way, &message);
    if (message.chars[0])
        report("%s", message.chars);
    return saved && drawn ? EXIT_OK : EXIT_BAD_INPUT;
}

enum exit_code command_outwit(const struct request *request)
{
    struct quest quest;
    struct text error;
    struct history *history = open_run(request, &quest, &error);
    if (!history)
        return refuse(&error);
    struct progress progress = progress_begin("outwit");
    quest.progress = show_progress;
    quest.context = &progress;
    struct way way = outwit(history->world, &quest);
    progress_clear(&progress);
    const enum exit_code code = tell(request, history, &quest, &way);
    way_free(&way);
    history_destroy(history);
    return code;
}
