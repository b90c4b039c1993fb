/*
 * The one definition of the player's moves, a catch and a win. A run, the analyses, outwit and
 * --play all ask it.
 */
#ifndef SCURRY_SIM_GAME_H
#define SCURRY_SIM_GAME_H

#include "sim/input.h"

struct variable {
    const char *name;
    double initial;
    bool is_boolean;
};

struct action {
    const char *name;
    char key; /* 0 if it asks for none */
};

/* What a game adds to a behaviour. Its one population has a herd for each kind. */
struct game {
    struct variable variables[MAX_VARIABLES];
    struct action actions[MAX_ACTIONS];
    int variable_count, action_count;
    bool by_turns, eight_ways;
    bool has_wins, has_each_tick, has_move, has_warps;

    /* As the options of these names, which win over them. Each may be NULL. */
    const char *solid, *walls, *player, *goal, *tile, *rate, *pace;
    const char *selectors[MAX_KINDS]; /* each kind's `from` */
    int kind_count;

    /* The world calls these. A rule that fails says so in world->failure. */
    void (*open)(struct world *world);
    void (*populate)(struct world *world);
    void (*add)(struct herd *herd, int object, struct cell cell); /* or NO_OBJECT */
    void (*play)(struct world *world, enum move move);
    void (*put)(struct world *world, struct cell cell);
};

/* Whether the player may go farther than to a next cell on one beat. */
static inline bool game_has_leaps(const struct game *game)
{
    return game && (game->has_move || game->has_warps || game->action_count > 0);
}

static inline bool demo_has_turns(const struct demo *demo)
{
    return demo_game(demo) && demo_game(demo)->by_turns;
}

/* Lists what the player may try on a beat, waiting included. Returns how many. */
int game_moves(const struct demo *demo, enum move moves[static MAX_MOVES]);

/* "east", "north-west", "wait" or an action's name. */
const char *game_move_name(const struct demo *demo, enum move move);

/* The move of that name, if the demo's player has it. */
bool game_find_move(const struct demo *demo, const char *name, enum move *move);

/* The step that a move asks for; none for a wait or an action. */
struct cell move_step(enum move move);

/* The ticks between the moves of a player who makes so many cells a second. */
int beat_of_pace(double pace);

/* As "4.27 s", or "12 turns". */
struct text describe_time(const struct demo *demo, int ticks);

/* The first tick, from the present one on, at which the player may move. */
int game_next_beat(const struct world *world);

/* The input that makes a move now. It is false for a wait, and for a step into a wall. */
bool game_input_for(const struct world *world, enum move move, struct input *input);

/* Makes the move now. It is false if a rule failed, as world_step() is. */
bool game_play(struct world *world, enum move move);

/* The same for a player who is put in a cell by hand. A game's blockers may still keep it out. */
bool game_put(struct world *world, struct cell cell);

/* Whether an agent shares the player's cell, or has a body that covers the centre of it. */
bool game_touches(const struct herd *herd, int agent);

/* Whether an agent catches whoever it touches. */
static inline bool kind_catches_by_touch(const struct kind *kind)
{
    return kind->body != BODY_DRIFTS && !kind->is_thing && !kind->has_touch;
}

/* For a rule that calls catch(). It holds until the next step begins. */
void game_declare_catch(struct world *world, const struct herd *herd, uint32_t id,
                        const char *reason);

/* The catch that a rule has declared, or else the first agent that touches the player. */
struct catch game_catch(const struct world *world);

/* As "guard 3: seen". A game's own calls catch with no agent, and then it is the reason alone. */
struct text game_describe_catch(const struct catch *catch);

enum outcome { PLAYING, CAUGHT, WON };

/* To be asked after every step and every move. A catch on the goal is no win. */
enum outcome game_outcome(const struct world *world);

/* Whether the level has a goal, or the game a `wins`. */
bool game_can_be_won(const struct demo *demo, const struct map *map);

/* Starts world->tally, with whoever catches the player already. A rewind takes nothing back. */
void game_begin_tally(struct world *world);

/* For after anything has moved. It does nothing in a world that keeps no tally. */
void game_update_tally(struct world *world);

#endif
