/* What the keys do. */
#ifndef SCURRY_LIVE_ACTIONS_H
#define SCURRY_LIVE_ACTIONS_H

#include "live/workbench.h"
#include "term/keys.h"

/* `nth` is the key's place in its row of the keymap. */
typedef void action(struct workbench *bench, int nth, struct key key);

/* Begins an action's definition. Most need neither `nth` nor the key. */
#define ACTION(name)                                                                               \
    void name(struct workbench *bench, __attribute__((unused)) int nth,                            \
              __attribute__((unused)) struct key key)

/* steering.c: time, the target, the cursor, and what is shown. */
action act_demo, act_next_demo, act_move, act_click, act_stroll, act_cursor, act_pause, act_step,
    act_jump, act_to_start, act_speed, act_zoom, act_senses, act_analyse, act_plot, act_unicode,
    act_escape, act_help;

/* inspecting.c */
action act_inspect, act_next_agent, act_await;
void inspector_close(struct workbench *bench);

/* editing.c: whatever changes a world or starts a new one. */
action act_wall, act_add, act_remove, act_restart, act_preset, act_map, act_reload;

/* tuning.c and saving.c: the tuner and the prompt, which see keys first while they are open. */
action act_tune, act_save, act_quit;
bool tuning_key(struct workbench *bench, struct key key);
void prompt_key(struct workbench *bench, struct key key);
struct text prompt_text(const struct workbench *bench);

#endif
