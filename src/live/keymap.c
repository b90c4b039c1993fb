#include "live/keymap.h"

#include <string.h>

enum { QUIT_KEY = 'q' };

const struct binding keymap[] = {
    {{'1', '2', '3', '4', '5', '6', '7', '8', '9'},
     act_demo,
     "1-# Tab",
     "choose a demo",
     .hint = "1-# demo"},
    {{KEY_TAB, SHIFT_TAB}, .act = act_next_demo},
    {{ARROW_EAST, ARROW_SOUTH, ARROW_WEST, ARROW_NORTH, 'l', 'j', 'h', 'k', SHIFT_EAST, SHIFT_SOUTH,
      SHIFT_WEST, SHIFT_NORTH, 'L', 'J', 'H', 'K'},
     act_move,
     "arrows hjkl",
     "move target (Shift: 5)",
     .hint = "arrows move @"},
    {{MOUSE_PRESS}, act_click, "click", .help = "move it there, or drag"},
    {{'v'}, act_stroll, "v", .help = "let the target stroll"},
    {{'c'}, act_cursor, "c", .help = "free cursor, or return it"},
    {{' '}, act_pause, "Space", "pause, resume", "Space pause", "Space run"},
    {{'.', ','}, act_step, ". ,", "a tick forward, back", ". step", ". step"},
    {{'>', '<'}, act_jump, "> <", "a second forward, back", .paused_hint = "< rewind"},
    {{'0'}, act_to_start, "0", .help = "rewind to the start"},
    {{'+', '-', '=', '_'}, act_speed, "+ -", .help = "faster, slower"},
    {{'r', 'R'}, act_restart, "r R", .help = "restart; with a new seed"},
    {{'p'}, act_preset, "p", .help = "next preset"},
    {{'m'}, act_map, "m", .help = "next map"},
    {{'M'}, act_reload, "M", .help = "read the map's file again"},
    {{'z', 'Z', WHEEL_UP, WHEEL_DOWN}, act_zoom, "z Z wheel", .help = "zoom in, out"},
    {{'o'}, act_senses, "o", .help = "show what agents sense"},
    {{'t'}, act_analyse, "t", .help = "traps, then hideouts"},
    {{'g'}, act_plot, "g", .help = "plot the totals"},
    {{'u'}, act_unicode, "u", .help = "Unicode or ASCII"},
    {{'i'}, act_inspect, "i", "inspect the nearest agent", .paused_hint = "i inspect"},
    {{'n'}, act_next_agent, "n", .help = "inspect the next one"},
    {{KEY_RETURN}, act_await, "Enter", .help = "run till its state changes"},
    {{'e'}, act_tune, "e", .help = "tune the parameters"},
    {{'w'}, act_wall, "w", .help = "build or remove a wall"},
    {{'a'}, act_add, "a", .help = "add an agent, or food"},
    {{'x'}, act_remove, "x", .help = "remove the nearest"},
    {{'s', 'S'}, act_save, "s S", .help = "save the scene; the map"},
    {{KEY_ESCAPE}, act_escape, "Esc", .help = "close a panel"},
    {{'?'}, act_help, "?", "this help", "? help", "? help"},
    {{QUIT_KEY}, act_quit, "q", "quit", "q quit", "q quit"},
    {.act = NULL},
};

struct text binding_text(const char *text)
{
    const char *mark = strchr(text, '#');
    return mark ? text_of("%.*s%d%s", (int)(mark - text), text, demo_count, mark + 1)
                : text_of("%s", text);
}

static void dispatch(struct workbench *bench, struct key key)
{
    for (const struct binding *binding = keymap; binding->act; binding++) {
        for (int nth = 0; binding->keys[nth] != NO_KEY; nth++) {
            if (binding->keys[nth] != key.code)
                continue;
            bench->helping &= binding->act == act_help || binding->act == act_escape;
            binding->act(bench, nth, key);
            return;
        }
    }
}

void keymap_press(struct workbench *bench, struct key key)
{
    const bool asking = bench->prompt.subject != NOT_ASKING;
    if (bench->quit || (key.pasted && !asking))
        return;
    bench->changed = true;
    bench->message.chars[0] = '\0';
    bench->warned_of_loss &= key.code == QUIT_KEY && !asking;
    if (asking)
        prompt_key(bench, key);
    else if (!bench->tuning || bench->helping || !tuning_key(bench, key))
        dispatch(bench, key);
}
