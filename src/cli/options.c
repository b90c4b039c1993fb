#include "cli/options.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/parse.h"
#include "cli/request.h"
#include "search/outwit.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool read_flag(struct argument argument)
{
    return *(bool *)argument.member = true;
}

static bool read_int(struct argument argument)
{
    return parse_int(argument.text, (int)argument.row->min, (int)argument.row->max,
                     argument.member);
}

static bool read_seed(struct argument argument)
{
    return parse_uint64(argument.text, 10, argument.member);
}

static bool read_quantity(struct argument argument)
{
    struct quantity *quantity = argument.member;
    return quantity_parse(argument.text, quantity) && quantity->number >= argument.row->min;
}

static bool read_number(struct argument argument)
{
    const struct option_row *row = argument.row;
    struct text digits = text_of("%s", argument.text);
    char *unit = row->suffix ? strcasestr(digits.chars, row->suffix) : NULL;
    if (unit && strcasecmp(unit, row->suffix) == 0) {
        *unit = '\0';
        digits.chars[trimmed_length(digits.chars)] = '\0';
    }
    double *number = argument.member;
    return parse_double(digits.chars, number) && *number >= row->min && *number <= row->max;
}

static bool read_text(struct argument argument)
{
    *(const char **)argument.member = argument.text;
    return *argument.text != '\0';
}

static bool read_assignment(struct argument argument)
{
    return read_text(argument) && strchr(argument.text, '=');
}

/* A selector is a list between commas, so a second one is joined to the first. */
static bool read_selector(struct argument argument)
{
    const char **selector = argument.member;
    if (!*selector || !*argument.text || strcmp(*selector, argument.text) == 0)
        return read_text(argument);
    char *joined;
    if (asprintf(&joined, "%s,%s", *selector, argument.text) < 0)
        out_of_memory();
    struct strings *kept = &argument.request->joined_selectors;
    strings_add(kept, joined);
    free(joined);
    *selector = kept->items[kept->count - 1];
    return true;
}

static bool read_cell(struct argument argument)
{
    struct cell *cell = argument.member;
    return parse_pair(argument.text, ",", &cell->x, &cell->y);
}

/* Two whole numbers are a cell. Anything else is a selector, and takes no place in the list. */
static bool read_goal(struct argument argument)
{
    struct run_options *given = &argument.request->given;
    if (read_cell(argument))
        return true;
    given->goal_count--;
    argument.member = (void *)&given->level.goal;
    return read_selector(argument);
}

static bool read_facing(struct argument argument)
{
    const struct cell *facing = argument.member;
    return read_cell(argument) && abs(facing->x) <= 1 && abs(facing->y) <= 1;
}

static bool read_screen(struct argument argument)
{
    struct screen_size *size = argument.member;
    return parse_pair(argument.text, "xX", &size->columns, &size->rows) &&
           min_int(size->columns, size->rows) >= 1 &&
           max_int(size->columns, size->rows) <= MAX_SCREEN_SIDE;
}

static bool read_shard(struct argument argument)
{
    struct shard *shard = argument.member;
    return parse_pair(argument.text, "/", &shard->number, &shard->count) && shard->number >= 1 &&
           shard->number <= shard->count;
}

static bool read_level(struct argument argument)
{
    struct level_options *level = argument.member;
    const char *text = argument.text;
    level->level = 0;
    level->level_name = text[strspn(text, "+-.0123456789 ")] ? text : NULL;
    return level->level_name || parse_int(text, 1, INT_MAX, &level->level);
}

static bool read_plot(struct argument argument)
{
    return read_text(argument) && (strcmp(argument.text, "-") == 0 ||
                                   strcasecmp(file_name(argument.text).ending, ".svg") == 0);
}

static bool read_format(struct argument argument)
{
    bool *csv = argument.member;
    *csv = strcasecmp(argument.text, "csv") == 0;
    return *csv || strcasecmp(argument.text, "text") == 0;
}

static bool read_colours(struct argument argument)
{
    const char *text = argument.text;
    enum colours *colours = argument.member;
    *colours = !argument.row->value       ? NO_COLOURS
               : strcmp(text, "8") == 0   ? FEW_COLOURS
               : strcmp(text, "256") == 0 ? PALETTE_COLOURS
                                          : TRUE_COLOURS;
    return *colours != TRUE_COLOURS || strcasecmp(text, "true") == 0;
}

static bool read_bandwidth(struct argument argument)
{
    double *bytes_per_second = argument.member;
    *bytes_per_second = HUGE_VAL;
    const bool ok = strcasecmp(argument.text, "off") == 0 || read_number(argument);
    *bytes_per_second *= 1000;
    return ok;
}

/* A row that names a member of another type does not compile. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be put in them */
#define OFFSET(type, member)                                                                       \
    _Generic(((struct request *)0)->member, type : offsetof(struct request, member))
#define VALUE(reader, type, member)                                                                \
    .read = reader, .offset = OFFSET(type, member), .size = sizeof(type)
#define LIST(reader, type, member, count)                                                          \
    .read = reader, .offset = OFFSET(type *, member), .size = sizeof(type),                        \
    .count_offset = OFFSET(int, count)
/* NOLINTEND(bugprone-macro-parentheses) */
#define GIVEN(member) .given_offset = OFFSET(bool, member)

#define FLAG(member) VALUE(read_flag, bool, member)
#define TEXT(member) VALUE(read_text, const char *, member)
#define INT(member, low, high) VALUE(read_int, int, member), .min = (low), .max = (high)
#define NUMBER(member, low, high) VALUE(read_number, double, member), .min = (low), .max = (high)
#define A_CELL "a cell such as 12,7"
#define CELL(member) VALUE(read_cell, struct cell, member), .expects = A_CELL

enum {
    RUNS = 1 << RUN | 1 << SWEEP,
    SWEEPS = 1 << SWEEP | 1 << OUTWIT,
    SIMULATIONS = 1 << LIVE | RUNS | 1 << OUTWIT,
    ANALYSES = 1 << TRAPS | 1 << HIDEOUTS,
    ANY_RULE = SIMULATIONS | ANALYSES,
    ANY_SETUP = ANY_RULE | 1 << CHECK,
    SEARCHES = 1 << OUTWIT | 1 << CHECK,
    ANY_MAP = ANY_SETUP | 1 << MAP | 1 << NEW,
    HEADLESS = ANY_RULE & ~(1 << LIVE),
    EVERYWHERE = (1 << COMMANDS) - 1,
};

const struct option_row option_rows[] = {
    {"seed", "N", "seed of the random numbers (1; live, a fresh one)", V1_0, ANY_SETUP, SHAPES_RUN,
     VALUE(read_seed, uint64_t, given.seed), GIVEN(given.has_seed),
     .expects = "a whole number from 0"},
    {"count", "N", "how many agents", V1_0, SIMULATIONS | 1 << CHECK, SHAPES_RUN, 'n',
     INT(given.count, 0, MAX_AGENTS), GIVEN(given.has_count),
     .expects = "plain digits, up to the limit of 2,000,000"},
    {"preset", "NAME", "start from a preset", V1_0, ANY_SETUP, SHAPES_RUN, TEXT(given.preset),
     .expects = "a preset's name"},
    {"set", "NAME=VALUE", "set a parameter; repeats", V1_0, ANY_SETUP, SHAPES_RUN,
     LIST(read_assignment, const char *, given.assignments, given.assignment_count),
     .expects = "NAME=VALUE, such as wander.ray=2"},
    {"target", "X,Y", "where the target starts", V1_0, ANY_SETUP, SHAPES_RUN, CELL(given.target),
     GIVEN(given.has_target)},
    {"facing", "DX,DY", "which way the target last moved (0,0)", V1_1, ANY_SETUP, SHAPES_RUN,
     VALUE(read_facing, struct cell, given.facing),
     .expects = "two of -1, 0 and 1, such as 0,-1 for north"},
    {"start", "X,Y", "where agents start; repeats", V1_0, ANY_SETUP, SHAPES_RUN,
     LIST(read_cell, struct cell, given.starts, given.start_count), .expects = A_CELL},
    {"goal", "X,Y|NAME", "where the player must get to (the map's own); repeats", V1_1,
     1 << LIVE | SEARCHES | 1 << MAP | 1 << NEW,
     LIST(read_goal, struct cell, given.goals, given.goal_count),
     .expects = A_CELL ", or the name of objects"},
    {"pace", "SPEED", "the player's cells a second (7.5)", V1_1, 1 << LIVE | SEARCHES,
     VALUE(read_quantity, struct quantity, given.pace),
     .expects = "cells a second, such as 7.5, or a speed such as 3px/frame"},
    {"path", "FILE", "move the target by a CSV of tick,x,y, or as in a scene", V1_1,
     1 << LIVE | RUNS, SHAPES_RUN | INPUT_FILE, TEXT(given.path),
     .expects = "a CSV of tick,x,y, or a scene"},
    {"tile", "PIXELS", "the size of a cell, for values such as 3px/frame", V1_1, ANY_SETUP,
     NUMBER(given.scale.tile, 0.001, 1e6), .suffix = "px",
     .expects = "the width of a cell in pixels, such as 32"},
    {"rate", "FRAMES", "your game's frames a second (60)", V1_1, ANY_SETUP,
     NUMBER(given.scale.rate, 0.001, 1e6), .expects = "frames a second, such as 30"},
    {"threads", "N", "the most threads to use (as many as help)", V1_0, ANY_SETUP,
     INT(threads, 1, MAX_THREADS)},

    {"walls", "LIST", "which characters or numbers are walls", V1_0, ANY_MAP,
     SHAPES_RUN | READS_LEVEL, TEXT(given.level.walls),
     .expects = "characters, or numbers such as 1,3,17-32"},
    {"level", "N|NAME", "which grid or level of a file that holds several", V1_0, ANY_MAP,
     SHAPES_RUN | READS_LEVEL, VALUE(read_level, struct level_options, given.level),
     .expects = "a whole number from 1, or a level's name"},
    {"solid", "NAME", "an editor's layer or objects that are walls; repeats", V1_1, ANY_MAP,
     SHAPES_RUN | READS_LEVEL,
     LIST(read_text, const char *, given.level.solids, given.level.solid_count),
     .expects = "the name of a layer or of objects"},
    {"player", "NAME", "an editor's object or layer that is the target", V1_1, ANY_MAP,
     SHAPES_RUN | READS_LEVEL, TEXT(given.level.player),
     .expects = "the name of a layer or of an object"},
    {"enemies", "NAME", "the objects or layer that are the starts; repeats", V1_1, ANY_MAP,
     SHAPES_RUN | READS_LEVEL | ADDS_UP, VALUE(read_selector, const char *, given.level.enemies),
     .expects = "the name of a layer or of objects"},
    {"layers", NULL, "list what a selector can choose", V1_1, 1 << MAP, FLAG(map.layers)},

    {"ticks", "N", "how long to run, at 60 a second (600)", V1_0, HEADLESS,
     INT(ticks, 0, MAX_TICKS), GIVEN(has_ticks)},
    {"every", "K", "print every Kth tick (60); a sweep needs --series", V1_0, RUNS,
     INT(run.every, 1, INT_MAX), GIVEN(run.has_every)},
    {"trace", NULL, "a row for each agent, in place of the totals", V1_0, 1 << RUN,
     FLAG(run.trace)},
    {"catches", NULL, "add columns for how often the target is caught", V1_1, RUNS,
     FLAG(run.catches)},
    {"against", "FILE", "compare with your game's log of tick,id,x,y", V1_1, 1 << LIVE | 1 << RUN,
     INPUT_FILE, TEXT(given.against), .expects = "a CSV of tick,id,x,y"},
    {"tolerance", "CELLS", "how far apart --against lets them be (0.1)", V1_1, 1 << RUN,
     VALUE(read_quantity, struct quantity, run.tolerance),
     .expects = "a distance from 0, such as 0.5 or 2px"},
    {"hash", NULL, "add a column with the hash of the world", V1_0, RUNS, FLAG(run.hash)},

    {"screen", "COLSxROWS", "print a picture of this size", V1_0, HEADLESS,
     VALUE(read_screen, struct screen_size, output.screen),
     .expects = "a size from 1x1 to 2000x2000, such as 80x24"},
    {"svg", "FILE", "also write a picture there, as SVG", V1_1, HEADLESS & ~(1 << SWEEP),
     OUTPUT_FILE, TEXT(output.svg), .suffix = ".svg", .expects = "a file's name, such as out.svg"},
    {"record", "FILE", "record the screen there, for asciinema", V1_1, 1 << LIVE | 1 << RUN,
     OUTPUT_FILE, TEXT(output.record), .suffix = ".cast",
     .expects = "a file's name, such as out.cast"},
    {"save", "FILE", "save the scene there on any exit", V1_0, SIMULATIONS & ~(1 << SWEEP),
     OUTPUT_FILE, TEXT(output.save), .expects = "a file's name"},
    {"format", "text|csv", "a picture and a summary, or a row for each cell or step", V1_0,
     ANALYSES | SEARCHES, VALUE(read_format, bool, output.csv), .expects = "text or csv"},

    {"vary", "NAME=VALUES", "A:B:STEP or V1,V2; also preset= and map=; repeats", V1_0, SWEEPS,
     SHAPES_RUN, LIST(read_assignment, const char *, sweep.varied, sweep.varied_count),
     .expects = "NAME=A:B:STEP or NAME=V1,V2"},
    {"seeds", "N", "try N seeds, counting up from --seed", V1_0, SWEEPS | 1 << CHECK | ANALYSES,
     SHAPES_RUN, INT(sweep.seeds, 1, MAX_SWEEP_RUNS), GIVEN(sweep.has_seeds)},
    {"shard", "I/N", "run only the Ith of N shares", V1_0, SWEEPS | 1 << CHECK,
     VALUE(read_shard, struct shard, sweep.shard),
     .expects = "I/N with I from 1 to N, such as 2/8"},
    {"summary", NULL, "statistics over the seeds; for outwit, its verdict as CSV", V1_1, SWEEPS,
     FLAG(sweep.summary)},
    {"series", NULL, "rows all through each run, and not only its last", V1_1, 1 << SWEEP,
     FLAG(sweep.series)},
    {"plot", "FILE", "draw the result in FILE.svg, or with - in the terminal", V1_1, SWEEPS,
     OUTPUT_FILE, VALUE(read_plot, const char *, sweep.plot),
     .expects = "a name that ends in .svg, or - for the terminal"},

    {"rule", "FILE", "judge that rule, in place of the chaser", V1_1, ANALYSES, TEXT(given.rule),
     .expects = "a rule's file or name"},
    {"kind", "NAME", "which of a game's enemies to judge", V1_2, ANALYSES, TEXT(analysis.kind),
     .expects = "the name of an enemy"},
    {"within", "CELLS", "only starts that near the target, across plus down", V1_0, ANALYSES,
     INT(analysis.within, 0, INT_MAX)},
    {"all-starts", NULL, "start from every open cell, even if some are marked", V1_0, ANALYSES,
     FLAG(analysis.all_starts)},
    {"together", NULL, "run the marked starts at once, to find jams", V1_2, 1 << TRAPS,
     FLAG(analysis.together)},
    {"fail-over", "PERCENT", "exit 1 if more than that share does not arrive", V1_0, ANALYSES,
     NUMBER(analysis.fail_over, 0, 100), .suffix = "%"},
    {"strict", NULL, "--fail-over counts starts that are cut off too", V1_1, ANALYSES,
     FLAG(analysis.strict)},
    {"region", "X,Y", "judge only the cells connected to that one", V1_1, ANALYSES,
     CELL(analysis.region), GIVEN(analysis.has_region)},

    {"hide", NULL, "make for any cell that is safe for ever", V1_1, 1 << OUTWIT, FLAG(outwit.hide)},
    {"any", NULL, "stop at the first way", V1_2, 1 << OUTWIT, FLAG(outwit.any)},
    {"steps", NULL, "draw the way in many pictures, with the enemies", V1_2, 1 << OUTWIT,
     FLAG(outwit.steps)},
    {"effort", "N", "stop after about N seconds' work (10 for each of many)", V1_2, SEARCHES,
     NUMBER(outwit.effort, 0.001, 1e6)},
    {"memory", "MIB", "the most that the search may take (1024)", V1_1, SEARCHES,
     INT(outwit.memory_mib, 1, MOST_SEARCH_MIB)},

    {"allow", "FINDING", "only note that finding; repeats", V1_2, 1 << CHECK, ADDS_UP,
     VALUE(read_selector, const char *, check.allowed), .expects = "a finding, such as softlock"},
    {"forbid", "FINDING", "fail on that finding; repeats", V1_2, 1 << CHECK, ADDS_UP,
     VALUE(read_selector, const char *, check.forbidden), .expects = "a finding, such as hideout"},
    {"report", "FOLDER", "write a web page and a scene for each finding there", V1_2, 1 << CHECK,
     TEXT(check.report), .expects = "a folder's name"},

    {"versus", "CHANGE", "a second world with that value, preset or rule; repeats", V1_1, 1 << LIVE,
     LIST(read_text, const char *, live.versus, live.versus_count),
     .expects = "NAME=VALUE, a preset or a rule"},
    {"play", NULL, "play a level, or the bundled puzzles and games", V1_1, 1 << LIVE, SHAPES_RUN,
     FLAG(given.playing)},
    {"ambient", NULL, "fill the window, to leave running", V1_1, 1 << LIVE, SHAPES_RUN,
     FLAG(live.ambient)},
    {"paused", NULL, "start paused", V1_0, 1 << LIVE, FLAG(live.paused)},
    {"fps", "N", "draw at most N frames a second (30)", V1_0, 1 << LIVE,
     NUMBER(live.terminal.frames_per_second, 0.1, 240)},
    {"bandwidth", "KB_PER_S", "send at most that many kilobytes a second, or off", V1_0, 1 << LIVE,
     VALUE(read_bandwidth, double, live.terminal.bandwidth), .min = 0.1, .max = 1e6,
     .expects = "a number from 0.1 to 1000000, or off"},
    {"unicode", NULL, "draw finer lines with braille", V1_0, 1 << LIVE, FLAG(live.unicode)},
    {"colors", "8|256|true", "draw in that many colours; true is 24-bit", V1_1,
     ANY_RULE & ~(1 << RUN), VALUE(read_colours, enum colours, live.terminal.colours),
     .expects = "8, 256 or true"},
    {"no-color", NULL, "draw without colour", V1_0, ANY_RULE & ~(1 << RUN),
     VALUE(read_colours, enum colours, live.terminal.colours)},
    {"no-mouse", NULL, "leave the mouse to the terminal", V1_0, 1 << LIVE,
     FLAG(live.terminal.no_mouse)},
    {"bell", NULL, "ring for births and deaths", V1_0, 1 << LIVE, FLAG(live.bell)},

    {"completion", "bash|zsh", "print a shell's completion script", V1_0, EVERYWHERE,
     TEXT(about.shell), .expects = "bash or zsh"},
    {"help", NULL, "print this help", V1_0, EVERYWHERE, .letter = 'h', FLAG(about.help)},
    {"version", NULL, "print the version", V1_0, EVERYWHERE, FLAG(about.version)},
    {0},
};

_Static_assert(COUNT_OF(option_rows) <= MOST_OPTIONS, "raise MOST_OPTIONS");

struct text option_expects(const struct option_row *row)
{
    if (row->expects)
        return text_of("%s", row->expects);
    if (row->read != read_int)
        return text_of("a number from %g to %g", row->min, row->max);
    struct text range = text_of("a whole number from %.0f", row->min);
    if (row->max < INT_MAX)
        text_add(&range, " to the limit of %s", text_count((int64_t)row->max).chars);
    return range;
}

static void *member_at(struct request *request, size_t offset)
{
    return (char *)request + offset;
}

/* Makes room for one more item at the end of a row's list. */
static void *add_item(struct request *request, const struct option_row *row)
{
    int *count = member_at(request, row->count_offset);
    char *items;
    memcpy(&items, member_at(request, row->offset), sizeof items);
    items = reallocate(items, ++*count, row->size);
    memcpy(member_at(request, row->offset), &items, sizeof items);
    return items + (*count - 1) * row->size;
}

bool option_take(struct request *request, const struct option_row *row, const char *text,
                 const char *earlier, struct text *error)
{
    struct request before = *request;
    void *member = row->count_offset ? add_item(request, row) : member_at(request, row->offset);
    if (!row->read((struct argument){row, text, member, request}))
        return FAIL(error, "--%s takes %s, not '%.60s'", row->name, option_expects(row).chars,
                    text);
    if (row->given_offset)
        *(bool *)member_at(request, row->given_offset) = true;
    if (!earlier || row->count_offset || row->flags & ADDS_UP || strcmp(earlier, text) == 0 ||
        memcmp(member_at(&before, row->offset), member, row->size) == 0)
        return true;
    return FAIL(error, "--%s is given twice, as '%.200s' and as '%.200s'; keep one of them",
                row->name, earlier, text);
}

const char *option_text(const struct request *request, const struct option_row *row)
{
    const char *text;
    memcpy(&text, (const char *)request + row->offset, sizeof text);
    return text;
}

void options_free(struct request *request)
{
    for (const struct option_row *row = option_rows; row->name; row++) {
        void *items = NULL;
        if (row->count_offset)
            memcpy(&items, member_at(request, row->offset), sizeof items);
        free(items);
    }
    strings_free(&request->joined_selectors);
}
