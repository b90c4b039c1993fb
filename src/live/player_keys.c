#include "live/player_keys.h"

#include <string.h>

/* Each has plain keys, and then the same with Shift. */
static const int step_keys[MOVE_FIRST_ACTION][2][2] = {
    [MOVE_EAST] = {{'l', ARROW_EAST}, {'L', SHIFT_EAST}},
    [MOVE_SOUTH] = {{'j', ARROW_SOUTH}, {'J', SHIFT_SOUTH}},
    [MOVE_WEST] = {{'h', ARROW_WEST}, {'H', SHIFT_WEST}},
    [MOVE_NORTH] = {{'k', ARROW_NORTH}, {'K', SHIFT_NORTH}},
    [MOVE_SOUTH_EAST] = {{'n'}, {'N'}},
    [MOVE_SOUTH_WEST] = {{'b'}, {'B'}},
    [MOVE_NORTH_WEST] = {{'y'}, {'Y'}},
    [MOVE_NORTH_EAST] = {{'u'}, {'U'}},
};

static bool is_asked_for(const struct game *game, char key, int actions)
{
    for (int i = 0; i < actions; i++)
        if (game->actions[i].key == key)
            return true;
    return false;
}

static bool has_own_key(const struct game *game, int index)
{
    const char key = game->actions[index].key;
    return key && !strchr("q?c.,hjklHJKL", key) && !(game->eight_ways && strchr("yubnYUBN", key)) &&
           !is_asked_for(game, key, index);
}

char action_key(const struct game *game, int index)
{
    static const char spare[MAX_ACTIONS + 1] = "ACFGIOPQTVWX;:/!";
    if (has_own_key(game, index))
        return game->actions[index].key;
    int skipped = 0;
    for (int i = 0; i < index; i++)
        skipped += !has_own_key(game, i);
    for (const char *key = spare; *key; key++)
        if (!is_asked_for(game, *key, game->action_count) && skipped-- == 0)
            return *key;
    return 0;
}

static bool find_move(const struct demo *demo, int code, enum move *move, bool *shifted)
{
    enum move moves[MAX_MOVES];
    for (int i = game_moves(demo, moves); i-- > 0;) {
        *move = moves[i];
        *shifted = false;
        if (*move >= MOVE_FIRST_ACTION) {
            if (code == action_key(demo_game(demo), (int)*move - MOVE_FIRST_ACTION))
                return true;
            continue;
        }
        for (int shift = 0; shift < 2; shift++) {
            *shifted = shift;
            if (code == step_keys[*move][shift][0] || code == step_keys[*move][shift][1])
                return true;
        }
    }
    return false;
}

static void move_now(struct workbench *bench, const struct job *job)
{
    struct input input;
    if (game_input_for(job->slot->history->world, job->move, &input))
        workbench_input(bench, job->slot, input, "");
}

bool player_has_keys(const struct workbench *bench)
{
    const struct slot *slot = bench->slot;
    return bench->given.playing ? !slot->cursor_free || slot->following
                                : demo_game(slot->demo) && !slot->cursor_free;
}

bool press_player_key(struct workbench *bench, struct key key)
{
    static const struct job_type move_job = {"move", AFTER_SEEK, .commit = move_now};
    const struct slot *slot = bench->slot;
    enum move move;
    bool shifted;
    /* The inspector keeps its own keys while it is open. */
    if (key.code == NO_KEY || !find_move(slot->demo, key.code, &move, &shifted) ||
        (slot->cursor_free && move > MOVE_WAIT && strchr("ind[]E", key.code)))
        return false;
    if (demo_has_turns(slot->demo) || (bench->given.playing && shifted))
        play_one_beat(bench, move);
    else if (bench->given.playing)
        play_on_beat(bench, move);
    else
        for (int i = 0; i < (shifted ? SHIFTED_CELLS : 1); i++)
            workbench_request(bench, (struct job){&move_job, .move = move});
    return true;
}
