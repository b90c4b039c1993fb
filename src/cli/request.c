#include "cli/request.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/parse.h"
#include "base/printable.h"
#include "behaviours/demos.h"
#include "level/bundled.h"

#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

const struct command commands[COMMANDS] = {
    [LIVE] = {NULL, "[DEMO] [MAP] | SCENE", "watch a demo live, or replay a scene", command_live,
              true, true, false},
    [RUN] = {"run", "DEMO [MAP] | SCENE", "simulate without a terminal; print CSV", command_run,
             true, true, false},
    [SWEEP] = {"sweep", "DEMO [MAP]", "many runs over values and seeds", command_sweep, true, true,
               false},
    [TRAPS] = {"traps", "MAP", "from where does a chaser get stuck?", command_traps, false, true,
               true},
    [HIDEOUTS] = {"hideouts", "MAP", "where is the player safe from chasers?", command_hideouts,
                  false, true, true},
    [MAP] = {"map", "MAP", "print a map as it was understood", command_map, false, true, true},
    [PARAMS] = {"params", "[DEMO]", "list parameters and presets", command_params, true, false,
                false},
};

enum { MOST_OPTIONS = 64, OPERAND = 1, FIRST_LONG = 256, MOST_OPERANDS = 4 };

struct words {
    const char *operands[MOST_OPERANDS];
    int operand_count;
    const struct option_row *given[MOST_OPTIONS]; /* indexed as the table */
};

enum exit_code refuse(const struct text *error)
{
    report("%s", error->chars);
    return EXIT_BAD_INPUT;
}

static const struct option_row *row_for(int code)
{
    if (code >= FIRST_LONG)
        return &option_rows[code - FIRST_LONG];
    for (const struct option_row *row = option_rows; row->name; row++)
        if (row->letter && row->letter == code)
            return row;
    return NULL;
}

static bool unknown_option(const char *word, struct text *error)
{
    const struct option_row *row = row_for(optopt), *nearest = option_rows;
    if (row)
        return FAIL(error, "--%s takes no value", row->name);
    if (optopt)
        return FAIL(error, "unknown option -%c; 'scurry --help' lists them", optopt);
    word += strlen("--");
    const struct text name = text_take(&word, "=");
    for (row = option_rows; row->name; row++)
        if (edit_distance(name.chars, row->name) < edit_distance(name.chars, nearest->name))
            nearest = row;
    return FAIL(error, "unknown option --%.60s; the nearest is --%s ('scurry --help' lists all)",
                name.chars, nearest->name);
}

static void add_operand(struct words *words, const char *operand)
{
    if (words->operand_count < MOST_OPERANDS)
        words->operands[words->operand_count++] = operand;
}

static bool read_words(struct request *request, int argc, char **argv, struct words *words,
                       struct text *error)
{
    struct option longs[MOST_OPTIONS] = {0};
    struct text shorts = {"-:"}; /* operands come in order, and a missing value as ':' */
    for (int i = 0; option_rows[i].name; i++) {
        const struct option_row *row = &option_rows[i];
        longs[i] = (struct option){row->name, row->value ? required_argument : no_argument, NULL,
                                   FIRST_LONG + i};
        if (row->letter)
            text_add(&shorts, "%c%s", row->letter, row->value ? ":" : "");
    }
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, shorts.chars, longs, NULL)) != -1;) {
        const struct option_row *row = row_for(code == ':' ? optopt : code);
        if (code == OPERAND)
            add_operand(words, optarg);
        else if (!row)
            return unknown_option(argv[optind - 1], error);
        else if (code == ':')
            return FAIL(error, "--%s needs %s", row->name, row->expects);
        else if (!row->take(request, optarg))
            return FAIL(error, "--%s takes %s, not '%.60s'", row->name, row->expects, optarg);
        else
            words->given[row - option_rows] = row;
    }
    for (; optind < argc; optind++)
        add_operand(words, argv[optind]);
    return true;
}

static struct text command_names(unsigned which)
{
    struct text names = {0};
    for (int id = 0; id < COMMANDS; id++)
        if (which & 1U << id)
            text_list(&names, commands[id].name ? commands[id].name : "the live view");
    return names;
}

static bool names_a_map(const char *word)
{
    return strcmp(word, "-") == 0 || file_exists(word) || bundled_find(word);
}

static bool place_operands(struct request *request, const char *const *operand,
                           const char *const *end, struct text *error)
{
    const struct command *command = &commands[request->command];
    const struct text usage = text_of("scurry %s%s%s", command->name ? command->name : "",
                                      command->name ? " " : "", command->operands);
    if (operand < end && command->takes_demo) {
        request->recipe.demo = demo_find(*operand);
        if (request->recipe.demo)
            operand++;
        else if (!command->takes_map || !names_a_map(*operand))
            return FAIL(error, "'%.200s' is no %sdemo (%s)%s", *operand,
                        command->name
                            ? ""
                            : text_of("command (%s), ", command_names(~(1U << LIVE)).chars).chars,
                        demo_names().chars,
                        command->takes_map ? ", file or bundled map; see 'scurry --help'" : "");
    }
    if (operand < end && command->takes_map)
        request->recipe.map = *operand++;
    if (operand < end)
        return FAIL(error, "'%.200s' is one operand too many; the form is: %s", *operand,
                    usage.chars);
    if (command->needs_map && !request->recipe.map)
        return FAIL(error, "%s needs a map: a file, - for standard input, or one of %s",
                    command->name, bundled_names().chars);
    if (command->name && command->takes_demo && command->takes_map && !request->recipe.demo &&
        !request->recipe.map)
        return FAIL(error, "%s needs a demo: %s", command->name, demo_names().chars);
    if (!request->recipe.map && (request->recipe.level.walls || request->recipe.level.level))
        return FAIL(error, "--walls and --level say how to read a MAP; give one");
    return true;
}

bool request_parse(struct request *request, int argc, char **argv, struct text *error)
{
    *request = (struct request){
        .recipe = {.assignments = allocate(argc, sizeof(char *)),
                   .starts = allocate(argc, sizeof(struct cell))},
        .live.terminal.frames_per_second = 30,
        .ticks = 10 * TICKS_PER_SECOND,
        .every = TICKS_PER_SECOND,
        .varied = allocate(argc, sizeof(char *)),
        .seeds = 1,
        .shard = 1,
        .shards = 1,
        .within = INT_MAX,
        .fail_over = 100,
    };
    struct words words = {0};
    if (!read_words(request, argc, argv, &words, error))
        return false;
    for (int id = 0; id < COMMANDS && words.operand_count > 0; id++)
        if (commands[id].name && strcmp(commands[id].name, words.operands[0]) == 0)
            request->command = (enum command_id)id;
    if (request->help || request->version || request->shell)
        return true;

    for (int i = 0; i < MOST_OPTIONS; i++) {
        const struct option_row *row = words.given[i];
        if (row && !(row->commands & 1U << request->command))
            return FAIL(error, "--%s is for %s, not for %s", row->name,
                        command_names(row->commands).chars,
                        command_names(1U << request->command).chars);
        if (row && row->shapes_run && !request->shaping_option)
            request->shaping_option = row->name;
    }
    return place_operands(request, words.operands + (request->command != LIVE),
                          words.operands + words.operand_count, error);
}

void request_free(struct request *request)
{
    free(request->recipe.assignments);
    free(request->recipe.starts);
    free(request->varied);
}
