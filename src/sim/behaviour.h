/*
 * What a behaviour declares. Everything else (options, columns, glyphs, the inspector, rewind,
 * scenes and sweeps) is driven from these tables, each of which ends with a row of zeros.
 */
#ifndef SCURRY_SIM_BEHAVIOUR_H
#define SCURRY_SIM_BEHAVIOUR_H

#include "base/lines.h"
#include "map/map.h"
#include "sim/param.h"

#include <stddef.h>
#include <stdint.h>

struct game;
struct habitat;
struct herd;
struct observer;
struct population;
struct pursuit;
struct sketch;

/*
 * Glyphs that the view turns into an arrow along the heading, or a dot placed finely. Any other
 * is drawn as it is; the view itself uses # @ % and the digits.
 */
enum { GLYPH_ARROW = '>', GLYPH_DOT = '.' };

struct state {
    const char *name;
    char glyph;
    uint8_t colour;     /* one of xterm's 256 */
    const char *legend; /* its entry in the caption; NULL for none */
    bool on_target;     /* counted beside the target rather than drawn */
    bool resting;       /* an agent that stays in it is not stuck, but doing as it should */
};

/* A float that every agent of a kind has, beyond its id, place, heading and state. */
struct field {
    const char *name;
    const char *unit; /* written straight after the value; NULL leaves the field to `explain` */
    bool is_boolean;
    bool unhashed;         /* it is only for show */
    bool unhashed_at_zero; /* it is newer than saved scenes, and left out while all have 0 */
};

/* As the inspector shows it. */
struct text field_format(const struct field *field, float value);

/* What an agent has to do with walls. */
enum body {
    BODY_WALKS,  /* no wall may be built on it */
    BODY_DRIFTS, /* scenery: it starts anywhere, and a wall built on it removes it */
    BODY_FLIES,
};

enum trail_style {
    TRAIL_NONE,
    TRAIL_DOTS,    /* ' and . */
    TRAIL_STROKES, /* - / | and \, along its path */
    TRAIL_BEADS,   /* o */
};

enum { TRAIL_SHADES = 3, MAX_TRAIL_TICKS = 90, MAX_LIGHT_REACH = 12 };
enum { MAX_FIELDS = 88, MAX_KINDS = 48, MAX_PARAMS = 400, MAX_COLUMNS = 256 };

struct kind {
    const char *name;
    const struct state *states;
    const struct field *fields; /* may be NULL */
    bool headless;              /* has no heading */
    enum body body;
    bool has_radius;
    int radius_param; /* the index of the parameter that holds half the side of its square body */

    int cone_field; /* the first of two that hold how far and how wide it looks, if `looks` */
    bool looks;

    struct census {
        int param; /* the index of the parameter that holds the count */
        int usual; /* what AUTOMATIC means on the behaviour's own map */
        /*
         * How many times that a habitat gets. If NULL, there is one for each start cell, or else
         * the same density as on its own map.
         */
        double (*scale)(const struct habitat *habitat);
        float per_n; /* how many there are for each one that -n asks for; 0 means 1 */
    } census;

    uint8_t shades[TRAIL_SHADES]; /* bright to dim, for its trail and its crowds */
    enum trail_style trail;
    bool trail_by_state; /* each agent's trail takes the colour of its state, not the shades */
    int trail_param;     /* the index of the parameter that holds the trail's ticks */
    bool shines;
    int light_param; /* the index of the parameter that holds the light's reach */
    float (*brightness)(const struct herd *herd); /* of each agent's light; NULL means 1 */

    /* Only a game's kinds have the rest. */
    const char *from; /* the selector of its objects */
    int line;         /* of the source, at which it is declared */
    int game_field;   /* the first of those in enum game_field */
    bool is_thing, is_needed, is_extra;
    bool eight_ways; /* its routes go diagonally too */
    bool has_touch;  /* of its own, in place of catching */
    bool is_still;   /* ticks do nothing to it: it has no choose, step, like or watch */
    bool blocks;     /* to begin with */

    /* What some call of it might do, even in a state that no search has tried. */
    bool may_catch;      /* by calling catch() */
    bool may_meddle;     /* block, warp, or change or remove another agent */
    uint64_t may_write;  /* a bit for each variable */
    uint64_t may_create; /* a bit for each kind */
};

/* Parameters that differ from their initial values, as in "glow.chain=8 glow.near=0". */
struct preset {
    const char *name, *values, *help;
};

enum { ANY_DECIMALS = -1 }; /* as many as a value needs */

struct column {
    const char *name;
    int decimals;
    uint8_t colour;   /* in the plot; 0 leaves it out */
    const char *unit; /* for a chart's axis; NULL for a count of agents */
};

/* What a step may depend on or do, beyond the walls, the parameters and the agent's own fields. */
enum use {
    USES_PLAYER = 1, /* its cell */
    USES_FACING = 2,
    USES_TICK = 4,
    USES_DICE = 8,
    USES_ID = 16,
    USES_OTHERS = 32,
    USES_DEATH = 64,
    USES_BIRTH = 128,
    USES_ANYTHING = 255,
};

struct behaviour {
    const char *name;
    const char *motto;  /* the idea in a few words, for the caption */
    const char *home;   /* the bundled map that shows it best */
    int home_floor;     /* its open cells, for the same density on other maps */
    float stroll_speed; /* target.speed on the first live screen, and after the key v */

    const struct param *params;
    const struct preset *presets; /* the first is the default, and changes nothing */
    const struct kind *kinds;     /* the first is what the key `a` adds */
    const struct column *columns;

    /* Sets the heading, state and fields of a new agent, which has its id and place. */
    void (*spawn)(struct herd *herd, int agent);
    /*
     * One tick. It tells the observer what that asks for, and does the same without. It is false
     * if the task was abandoned, or if the rule failed and has said why in the world's failure.
     */
    bool (*step)(struct population *population, struct observer *observer);
    /* One value for each column. */
    void (*totals)(const struct population *population, double *values);
    /* Puts into words, straight after a step, what that noted for the agent. One that has a source
     * writes the probe's decision instead. */
    void (*explain)(const struct herd *herd, int agent, const double *note, struct text *why);

    /* The rest may be left out. */

    /* Its text, if it is a user's rule. */
    const struct lines *source;
    /* What a game adds to a rule (sim/game.h). */
    const struct game *game;

    /* Where its agents go from any cell, for traps and hideouts. */
    const struct pursuit *pursuit;
    /*
     * What no step ever uses, so that outwit may take more states for one. If that depends on the
     * run, the behaviour ignores it here, and adds it to world->uses whenever it is used.
     */
    unsigned ignores;
    /* Evens out the fields that no later step depends on, before outwit compares states. */
    void (*forget)(struct herd *herd);
    /* Marks what an agent senses. Called only for agents in view, and not in a crowd. */
    void (*sketch)(const struct herd *herd, int agent, struct sketch *sketch);
    const char *sketch_legend; /* what the detailed marks mean, for the caption */
    /* Whether an agent claims a cell next to the one that it is in. */
    bool (*claims)(const struct herd *herd, int agent, struct cell cell);
    void (*wall_built)(struct population *population, struct cell cell);
    /* Says so if these values do not do what they seem to. */
    void (*advise)(const float *param, struct text *advice);
    /* Something that the user should be told about the run as a whole, or NULL. */
    const char *(*notice)(const struct population *population);
    /* The size of population.memory: plain bytes that start as zeros and are rewound. They
     * serve the totals, and no agent may depend on them. */
    size_t (*memory_size)(const struct map *map);
    /* The size of population.cache, which starts as zeros and must never affect a result. */
    size_t cache_size;
    void (*free_cache)(void *cache);
};

/* Whether the tables are whole, within the limits, and refer to each other rightly. */
bool behaviour_check(const struct behaviour *behaviour, struct text *error);

bool behaviour_check_preset(const struct behaviour *behaviour, const struct preset *preset,
                            struct text *error);

/* NULL if it has none of that name. */
const struct preset *behaviour_preset(const struct behaviour *behaviour, const char *name);

#endif
