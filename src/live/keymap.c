#include "live/keymap.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "live/player_keys.h"
#include "live/versus.h"
#include "live/work.h"

#include <string.h>

enum { QUIT_KEY = 'q' };

const struct binding keymap[] = {
    {{'1', '2', '3', '4', '5', '6', '7', '8', '9'},
     act_demo,
     "1-# Tab",
     "choose a demo",
     .hint = "1-# demo",
     .heading = "Choose"},
    {{KEY_TAB, SHIFT_TAB}, .act = act_next_demo},
    {{'p'}, .job = &preset_job, .label = "p", .help = "next preset"},
    {{'m'}, .job = &map_job, .label = "m", .help = "next map"},
    {{'M'}, .job = &reload_level_job, .label = "M", .help = "read the map's file again"},

    {{ARROW_EAST, ARROW_SOUTH, ARROW_WEST, ARROW_NORTH, 'l', 'j', 'h', 'k', SHIFT_EAST, SHIFT_SOUTH,
      SHIFT_WEST, SHIFT_NORTH, 'L', 'J', 'H', 'K'},
     act_move,
     "arrows hjkl",
     "move target (Shift: 5)",
     .hint = "arrows move @",
     .heading = "Move"},
    {{MOUSE_PRESS}, act_click, "click", .help = "move it there, or drag"},
    {{'v'}, .job = &stroll_job, .label = "v", .help = "let the target stroll"},
    {{'c'}, act_cursor, "c", .help = "free cursor, or return it"},

    {{' '},
     act_pause,
     "Space",
     "pause, resume",
     .hint = "Space pause",
     "Space run",
     .heading = "Time"},
    {{'.', ','}, act_step, ". ,", "a tick forward, back", .hint = ". step", ". step"},
    {{'>', '<'}, act_jump, "> <", "a second forward, back", .paused_hint = "< rewind"},
    {{'0'}, act_to_start, "0", .help = "rewind to the start"},
    {{'+', '-', '=', '_'}, act_speed, "+ -", .help = "faster, slower"},
    {{'r'}, .job = &restart_job, .label = "r R", .help = "restart; with a new seed"},
    {{'R'}, .job = &reseed_job},

    {{'z', 'Z', WHEEL_UP, WHEEL_DOWN},
     act_zoom,
     "z Z wheel",
     .help = "zoom in, out",
     .heading = "Screen"},
    {{'u'}, act_unicode, "u", .help = "Unicode or ASCII"},
    {{'b'}, act_cap, "b", .help = "raise or lift byte cap"},

    {{'i'},
     act_inspect,
     "i",
     "inspect the nearest agent",
     .paused_hint = "i inspect",
     .heading = "Ask why"},
    {{'n'}, .job = &next_agent_job, .label = "n", .help = "inspect the next one"},
    {{'d', KEY_RETURN}, act_await, "d Enter", .help = "run to a decision; state"},
    {{'[', ']'}, act_scroll, "[ ]", .help = "scroll the rule's source"},
    {{'o'}, act_senses, "o", .help = "show what agents sense"},
    {{'t'}, act_analyse, "t", .help = "traps, then hideouts"},
    {{'g'}, act_plot, "g", .help = "plot the totals"},
    {{'f'}, .job = &best_way_job, .label = "f", .help = "the best way, in --play"},
    {{'D'}, .job = &divergence_job, .label = "D", .help = "where --versus parts"},

    {{'e'}, act_tune, "e", .help = "tune the parameters", .heading = "Change"},
    {{'E'}, act_edit_rule, "E", .help = "edit the rule"},
    {{'w'}, .job = &wall_job, .label = "w", .help = "build or remove a wall"},
    {{'a'}, .job = &add_job, .label = "a", .help = "add an agent, or food"},
    {{'x'}, .job = &remove_job, .label = "x", .help = "remove the nearest"},
    {{'s', 'S'}, act_save, "s S", .help = "save the scene; the map"},

    {{KEY_ESCAPE}, act_escape, "Esc", .help = "close; give up long work", .heading = "Anywhere"},
    {{'?'}, act_help, "?", "this help", .hint = "? help", "? help"},
    {{QUIT_KEY}, act_quit, "q", "quit", .hint = "q quit", "q quit"},
    {.act = NULL},
};

#define CTRL_KEY(letter) ((letter)&0x1f)

static const struct binding confirming[] = {
    {{'y', 'Y'}, .act = act_overwrite},
    {{KEY_ESCAPE}, .act = act_cancel},
    {.act = NULL},
};

static const struct binding naming[] = {
    {{ARROW_WEST, ARROW_EAST, HOME_KEY, END_KEY, CTRL_KEY('B'), CTRL_KEY('F'), CTRL_KEY('A'),
      CTRL_KEY('E')},
     .act = act_move_in_name},
    {{KEY_ERASE, DELETE_KEY, KEY_WIPE, CTRL_KEY('K'), CTRL_KEY('W')}, .act = act_erase_in_name},
    {{KEY_RETURN}, .act = act_enter_name},
    {{KEY_ESCAPE}, .act = act_cancel},
    {.act = NULL},
};

static const struct binding helping[] = {
    {{'?', KEY_ESCAPE}, .act = act_help},
    {.act = NULL},
};

static const struct binding typing[] = {
    {{KEY_ERASE}, .act = act_erase_digit},
    {{KEY_ESCAPE, KEY_WIPE}, .act = act_drop_value},
    {{KEY_RETURN}, .act = act_enter_value},
    {.act = NULL},
};

static const struct binding waiting[] = {
    {{KEY_ESCAPE}, .act = act_give_up},
    {.act = NULL},
};

static const struct binding tuning[] = {
    {{ARROW_SOUTH, ARROW_NORTH, 'j', 'k', SHIFT_SOUTH, SHIFT_NORTH, 'J', 'K'},
     .act = act_choose_param},
    {{ARROW_EAST, ARROW_WEST, 'l', 'h', SHIFT_EAST, SHIFT_WEST, 'L', 'H'}, .act = act_nudge},
    {{'d'}, .act = act_default},
    {{KEY_ESCAPE}, .act = act_tune},
    {.act = NULL},
};

static const struct binding playing[] = {
    {{'.', '>'}, .act = act_wait_beat},
    {{','}, .act = act_undo_beat},
    {{MOUSE_PRESS, 'v'}, .act = act_keep_pace},
    {.act = NULL},
};

static const struct binding no_bindings[] = {{.act = NULL}};

#define CONDITION(name, condition)                                                                 \
    static bool name(const struct workbench *bench)                                                \
    {                                                                                              \
        return condition;                                                                          \
    }

CONDITION(is_ambient, bench->ambient.on)
CONDITION(is_confirming, bench->prompt.confirming)
CONDITION(is_naming, bench->prompt.subject != NOT_ASKING)
CONDITION(is_helping, bench->toggles.help)
CONDITION(is_typing, bench->tuner.open && bench->tuner.typed.chars[0])
CONDITION(is_waiting, (bench->progress_shown && work_progress(bench, clock_now()).chars[0]))
CONDITION(is_tuning, bench->tuner.open)
CONDITION(is_playing, bench->given.playing &&player_has_keys(bench))

static bool close_help(struct workbench *bench, struct key key)
{
    (void)key;
    bench->toggles.help = false;
    return false;
}

static bool wake(struct workbench *bench, struct key key)
{
    bench->ambient.on = key.code == QUIT_KEY;
    return key.code != QUIT_KEY;
}

const struct mode modes[] = {
    {is_ambient, no_bindings, wake},     {is_confirming, confirming, decline_overwrite},
    {is_naming, naming, type_name},      {is_helping, helping, close_help},
    {is_typing, typing, continue_value}, {is_waiting, waiting, NULL},
    {is_tuning, tuning, begin_value},    {player_has_keys, no_bindings, press_player_key},
    {is_playing, playing, NULL},         {NULL, keymap, NULL},
};

struct text binding_text(const char *text, int demos)
{
    const char *mark = strchr(text, '#');
    return mark ? text_of("%.*s%d%s", (int)(mark - text), text, demos, mark + 1)
                : text_of("%s", text);
}

static bool press_in(const struct binding *bindings, struct workbench *bench, struct key key)
{
    for (const struct binding *binding = bindings; binding->keys[0] != NO_KEY; binding++) {
        for (int nth = 0; binding->keys[nth] != NO_KEY; nth++) {
            if (binding->keys[nth] != key.code)
                continue;
            if (binding->act)
                binding->act(bench, nth, key);
            else
                workbench_request(bench, (struct job){.type = binding->job});
            return true;
        }
    }
    return false;
}

void keymap_press(struct workbench *bench, struct key key)
{
    /* What is pasted can only be part of a name. */
    const bool is_name = is_naming(bench) && !is_confirming(bench) && key_is_character(key.code);
    if (workbench_quitting(bench) || (key.pasted && !is_name))
        return;
    bench->requests.redraw = true;
    bench->messages.current.chars[0] = '\0';
    if (key.code != QUIT_KEY || is_naming(bench))
        bench->quitting.stage = STAYING; /* a warning holds only for a q that follows it at once */
    for (const struct mode *mode = modes; mode < modes + COUNT_OF(modes); mode++)
        if ((!mode->is_on || mode->is_on(bench)) &&
            (press_in(mode->bindings, bench, key) ||
             (mode->otherwise && mode->otherwise(bench, key))))
            return;
}
