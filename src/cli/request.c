#include "cli/request.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/printable.h"
#include "behaviours/demos.h"
#include "cli/options.h"
#include "level/bundled.h"
#include "search/outwit.h"

#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { OPERAND = 1, FIRST_LONG = 256 }; /* codes from getopt_long() */

static const struct option_row *row_for(int code)
{
    if (code >= FIRST_LONG)
        return &option_rows[code - FIRST_LONG];
    for (const struct option_row *row = option_rows; row->name; row++)
        if (row->letter && row->letter == code)
            return row;
    return NULL;
}

/* The name in a word such as --seed=3. */
static struct text option_name_in(const char *word)
{
    word += strspn(word, "-");
    return text_take(&word, "=");
}

static bool shortens(const char *name, const struct option_row *row)
{
    return strncmp(row->name, name, strlen(name)) == 0;
}

static bool unknown_option(const char *word, struct text *error)
{
    const struct option_row *row = row_for(optopt);
    if (row)
        return FAIL(error, "--%s takes no value", row->name);
    const struct text name = option_name_in(word);
    if (optopt && strlen(name.chars) == 1)
        return FAIL(error, "unknown option -%c; 'scurry help COMMAND' lists them", optopt);
    struct spelling spelling = {.typed = name.chars};
    struct text fitting = {0};
    for (row = option_rows; row->name; row++) {
        spelling_offer(&spelling, row->name);
        if (!optopt && shortens(name.chars, row))
            text_list(&fitting, text_of("--%s", row->name).chars);
    }
    if (fitting.chars[0])
        return FAIL(error, "--%s could be any of %s; give more of it", name.chars, fitting.chars);
    return FAIL(error, "unknown option %.60s; the nearest is --%s ('scurry help COMMAND' has more)",
                text_take(&word, "=").chars, spelling.nearest.chars);
}

/* The options that a word may mean: its own, or those of the oldest release that it shortens. */
static void list_candidates(const char *word, struct option *longs)
{
    const struct text name = option_name_in(word);
    enum release oldest = NEWEST_RELEASE;
    for (const struct option_row *row = option_rows; row->name; row++)
        if (shortens(name.chars, row) && row->release < oldest)
            oldest = row->release;
    for (const struct option_row *row = option_rows; row->name; row++)
        if (row->release == oldest || strcmp(row->name, name.chars) == 0)
            *longs++ = (struct option){row->name, row->value ? required_argument : no_argument,
                                       NULL, FIRST_LONG + (int)(row - option_rows)};
    *longs = (struct option){0};
}

/* `values` gets the text that each row of the table was given, which is empty for a flag. */
static bool read_words(struct request *request, int argc, const char **values, struct text *error)
{
    char **argv = request->argv;
    struct text shorts = {"-:"}; /* operands come in order, and a missing value as ':' */
    for (const struct option_row *row = option_rows; row->name; row++)
        if (row->letter)
            text_add(&shorts, "%c%s", row->letter, row->value ? ":" : "");
    optind = 0;
    int word = 1;
    for (int code = 0; word < argc && code != -1; word = optind) {
        struct option longs[MOST_OPTIONS];
        list_candidates(argv[word], longs);
        code = getopt_long(argc, argv, shorts.chars, longs, NULL);
        const struct option_row *row = row_for(code == ':' ? optopt : code);
        if (code == '?')
            return unknown_option(argv[word], error);
        if (code == OPERAND)
            strings_add(&request->operands, optarg);
        if (!row)
            continue;
        if (code == ':')
            return FAIL(error, "--%s needs %s", row->name, option_expects(row).chars);
        const char *text = row->value ? optarg : "", **value = &values[row - option_rows];
        if (!option_take(request, row, text, *value, error))
            return false;
        *value = text;
    }
    for (; word < argc; word++) /* those after "--" */
        strings_add(&request->operands, argv[word]);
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
    if (!(command->takes & MAP_IF_ALONE))
        return FAIL(error, "%s needs a demo: %s; or a rule's .lua file", command->name,
                    demo_names().chars);
    return FAIL(error, "%s needs a map: a file, - for standard input, or one of %s", command->name,
                bundled_names().chars);
}

/* Takes an operand as the demo or the rule, if it is one. */
static bool take_demo(struct run_options *given, const char *word, bool may_be_level)
{
    given->demo = demo_find(word);
    if (given->demo || !operand_names_rule(word, may_be_level))
        return given->demo || given->rule;
    given->rule = word;
    return true;
}

static bool place_operands(struct request *request, struct text *error)
{
    const struct command *command = &commands[request->command];
    struct run_options *given = &request->given;
    char *const *words = request->operands.items;
    const int count = request->operands.count;
    int next = 0;
    if (count == 0)
        return !(command->takes & NEEDS_ONE) || missing_operand(command, error);
    if (command->takes & TAKES_DEMO && (count > 1 || !(command->takes & MAP_IF_ALONE))) {
        if (given->rule && strcmp(given->rule, words[0]) != 0)
            return FAIL(error, "with --rule, %s takes only a MAP; leave out '%.200s' or --rule",
                        command->name, words[0]);
        if (take_demo(given, words[0], count == 1 && command->takes & TAKES_MAP))
            next++;
        else if (!(command->takes & TAKES_MAP) || !names_a_map(words[0]))
            return unknown_operand(command, words[0], error);
    }
    if (next < count && command->takes & TAKES_MAP)
        given->map = words[next++];
    return next == count || command->takes & TAKES_MORE ||
           FAIL(error, "'%.200s' is one operand too many; the form is: scurry %s", words[next],
                command_form(command).chars);
}

static bool settle_live_mode(struct request *request, struct text *error)
{
    struct run_options *given = &request->given;
    struct live_options *live = &request->live;
    const bool has_places = given->map || given->has_target || given->start_count > 0;
    live->touring = live->ambient && !given->demo && !given->rule;
    if (live->ambient &&
        (has_places || given->playing || live->versus_count > 0 || live->paused || given->path))
        return FAIL(error, "--ambient makes its own levels and plays them itself; leave out MAP, "
                           "--target, --start, --path, --play, --versus and --paused");
    given->level.is_played =
        given->playing || request->command == OUTWIT || request->command == CHECK;
    given->on_puzzles = given->playing && !has_places && !run_options_have_goal(given);
    live->touring |= given->on_puzzles && !given->demo && !given->rule && live->versus_count == 0;
    return true;
}

static bool has_map(const struct request *request)
{
    for (int i = 0; i < request->sweep.varied_count; i++)
        if (strncasecmp(request->sweep.varied[i], "map=", strlen("map=")) == 0)
            return true;
    return request->given.map;
}

static bool drop_operand_if(struct strings *operands, const char *word)
{
    if (operands->count == 0 || !word || strcmp(operands->items[0], word) != 0)
        return false;
    free(operands->items[0]);
    memmove(operands->items, operands->items + 1, --operands->count * sizeof(char *));
    return true;
}

/* "help" and "help COMMAND" are --help, unless there is a file of that name. */
static void find_command(struct request *request)
{
    struct strings *words = &request->operands;
    if (!file_exists("help") && drop_operand_if(words, "help"))
        request->about.help = true;
    /* Before the commands after PARAMS were added, their names alone opened a map of that name. */
    const bool is_file =
        words->count == 1 && !request->about.help && file_has_content(*words->items);
    for (int id = 0; id < (is_file ? PARAMS + 1 : COMMANDS) && request->command == LIVE; id++)
        if (drop_operand_if(words, commands[id].name))
            request->command = (enum command_id)id;
}

bool request_parse(struct request *request, int argc, char **argv, struct text *error)
{
    *request = (struct request){
        .argv = argv,
        .given.seed = 1,
        .ticks = 10 * TICKS_PER_SECOND,
        .live.terminal.frames_per_second = 30,
        .run.every = TICKS_PER_SECOND,
        .sweep = {.seeds = 1, .shard = {1, 1}},
        .analysis = {.within = INT_MAX, .fail_over = 100},
        .outwit.memory_mib = USUAL_SEARCH_MIB,
    };
    const char *values[MOST_OPTIONS] = {0}, *level_option = NULL;
    if (!read_words(request, argc, values, error))
        return false;
    find_command(request);
    if (request->about.help || request->about.version || request->about.shell)
        return true;

    for (const struct option_row *row = option_rows; row->name; row++) {
        if (!values[row - option_rows])
            continue;
        if (!(row->commands & 1U << request->command))
            return FAIL(error, "--%s is for %s, not for %s", row->name,
                        command_names(row->commands).chars,
                        command_names(1U << request->command).chars);
        /* --goal is read with the level only when it is a selector. */
        const unsigned flags = strcmp(row->name, "goal") == 0 && request->given.level.goal
                                   ? SHAPES_RUN | READS_LEVEL
                                   : row->flags;
        if (flags & SHAPES_RUN && !request->shaping_option)
            request->shaping_option = row->name;
        if (flags & READS_LEVEL)
            level_option = row->name;
    }
    return place_operands(request, error) && settle_live_mode(request, error) &&
           (!level_option || has_map(request) ||
            FAIL(error, "--%s says how to read a MAP; give one", level_option));
}

void request_free(struct request *request)
{
    options_free(request);
    strings_free(&request->operands);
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
    for (int i = 1; request->argv[i]; i++)
        print_shell_word(stream, request->argv[i]);
    if (fclose(stream) != 0)
        out_of_memory();
    return command;
}
