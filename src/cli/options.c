/* Every option: its name, the commands that take it, its help, and how its value is read. */
#include "cli/request.h"

#include "analysis/outwit.h"
#include "base/file.h"
#include "base/parse.h"

#include <limits.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#define TAKE(name) static bool take_##name(struct request *request, const char *value)

#define TAKE_FLAG(name, field)                                                                     \
    TAKE(name)                                                                                     \
    {                                                                                              \
        (void)value;                                                                               \
        return request->field = true;                                                              \
    }

#define TAKE_STRING(name, field)                                                                   \
    TAKE(name)                                                                                     \
    {                                                                                              \
        request->field = value;                                                                    \
        return *value != '\0';                                                                     \
    }

#define TAKE_INT(name, field, low, high)                                                           \
    TAKE(name)                                                                                     \
    {                                                                                              \
        return parse_int(value, low, high, &request->field);                                       \
    }

TAKE_FLAG(trace, trace)
TAKE_FLAG(layers, layers)
TAKE_FLAG(hash, hash)
TAKE_FLAG(catches, catches)
TAKE_FLAG(summary, summary)
TAKE_FLAG(series, series)
TAKE_FLAG(all_starts, all_starts)
TAKE_FLAG(strict, strict)
TAKE_FLAG(paused, live.paused)
TAKE_FLAG(unicode, live.unicode)
TAKE_FLAG(no_mouse, live.terminal.no_mouse)
TAKE_FLAG(play, given.playing)
TAKE_FLAG(ambient, live.ambient)
TAKE_FLAG(bell, live.bell)
TAKE_FLAG(help, help)
TAKE_FLAG(version, version)
TAKE_STRING(preset, given.preset)
TAKE_STRING(path, given.path)
TAKE_STRING(against, given.against)
TAKE_STRING(rule, given.rule)
TAKE_STRING(walls, given.level.walls)
TAKE_STRING(player, given.level.player)
TAKE_STRING(enemies, given.level.enemies)
TAKE_STRING(save, live.save)
TAKE_STRING(record, live.record)
TAKE_STRING(svg, svg)
TAKE_STRING(completion, shell)
TAKE_INT(threads, threads, 1, MAX_THREADS)
TAKE_INT(seeds, seeds, 1, MAX_SWEEP_RUNS)
TAKE_INT(within, within, 0, INT_MAX)

TAKE(no_color)
{
    (void)value;
    request->live.terminal.colours = NO_COLOURS;
    return true;
}

TAKE(colors)
{
    static const char *const names[] = {
        [FEW_COLOURS] = "8", [PALETTE_COLOURS] = "256", [TRUE_COLOURS] = "true"};
    for (enum colours colours = FEW_COLOURS; colours <= TRUE_COLOURS; colours++) {
        if (strcasecmp(value, names[colours]) == 0) {
            request->live.terminal.colours = colours;
            return true;
        }
    }
    return false;
}

TAKE(seed)
{
    return request->given.has_seed = parse_uint64(value, 10, &request->given.seed);
}

TAKE(count)
{
    return request->given.has_count = parse_int(value, 0, MAX_AGENTS, &request->given.count);
}

TAKE(ticks)
{
    return request->has_ticks = parse_int(value, 0, MAX_TICKS, &request->ticks);
}

TAKE(set)
{
    request->given.assignments[request->given.assignment_count++] = value;
    return strchr(value, '=') != NULL;
}

TAKE(solid)
{
    struct level_options *level = &request->given.level;
    level->solids[level->solid_count++] = value;
    return *value != '\0';
}

TAKE(level)
{
    struct level_options *level = &request->given.level;
    level->level = 0;
    level->level_name = value[strspn(value, "+-.0123456789 ")] ? value : NULL;
    return level->level_name || parse_int(value, 1, INT_MAX, &level->level);
}

TAKE(vary)
{
    request->varied[request->varied_count++] = value;
    return strchr(value, '=') != NULL;
}

TAKE(versus)
{
    request->live.versus[request->live.versus_count++] = value;
    return *value != '\0';
}

TAKE(every)
{
    return request->has_every = parse_int(value, 1, INT_MAX, &request->every);
}

TAKE(plot)
{
    request->plot = value;
    return strcmp(value, "-") == 0 || strcasecmp(file_name(value).ending, ".svg") == 0;
}

TAKE(target)
{
    struct cell *target = &request->given.target;
    return request->given.has_target = parse_pair(value, ",", &target->x, &target->y);
}

TAKE_FLAG(hide, hide)
TAKE_INT(memory, memory_mib, 1, MOST_QUEST_MIB)

TAKE(goal)
{
    struct cell *goal = &request->given.goal;
    return request->given.has_goal = parse_pair(value, ",", &goal->x, &goal->y);
}

TAKE(pace)
{
    struct quantity pace;
    if (!quantity_parse(value, &pace))
        return false;
    request->live.pace = pace.number;
    request->pace_unit = pace.unit;
    return pace.number > 0;
}

TAKE(facing)
{
    struct cell *facing = &request->given.facing;
    return parse_pair(value, ",", &facing->x, &facing->y) && abs(facing->x) <= 1 &&
           abs(facing->y) <= 1;
}

TAKE(start)
{
    struct cell *start = &request->given.starts[request->given.start_count++];
    return parse_pair(value, ",", &start->x, &start->y);
}

TAKE(screen)
{
    int *columns = &request->screen_columns, *rows = &request->screen_rows;
    return parse_pair(value, "xX", columns, rows) && *columns >= 1 && *rows >= 1 &&
           *columns <= MAX_SCREEN_SIDE && *rows <= MAX_SCREEN_SIDE;
}

TAKE(shard)
{
    return parse_pair(value, "/", &request->shard, &request->shards) && request->shard >= 1 &&
           request->shard <= request->shards;
}

TAKE(format)
{
    request->csv = strcasecmp(value, "csv") == 0;
    return request->csv || strcasecmp(value, "text") == 0;
}

static bool take_number(const char *value, double low, double high, double *number)
{
    return parse_double(value, number) && *number >= low && *number <= high;
}

TAKE(fail_over)
{
    const size_t length = strlen(value);
    const bool signed_off = length > 0 && value[length - 1] == '%';
    return take_number(text_of("%.*s", (int)length - signed_off, value).chars, 0, 100,
                       &request->fail_over);
}

TAKE(tile)
{
    struct quantity size;
    const bool ok =
        quantity_parse(value, &size) && (!*size.unit || strcasecmp(size.unit, "px") == 0);
    request->given.scale.tile = ok ? size.number : 0;
    return ok && size.number >= 0.001 && size.number <= 1e6;
}

TAKE(rate)
{
    return take_number(value, 0.001, 1e6, &request->given.scale.rate);
}

TAKE(tolerance)
{
    return quantity_parse(value, &request->tolerance) && request->tolerance.number >= 0;
}

TAKE(region)
{
    return request->has_region = parse_pair(value, ",", &request->region.x, &request->region.y);
}

TAKE(fps)
{
    return take_number(value, 0.1, 240, &request->live.terminal.frames_per_second);
}

TAKE(bandwidth)
{
    if (strcasecmp(value, "off") == 0) {
        request->live.terminal.bandwidth = HUGE_VAL;
        return true;
    }
    const bool ok = take_number(value, 0.1, 1e6, &request->live.terminal.bandwidth);
    request->live.terminal.bandwidth *= 1000;
    return ok;
}

enum {
    SIMULATIONS = 1 << LIVE | 1 << RUN | 1 << SWEEP | 1 << OUTWIT,
    ANALYSES = 1 << TRAPS | 1 << HIDEOUTS,
    ANY_MAP = SIMULATIONS | ANALYSES | 1 << MAP,
    EVERYWHERE = (1 << COMMANDS) - 1,
};

#define A_CELL "a cell such as 12,7"

const struct option_row option_rows[] = {
    {"seed", 0, "N", SIMULATIONS | ANALYSES, SHAPES, take_seed, "a whole number from 0",
     "seed of the random numbers (1; live, a fresh one)"},
    {"count", 'n', "N", SIMULATIONS, SHAPES, take_count,
     "plain digits, up to the limit of 2,000,000", "how many agents"},
    {"preset", 0, "NAME", SIMULATIONS | ANALYSES, SHAPES, take_preset, "a preset's name",
     "start from a preset"},
    {"set", 0, "NAME=VALUE", SIMULATIONS | ANALYSES, SHAPES, take_set,
     "NAME=VALUE, such as wander.ray=2", "set a parameter; repeats"},
    {"target", 0, "X,Y", SIMULATIONS | ANALYSES, SHAPES, take_target, A_CELL,
     "where the target starts"},
    {"facing", 0, "DX,DY", SIMULATIONS | ANALYSES, SHAPES, take_facing,
     "two of -1, 0 and 1, such as 0,-1 for north", "which way the target last moved (0,0)"},
    {"start", 0, "X,Y", SIMULATIONS | ANALYSES, SHAPES, take_start, A_CELL,
     "where agents start; repeats"},
    {"path", 0, "FILE", SIMULATIONS & ~(1 << OUTWIT), SHAPES, take_path,
     "a CSV of tick,x,y, or a scene", "move the target by a CSV of tick,x,y, or as in a scene"},
    {"tile", 0, "PIXELS", SIMULATIONS | ANALYSES, LEAVES, take_tile,
     "the width of a cell in pixels, such as 32",
     "the size of a cell, for values such as 3px/frame"},
    {"rate", 0, "FRAMES", SIMULATIONS | ANALYSES, LEAVES, take_rate, "frames a second, such as 30",
     "your game's frames a second (60)"},
    {"threads", 0, "N", SIMULATIONS | ANALYSES, LEAVES, take_threads,
     "a whole number from 1 to 256", "the most threads to use (as many as help)"},
    {"walls", 0, "LIST", ANY_MAP, SHAPES, take_walls, "characters, or numbers such as 1,3,17-32",
     "which characters or numbers are walls"},
    {"level", 0, "N|NAME", ANY_MAP, SHAPES, take_level, "a whole number from 1, or a level's name",
     "which grid or level of a file that holds several"},
    {"solid", 0, "NAME", ANY_MAP, SHAPES, take_solid, "the name of a layer or of objects",
     "an editor's layer or objects that are walls; repeats"},
    {"player", 0, "NAME", ANY_MAP, SHAPES, take_player, "the name of a layer or of an object",
     "an editor's object or layer that is the target"},
    {"enemies", 0, "NAME", ANY_MAP, SHAPES, take_enemies, "the name of a layer or of objects",
     "an editor's objects or layer that are the starts"},
    {"layers", 0, NULL, 1 << MAP, LEAVES, take_layers, NULL,
     "list what a Tiled or LDtk file holds"},
    {"ticks", 0, "N", 1 << RUN | 1 << SWEEP | 1 << OUTWIT | ANALYSES, LEAVES, take_ticks,
     "a whole number from 0 to 2,000,000,000", "how long to run, at 60 a second (600)"},
    {"every", 0, "K", 1 << RUN | 1 << SWEEP, LEAVES, take_every, "a whole number from 1",
     "print every Kth tick (60); a sweep needs --series"},
    {"trace", 0, NULL, 1 << RUN, LEAVES, take_trace, NULL,
     "a row for each agent, in place of the totals"},
    {"catches", 0, NULL, 1 << RUN | 1 << SWEEP, LEAVES, take_catches, NULL,
     "add columns for how often the target is caught"},
    {"against", 0, "FILE", 1 << LIVE | 1 << RUN, LEAVES, take_against, "a CSV of tick,id,x,y",
     "compare with your game's log of tick,id,x,y"},
    {"tolerance", 0, "CELLS", 1 << RUN, LEAVES, take_tolerance,
     "a distance from 0, such as 0.5 or 2px", "how far apart --against lets them be (0.1)"},
    {"hash", 0, NULL, 1 << RUN | 1 << SWEEP, LEAVES, take_hash, NULL,
     "add a column with the hash of the world"},
    {"screen", 0, "COLSxROWS", 1 << RUN | 1 << SWEEP | 1 << OUTWIT | ANALYSES, LEAVES, take_screen,
     "a size from 1x1 to 2000x2000, such as 80x24", "print a picture of this size"},
    {"svg", 0, "FILE", 1 << RUN | 1 << OUTWIT | ANALYSES, LEAVES, take_svg,
     "a file's name, such as out.svg", "also write a picture there, as SVG"},
    {"record", 0, "FILE", 1 << LIVE | 1 << RUN, LEAVES, take_record,
     "a file's name, such as out.cast", "record the screen there, for asciinema"},
    {"vary", 0, "NAME=VALUES", 1 << SWEEP, SHAPES, take_vary, "NAME=A:B:STEP or NAME=V1,V2",
     "A:B:STEP or V1,V2; also preset= and map=; repeats"},
    {"seeds", 0, "N", 1 << SWEEP | ANALYSES, SHAPES, take_seeds,
     "a whole number from 1 to the limit of 1,000,000", "try N seeds, counting up from --seed"},
    {"shard", 0, "I/N", 1 << SWEEP, LEAVES, take_shard, "I/N with I from 1 to N, such as 2/8",
     "run only the Ith of N shares"},
    {"summary", 0, NULL, 1 << SWEEP, LEAVES, take_summary, NULL,
     "the mean, sd, min and max over the seeds"},
    {"series", 0, NULL, 1 << SWEEP, LEAVES, take_series, NULL,
     "rows all through each run, and not only its last"},
    {"plot", 0, "FILE", 1 << SWEEP, LEAVES, take_plot,
     "a name that ends in .svg, or - for the terminal",
     "draw the result in FILE.svg, or with - in the terminal"},
    {"rule", 0, "FILE", ANALYSES, LEAVES, take_rule, "a rule's file or name",
     "judge that rule, in place of the chaser"},
    {"format", 0, "text|csv", ANALYSES | 1 << OUTWIT, LEAVES, take_format, "text or csv",
     "a picture and a summary, or a row for each cell or step"},
    {"within", 0, "CELLS", ANALYSES, LEAVES, take_within, "a whole number from 0",
     "only starts that near the target, across plus down"},
    {"all-starts", 0, NULL, ANALYSES, LEAVES, take_all_starts, NULL,
     "start from every open cell, even if some are marked"},
    {"fail-over", 0, "PERCENT", ANALYSES, LEAVES, take_fail_over, "a number from 0 to 100",
     "exit 1 if more than that share does not arrive"},
    {"strict", 0, NULL, ANALYSES, LEAVES, take_strict, NULL,
     "--fail-over counts starts that are cut off too"},
    {"region", 0, "X,Y", ANALYSES, LEAVES, take_region, A_CELL,
     "judge only the cells connected to that one"},
    {"versus", 0, "CHANGE", 1 << LIVE, LEAVES, take_versus, "NAME=VALUE, a preset or a rule",
     "a second world with that value, preset or rule"},
    {"goal", 0, "X,Y", 1 << LIVE | 1 << OUTWIT, LEAVES, take_goal, A_CELL,
     "where the player must get to (the map's own)"},
    {"pace", 0, "SPEED", 1 << LIVE | 1 << OUTWIT, LEAVES, take_pace,
     "cells a second, such as 7.5, or a speed such as 3px/frame",
     "the player's cells a second (7.5)"},
    {"hide", 0, NULL, 1 << OUTWIT, LEAVES, take_hide, NULL,
     "make for any cell that is safe for ever"},
    {"memory", 0, "MIB", 1 << OUTWIT, LEAVES, take_memory, "mebibytes, from 1 to 4000",
     "the most that the search may take (1024)"},
    {"play", 0, NULL, 1 << LIVE, SHAPES, take_play, NULL, "play a level, or the five puzzles"},
    {"ambient", 0, NULL, 1 << LIVE, SHAPES, take_ambient, NULL,
     "fill the window, to leave running"},
    {"paused", 0, NULL, 1 << LIVE, LEAVES, take_paused, NULL, "start paused"},
    {"fps", 0, "N", 1 << LIVE, LEAVES, take_fps, "a number from 0.1 to 240",
     "draw at most N frames a second (30)"},
    {"bandwidth", 0, "KB_PER_S", 1 << LIVE, LEAVES, take_bandwidth,
     "a number from 0.1 to 1000000, or off", "send at most that many kilobytes a second, or off"},
    {"unicode", 0, NULL, 1 << LIVE, LEAVES, take_unicode, NULL, "draw finer lines with braille"},
    {"colors", 0, "8|256|true", 1 << LIVE | ANALYSES | 1 << SWEEP | 1 << OUTWIT, LEAVES,
     take_colors, "8, 256 or true", "draw in that many colours; true is 24-bit"},
    {"no-color", 0, NULL, 1 << LIVE | ANALYSES | 1 << SWEEP | 1 << OUTWIT, LEAVES, take_no_color,
     NULL, "draw without colour"},
    {"no-mouse", 0, NULL, 1 << LIVE, LEAVES, take_no_mouse, NULL,
     "leave the mouse to the terminal"},
    {"bell", 0, NULL, 1 << LIVE, LEAVES, take_bell, NULL, "ring for births and deaths"},
    {"save", 0, "FILE", 1 << LIVE | 1 << RUN | 1 << OUTWIT, LEAVES, take_save, "a file's name",
     "save the scene there on any exit"},
    {"completion", 0, "bash|zsh", EVERYWHERE, LEAVES, take_completion, "bash or zsh",
     "print a shell's completion script"},
    {"help", 'h', NULL, EVERYWHERE, LEAVES, take_help, NULL, "print this help"},
    {"version", 0, NULL, EVERYWHERE, LEAVES, take_version, NULL, "print the version"},
    {0},
};
