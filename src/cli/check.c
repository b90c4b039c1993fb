/* scurry check GAME LEVEL... */
#include "cli/opening.h"

#include "base/interrupt.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/pool.h"
#include "base/printable.h"
#include "check/judge.h"
#include "check/levels.h"
#include "check/report.h"
#include "cli/progress.h"

#include <string.h>
#include <strings.h>

/* A level that has been judged, and waits for its turn to be printed. */
struct judged_level {
    struct judgement judgement;
    struct text note; /* on what was guessed in reading it, without the file's name */
    struct report_entry entry;
};

struct checking {
    const struct request *request;
    struct check_options options;
    struct level_list levels;
    struct report report;
    int first, end; /* this shard's levels */

    pthread_mutex_t lock; /* of the rest, and of the output */
    struct judged_level **judged;
    int next_to_judge, next_to_print, done, failures;
    struct progress progress;
    struct text error; /* in writing the report */
};

static bool set_severity(struct check_options *options, const char *names, enum severity severity,
                         unsigned *named, struct text *error)
{
    while (names && *names) {
        const struct text name = text_take(&names, ",");
        struct text all = {0};
        int type = 0;
        for (; type < FINDING_TYPES && strcasecmp(finding_rows[type].name, name.chars) != 0; type++)
            text_list(&all, finding_rows[type].name);
        if (type == FINDING_TYPES)
            return FAIL(error, "'%.60s' is no finding; give one of %s", name.chars, all.chars);
        if (*named & 1U << type && options->severity[type] != severity)
            return FAIL(error, "%s is both allowed and forbidden; keep one", name.chars);
        *named |= 1U << type;
        options->severity[type] = severity;
    }
    return true;
}

static bool read_options(const struct request *request, struct check_options *options,
                         struct text *error)
{
    options->search.effort = request->outwit.effort > 0 ? request->outwit.effort : USUAL_EFFORT;
    options->search.memory_mib = request->outwit.memory_mib;
    options->seeds = request->sweep.seeds;
    for (int type = 0; type < FINDING_TYPES; type++)
        options->severity[type] = finding_rows[type].usual;
    unsigned named = 0;
    /* A mistake in these is the command's, and no level's. Any size of tile will do to find it. */
    struct run_options given = request->given;
    struct settings settings;
    given.scale.tile = given.scale.tile > 0 ? given.scale.tile : 16;
    return set_severity(options, request->check.allowed, NOTED, &named, error) &&
           set_severity(options, request->check.forbidden, FAILS, &named, error) &&
           run_options_settings(&given, given.demo, given.preset, false, &settings, error);
}

/* A message about a level names its file, which the level's label is to stand for. */
static struct text without_path(const struct text *message, const char *path)
{
    const struct text name = text_of("%s: ", path);
    const char *at = strstr(message->chars, name.chars);
    return at ? text_of("%.*s%s", (int)(at - message->chars), message->chars,
                        at + strlen(name.chars))
              : *message;
}

static bool open_level(const struct request *request, struct setup *setup, struct text *note,
                       struct text *error)
{
    struct scene scene;
    if (!open_operand(request, &scene, error))
        return false;
    *note = *error;
    *setup = (struct setup){.map = scene.setup.map};
    if (!fill_setup(request, setup, error))
        return false;
    if (!setup->map.target_is_marked && !request->given.has_target)
        text_set(error, "it has no player; mark one, or name it with --player");
    else if (!game_can_be_won(setup->demo, &setup->map))
        text_set(error,
                 "there is nothing to win; mark a goal, name it with --goal, or define wins()");
    else
        return true;
    map_free(&setup->map);
    return false;
}

static struct judged_level *judge(const struct checking *checking, int index,
                                  const struct parsed_file *project)
{
    const struct listed_level *level = &checking->levels.items[index];
    struct request request = *checking->request;
    request.given.map = level->path;
    request.given.level.parsed = project;
    if (level->number > 0)
        request.given.level.level = level->number;

    struct judged_level *judged = allocate(1, sizeof *judged);
    struct setup setup;
    struct text note = {0}, error;
    const bool opened = open_level(&request, &setup, &note, &error);
    judged->note = without_path(&note, level->path);
    if (opened)
        judge_level(&judged->judgement, &setup, &checking->options);
    else
        judge_unreadable(&judged->judgement, &checking->options,
                         without_path(&error, level->path).chars);
    if (request.check.report)
        judged->entry = report_render(
            &checking->report, &(struct report_level){index, level->label, judged->note.chars,
                                                      opened ? &setup : NULL, &judged->judgement});
    if (opened)
        map_free(&setup.map);
    return judged;
}

/* The finding is NULL for a level that has none, whose text then gives any caveat. */
static void print_row(const struct demo *demo, const char *label, const struct judgement *judgement,
                      const struct finding *finding)
{
    print_csv_text(stdout, label, "./");
    printf(",%s,", finding ? finding_rows[finding->type].name : "ok");
    fputs(finding && finding->has_cell ? text_of("%d,%d,", finding->cell.x + judgement->corner.x,
                                                 finding->cell.y + judgement->corner.y)
                                             .chars
                                       : ",,",
          stdout);
    if (judgement->has_way)
        printf("%d", judgement->way.ticks);
    putchar(',');
    if (judgement->has_way && judgement->spare.ticks != NO_TICK)
        printf("%d", judgement->spare.ticks);
    putchar(',');
    const bool rough = judgement->has_way && (!judgement->is_fastest || judgement->spare.at_least ||
                                              judgement->by_chance);
    print_csv_text(stdout,
                   finding ? finding->text
                   : rough ? describe_win(demo, judgement).chars
                           : "",
                   "'");
    putchar('\n');
}

static void print_lines(const struct demo *demo, const char *label,
                        const struct judgement *judgement)
{
    for (int i = 0; i < judgement->count; i++) {
        const struct finding *finding = &judgement->findings[i];
        print_safely(stdout, label);
        printf(": %s%s: ", finding_rows[finding->type].name, finding->fails ? "" : " (noted)");
        print_safely(stdout, finding->text);
        putchar('\n');
    }
    print_safely(stdout, label);
    fputs(judgement->fails ? ": FAILS" : ": passes", stdout);
    if (judgement->has_way)
        printf("; %s", describe_win(demo, judgement).chars);
    putchar('\n');
}

static void print_level(struct checking *checking, int index, struct judged_level *judged)
{
    const char *label = checking->levels.items[index].label;
    const struct judgement *judgement = &judged->judgement;
    const bool csv = checking->request->output.csv;
    progress_clear(&checking->progress);
    if (judged->note.chars[0])
        report("%s: %s", label, judged->note.chars);
    for (int i = 0; csv && i < max_int(judgement->count, 1); i++)
        print_row(checking->request->given.demo, label, judgement,
                  i < judgement->count ? &judgement->findings[i] : NULL);
    if (!csv)
        print_lines(checking->request->given.demo, label, judgement);
    fflush(stdout);
    checking->failures += judgement->fails;
    if (judged->entry.row)
        report_add(&checking->report, &judged->entry);
    if (judged->entry.error.chars[0])
        checking->error = judged->entry.error;
}

static void free_judged(struct judged_level *judged)
{
    if (!judged)
        return;
    judgement_free(&judged->judgement);
    free(judged->entry.row);
    free(judged->entry.card);
    free(judged);
}

/* The pool calls this once on each thread, which then takes the next level whenever it is free. */
static void take_levels(void *context, int first_worker, int end_worker)
{
    struct checking *checking = context;
    (void)first_worker;
    (void)end_worker;
    pthread_mutex_lock(&checking->lock);
    while (checking->next_to_judge < checking->end && !interrupted()) {
        const int index = checking->next_to_judge++;
        const struct parsed_file *project = level_list_hold(&checking->levels, index);
        pthread_mutex_unlock(&checking->lock);
        struct judged_level *judged = judge(checking, index, project);
        pthread_mutex_lock(&checking->lock);
        checking->judged[index] = judged;
        /* A level that a signal has cut short must not be printed as if it had been judged. */
        while (!interrupted() && (judged = checking->judged[checking->next_to_print])) {
            print_level(checking, checking->next_to_print, judged);
            free_judged(judged);
            level_list_release(&checking->levels, checking->next_to_print);
            checking->judged[checking->next_to_print++] = NULL;
        }
        progress_update(&checking->progress,
                        (double)++checking->done / (checking->end - checking->first));
    }
    pthread_mutex_unlock(&checking->lock);
}

static struct text verdict_of(const struct checking *checking)
{
    const int count = checking->end - checking->first, failures = checking->failures;
    if (count == 0)
        return text_of("This shard has no level");
    if (count == 1)
        return text_of("The level %s", failures ? "fails" : "passes");
    if (failures == 0)
        return text_of("All %d levels pass", count);
    return text_of("%d of %d levels fail%s", failures, count, failures == 1 ? "s" : "");
}

static bool judge_levels(struct checking *checking)
{
    const struct request *request = checking->request;
    const struct shard shard = request->sweep.shard;
    const int count = checking->levels.count;
    checking->first = (int)((int64_t)count * (shard.number - 1) / shard.count);
    checking->end = (int)((int64_t)count * shard.number / shard.count);
    checking->next_to_judge = checking->next_to_print = checking->first;
    const struct text page = shard.count == 1
                                 ? text_of("report.html")
                                 : text_of("report-%d-of-%d.html", shard.number, shard.count);
    interrupt_defer();
    if (request->check.report &&
        !report_open(&checking->report, request->check.report, page.chars, &checking->error))
        return false;
    checking->judged = allocate(count + 1, sizeof(struct judged_level *));
    checking->progress = progress_begin("check");
    if (request->output.csv)
        puts("level,finding,x,y,ticks,spare,text");
    pool_for(min_int(pool_threads(), checking->end - checking->first), 1, take_levels, checking);
    progress_clear(&checking->progress);
    for (int i = 0; i < count; i++)
        free_judged(checking->judged[i]);
    free(checking->judged);
    if (interrupted() || checking->error.chars[0])
        return false;

    const struct text verdict = verdict_of(checking),
                      rest = level_list_describe_rest(&checking->levels);
    if (!request->output.csv)
        printf("%s.\n", verdict.chars);
    char *command = request_command_line(request);
    const struct report_words words = {request->given.demo, verdict.chars, rest.chars, command,
                                       checking->failures > 0};
    const bool ok =
        !request->check.report || report_commit(&checking->report, &words, &checking->error);
    free(command);
    return ok;
}

enum exit_code command_check(const struct request *request)
{
    struct checking checking = {.request = request, .lock = PTHREAD_MUTEX_INITIALIZER};

    if (!request->given.demo || request->operands.count < 2)
        return refuse(&(struct text){
            "check needs a game, a rule or a demo, and then its levels: files or folders"});
    if (!read_options(request, &checking.options, &checking.error))
        return refuse(&checking.error);
    checking.error.chars[0] = '\0';
    struct game_selectors selectors;
    checking.levels.options = run_options_level(&request->given, &selectors);
    for (int i = 1; i < request->operands.count; i++)
        level_list_add(&checking.levels, request->operands.items[i]);
    const struct text rest = level_list_describe_rest(&checking.levels);
    if (rest.chars[0])
        report("%s", rest.chars);
    const bool ok = checking.levels.count > 0 ? judge_levels(&checking)
                                              : FAIL(&checking.error, "there is no level to check");
    report_close(&checking.report);
    level_list_free(&checking.levels);
    interrupt_obey(interrupted());
    return !ok ? refuse(&checking.error) : checking.failures > 0 ? EXIT_CHECK_FAILED : EXIT_OK;
}
