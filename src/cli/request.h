/* A command line, understood. Commands and options are each declared once, in a table. */
#ifndef SCURRY_CLI_REQUEST_H
#define SCURRY_CLI_REQUEST_H

#include "live/live.h"

#define SCURRY_VERSION "1.0.0"

enum command_id { LIVE, RUN, SWEEP, TRAPS, HIDEOUTS, MAP, PARAMS, RULES, OUTWIT, COMMANDS };

struct request {
    enum command_id command;
    int argc;
    char **argv;
    struct run_options given; /* its demo is NULL if none was named */
    struct live_options live;
    const char *shaping_option; /* the first one given that a scene's replay could not honour */
    int threads;
    bool help, version;
    bool has_operands;
    const char *shell;
    bool layers;
    const char *listed_rule;
    struct text rule_note; /* for the live view to show */

    bool has_ticks, trace, hash;
    int ticks, every;
    bool catches;
    struct quantity tolerance;       /* its unit is NULL unless it was given */
    int screen_columns, screen_rows; /* 0 if no picture is wanted */
    const char *svg;

    const char **varied;
    int varied_count;
    int seeds, shard, shards;
    bool summary, series, has_every;
    const char *plot; /* a file's name, "-" for the terminal, or NULL */

    bool csv, all_starts, strict, has_region;
    struct cell region;
    int within;
    double fail_over; /* a percentage */

    bool hide;
    int memory_mib;
    const char *pace_unit; /* of live.pace as it was typed; see settle_pace() */
};

typedef enum exit_code command_function(const struct request *request);

enum operands {
    TAKES_DEMO = 1,
    TAKES_MAP = 2,
    TAKES_SCENE = 4,
    NEEDS_ONE = 8,
    TAKES_RULE_NAME = 16
};

struct command {
    const char *name; /* NULL for the live view */
    const char *operands, *help;
    command_function *run;
    unsigned takes;
};

struct option_row {
    const char *name;
    char letter;
    const char *value;              /* what it takes, or NULL */
    unsigned commands;              /* a bit for each that it is for */
    enum { LEAVES, SHAPES } effect; /* on the run itself, which a scene has already settled */
    bool (*take)(struct request *request, const char *value);
    const char *expects; /* for the error if take() refuses */
    const char *help;
};

extern const struct command commands[COMMANDS];
extern const struct option_row option_rows[]; /* ends with a NULL name */

/* The request points into argv, which may be reordered. */
bool request_parse(struct request *request, int argc, char **argv, struct text *error);
void request_free(struct request *request);

/* Makes the rule that was named, if any, its demo. *message is the error, a note, or empty. */
bool request_load_rule(struct request *request, struct text *message);

/* The one named, or else the default. */
const struct demo *request_demo(const struct request *request);

/* As it was typed, quoted for a shell. The caller frees it. */
char *request_command_line(const struct request *request);

command_function command_run, command_sweep, command_traps, command_hideouts, command_params,
    command_rules, command_outwit;

/* Its name and its operands, as in "map MAP". */
struct text command_form(const struct command *command);

/* The first is for somebody new, and fits one screen; the second has a command's options. */
void print_overview(FILE *stream);
void print_help(FILE *stream, enum command_id id);
bool print_completion(FILE *stream, const char *shell);

/* Reports the error, and returns EXIT_BAD_INPUT. */
enum exit_code refuse(const struct text *error);

#endif
