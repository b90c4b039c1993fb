/* A command line, understood. Commands and options are each declared once, in a table. */
#ifndef SCURRY_CLI_REQUEST_H
#define SCURRY_CLI_REQUEST_H

#include "live/live.h"

#define SCURRY_VERSION "1.2.0"

/* New ones go last: see find_command(). */
enum command_id {
    LIVE,
    RUN,
    SWEEP,
    TRAPS,
    HIDEOUTS,
    MAP,
    PARAMS,
    RULES,
    OUTWIT,
    NEW,
    CHECK,
    COMMANDS
};

/* What is asked of scurry itself, in place of a command. */
struct about_request {
    bool help, version;
    const char *shell; /* to print a completion script for */
};

struct screen_size {
    int columns, rows;
};

/* How and where the results go. Each file is NULL unless it is wanted. */
struct output_request {
    bool csv;
    struct screen_size screen; /* 0 by 0 unless given */
    const char *save, *svg, *record;
};

/* For each run of a sweep too. */
struct run_request {
    int every;
    bool has_every, trace, catches, hash;
    struct quantity tolerance; /* its unit is NULL unless it was given */
};

struct shard {
    int number, count; /* from 1 */
};

struct sweep_request {
    const char **varied;
    int varied_count;
    int seeds; /* for the analyses too */
    struct shard shard;
    bool has_seeds, summary, series;
    const char *plot; /* a file's name, "-" for the terminal, or NULL */
};

struct analysis_request {
    const char *kind;
    bool all_starts, together, strict, has_region;
    struct cell region;
    int within;
    double fail_over; /* a percentage */
};

struct outwit_request {
    bool hide, any, steps;
    double effort; /* 0 unless it was given */
    int memory_mib;
};

struct check_request {
    const char *allowed, *forbidden; /* lists of findings, between commas */
    const char *report;
};

struct map_request {
    bool layers;
};

struct request {
    enum command_id command;
    char **argv;
    struct strings operands;         /* those after the command's name */
    struct strings joined_selectors; /* which members below may point to */
    const char *shaping_option;      /* one that was given, and that a replay could not honour */
    struct text note;                /* on the rule or the options */

    struct run_options given; /* its demo is NULL if none was named */
    int threads, ticks;
    bool has_ticks;
    struct output_request output;

    struct about_request about;
    struct live_options live;
    struct run_request run;
    struct sweep_request sweep;
    struct analysis_request analysis;
    struct outwit_request outwit;
    struct check_request check;
    struct map_request map;
};

typedef enum exit_code command_function(const struct request *request);

enum operands {
    TAKES_DEMO = 1,
    TAKES_MAP = 2,
    TAKES_SCENE = 4,
    NEEDS_ONE = 8,
    MAP_IF_ALONE = 16, /* a lone operand is the map, even if a demo has its name */
    TAKES_MORE = 32    /* the command itself reads any others from request->operands */
};

struct command {
    const char *name; /* NULL for the live view */
    const char *operands, *help;
    command_function *run;
    unsigned takes;
};

extern const struct command commands[COMMANDS];

/* The request points into argv. Free it whether or not this succeeds. */
bool request_parse(struct request *request, int argc, char **argv, struct text *error);
void request_free(struct request *request);

/* The demo that was named, or else the default. */
const struct demo *request_demo(const struct request *request);

/* The command line as it was typed, quoted for a shell. The caller frees it. */
char *request_command_line(const struct request *request);

command_function command_run, command_sweep, command_traps, command_hideouts, command_params,
    command_rules, command_outwit, command_new, command_check;

/* Its name and its operands, as in "map MAP". */
struct text command_form(const struct command *command);

/* For somebody new; it fits one screen. */
void print_overview(FILE *stream);

void print_help(FILE *stream, enum command_id id);
bool print_completion(FILE *stream, const char *shell);

/* Reports the error, and returns EXIT_BAD_INPUT. */
enum exit_code refuse(const struct text *error);

#endif
