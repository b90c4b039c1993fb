#include "cli/request.h"

#include "analysis/outwit.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/printable.h"
#include "behaviours/demos.h"
#include "rule/rule.h"

#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_OPTIONS = 96, OPERAND = 1, FIRST_LONG = 256, MOST_OPERANDS = 4 };

struct words {
    const char *operands[MOST_OPERANDS + 1]; /* ends with NULL */
    int operand_count;
    const struct option_row *given[MOST_OPTIONS]; /* indexed as the table */
};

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
    const struct option_row *row = row_for(optopt);
    if (row)
        return FAIL(error, "--%s takes no value", row->name);
    const struct text typed = text_take(&word, "=");
    const char *name = typed.chars + strspn(typed.chars, "-");
    if (optopt && strlen(name) == 1)
        return FAIL(error, "unknown option -%c; 'scurry help COMMAND' lists them", optopt);
    struct spelling spelling = {.typed = name};
    for (row = option_rows; row->name; row++)
        spelling_offer(&spelling, row->name);
    return FAIL(error, "unknown option %.60s; the nearest is --%s ('scurry help COMMAND' has more)",
                typed.chars, spelling.nearest.chars);
}

static void add_operand(struct words *words, const char *operand)
{
    if (words->operand_count < MOST_OPERANDS)
        words->operands[words->operand_count++] = operand;
}

/* Scripts may have shortened these, so no newer option takes a shortening away from them. */
static const char first_options[] =
    " seed count preset set target start threads walls level ticks every trace hash screen vary "
    "seeds shard format within all-starts fail-over paused fps bandwidth unicode no-color "
    "no-mouse bell save completion help version ";

static bool shortens_first_option(const char *word)
{
    if (!word || strncmp(word, "--", 2) != 0)
        return false;
    word += 2;
    const struct text name = text_take(&word, "=");
    for (const struct option_row *row = option_rows; row->name; row++)
        if (strcmp(row->name, name.chars) == 0)
            return false;
    return strstr(first_options, text_of(" %s", name.chars).chars);
}

static bool read_words(struct request *request, int argc, char **argv, struct words *words,
                       struct text *error)
{
    struct option longs[MOST_OPTIONS] = {0}, firsts[MOST_OPTIONS] = {0};
    struct text shorts = {"-:"}; /* operands come in order, and a missing value as ':' */
    for (int i = 0, first = 0; option_rows[i].name; i++) {
        const struct option_row *row = &option_rows[i];
        longs[i] = (struct option){row->name, row->value ? required_argument : no_argument, NULL,
                                   FIRST_LONG + i};
        if (strstr(first_options, text_of(" %s ", row->name).chars))
            firsts[first++] = longs[i];
        if (row->letter)
            text_add(&shorts, "%c%s", row->letter, row->value ? ":" : "");
    }
    optind = 0;
    for (int code, word = 1;
         (code = getopt_long(argc, argv, shorts.chars,
                             shortens_first_option(argv[word]) ? firsts : longs, NULL)) != -1;
         word = optind) {
        const struct option_row *row = row_for(code == ':' ? optopt : code);
        if (code == OPERAND)
            add_operand(words, optarg);
        else if (!row)
            return unknown_option(argv[word], error);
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

static bool unknown_operand(const struct command *command, const char *word, struct text *error)
{
    const struct text as_command = text_of("command (%s), ", command_names(~(1U << LIVE)).chars);
    return FAIL(error, "'%.200s' is no %sdemo (%s)%s", word, command->name ? "" : as_command.chars,
                demo_names().chars,
                command->takes & TAKES_MAP ? ", rule, file or bundled map; see 'scurry help live'"
                                           : " or rule");
}

static bool missing_operand(const struct command *command, struct text *error)
{
    if (command->takes & TAKES_DEMO)
        return FAIL(error, "%s needs a demo: %s; or a rule's .lua file", command->name,
                    demo_names().chars);
    return FAIL(error, "%s needs a map: a file, - for standard input, or one of %s", command->name,
                bundled_names().chars);
}

static bool varies_map(const struct request *request)
{
    for (int i = 0; i < request->varied_count; i++)
        if (strncasecmp(request->varied[i], "map=", strlen("map=")) == 0)
            return true;
    return false;
}

/* The list of operands ends with NULL. */
static bool place_operands(struct request *request, const char *const *operand, struct text *error)
{
    const struct command *command = &commands[request->command];
    struct run_options *given = &request->given;
    if (!*operand && command->takes & NEEDS_ONE)
        return missing_operand(command, error);
    if (*operand && command->takes & TAKES_DEMO) {
        given->demo = demo_find(*operand);
        if (!given->demo && operand_names_rule(*operand))
            given->rule = *operand;
        if (given->demo || given->rule)
            operand++;
        else if (!(command->takes & TAKES_MAP) || !names_a_map(*operand))
            return unknown_operand(command, *operand, error);
    }
    if (*operand && command->takes & TAKES_RULE_NAME)
        request->listed_rule = *operand++;
    if (*operand && command->takes & TAKES_MAP)
        given->map = *operand++;
    if (*operand)
        return FAIL(error, "'%.200s' is one operand too many; the form is: scurry %s", *operand,
                    command_form(command).chars);
    const struct live_options *live = &request->live;
    request->live.touring = live->ambient && !given->demo && !given->rule;
    if (live->ambient && (given->map || given->has_target || given->start_count > 0 ||
                          given->playing || live->versus_count > 0 || live->paused || given->path))
        return FAIL(error, "--ambient makes its own levels and plays them itself; leave out MAP, "
                           "--target, --start, --path, --play, --versus and --paused");
    if (given->playing && !given->map && !given->has_goal && !given->has_target &&
        given->start_count == 0)
        given->map = bundled_next(NULL, true)->name;
    const bool has_map = given->map || varies_map(request);
    if (!has_map && (given->level.walls || given->level.level || given->level.level_name))
        return FAIL(error, "--walls and --level say how to read a MAP; give one");
    if (!has_map && (given->level.solid_count || given->level.player || given->level.enemies))
        return FAIL(error, "--solid, --player and --enemies say how to read a MAP; give one");
    return true;
}

/* "help" and "help COMMAND" are --help, unless there is a file of that name. */
static void find_command(struct request *request, const struct words *words)
{
    const char *const *word = words->operands;
    if (*word && strcmp(*word, "help") == 0 && !file_exists(*word)) {
        request->help = true;
        word++;
    }
    request->has_operands = *word != NULL;
    for (int id = 0; id < COMMANDS && *word; id++)
        if (commands[id].name && strcmp(commands[id].name, *word) == 0)
            request->command = (enum command_id)id;
    /* A script may open a map that has the name of a newer command. */
    if (*word && !word[1] && request->command > PARAMS && !request->help && file_has_content(*word))
        request->command = LIVE;
}

bool request_parse(struct request *request, int argc, char **argv, struct text *error)
{
    *request = (struct request){
        .argc = argc,
        .argv = argv,
        .given = {.assignments = allocate(argc, sizeof(char *)),
                  .starts = allocate(argc, sizeof(struct cell)),
                  .level.solids = allocate(argc, sizeof(char *)),
                  .seed = 1},
        .live.terminal.frames_per_second = 30,
        .live.versus = allocate(argc, sizeof(char *)),
        .live.pace = 7.5,
        .pace_unit = "",
        .memory_mib = USUAL_QUEST_MIB,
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
    find_command(request, &words);
    if (request->help || request->version || request->shell)
        return true;

    for (int i = 0; i < MOST_OPTIONS; i++) {
        const struct option_row *row = words.given[i];
        if (row && !(row->commands & 1U << request->command))
            return FAIL(error, "--%s is for %s, not for %s", row->name,
                        command_names(row->commands).chars,
                        command_names(1U << request->command).chars);
        if (row && row->effect == SHAPES && !request->shaping_option)
            request->shaping_option = row->name;
    }
    return place_operands(request, words.operands + (request->command != LIVE), error);
}

bool request_load_rule(struct request *request, struct text *message)
{
    struct run_options *given = &request->given;
    *message = (struct text){0};
    if (!given->rule)
        return true;
    given->demo = rule_open_or_demo(given->rule, message);
    return given->demo && (!rule_source(given->demo) || demo_register(given->demo, message));
}

void request_free(struct request *request)
{
    free(request->given.assignments);
    free(request->given.starts);
    free(request->given.level.solids);
    free(request->varied);
    free(request->live.versus);
}

const struct demo *request_demo(const struct request *request)
{
    return request->given.demo ? request->given.demo : demo_at(0);
}

char *request_command_line(const struct request *request)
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
