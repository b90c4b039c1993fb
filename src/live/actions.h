/* What the keys do: at once if that only changes what is shown, and else by asking for a job. */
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
action act_demo, act_next_demo, act_move, act_click, act_pause, act_step, act_jump, act_to_start,
    act_speed, act_zoom, act_senses, act_analyse, act_plot, act_unicode, act_cap, act_help,
    act_give_up;
extern const struct job_type stroll_job;
enum { SHIFTED_CELLS = 5 };

/* inspecting.c */
action act_inspect, act_cursor, act_await, act_escape, act_scroll;
extern const struct job_type inspect_job, next_agent_job;

/* editing.c: whatever changes a world or starts a new one. */
extern const struct job_type wall_job, add_job, remove_job, restart_job, reseed_job, preset_job,
    map_job;

/* Restarts on a map, which it takes over. It says the note, or if that is empty the map's size. */
bool restart_on(struct workbench *bench, struct slot *slot, const char *operand, struct map map,
                const char *note);

/* rule_file.c and map_file.c: following the user's files as they change. */
action act_edit_rule;
extern const struct job_type reload_level_job, catch_up_job, replay_on_level_job;
bool is_same_level(const struct map *a, const struct map *b);

/* Frees a version of a rule, unless it is NULL, or a slot or --versus runs it. */
void release_unused_rule(const struct workbench *bench, const struct demo *demo);

/* play.c */
action act_wait_beat, act_undo_beat, act_keep_pace;

/* best_way.c */
extern const struct job_type best_way_job;

/* Tells of a win, and then of how its time compares with the best. */
void best_way_score(struct workbench *bench, struct slot *slot);

/* The rule or the world has been changed, so a way that is on show is found again. */
void best_way_refresh(struct workbench *bench);

/* tuning.c */
action act_tune, act_choose_param, act_nudge, act_default, act_erase_digit, act_drop_value,
    act_enter_value;

/* These take keys that their mode's table does not name, and return whether that uses them up. */
bool begin_value(struct workbench *bench, struct key key);
bool continue_value(struct workbench *bench, struct key key);
bool type_name(struct workbench *bench, struct key key);
bool decline_overwrite(struct workbench *bench, struct key key);

/* prompt.c */
action act_save, act_move_in_name, act_erase_in_name, act_enter_name, act_overwrite, act_cancel;

/* *cursor is the byte that is being edited, or -1. */
struct text prompt_text(const struct workbench *bench, int *cursor);

/* saving.c */
extern const struct job_type save_job, foresee_loss_job;
action act_quit;

/* At any cost, it quits even if the scene or the edits cannot be kept. */
void request_quit(struct workbench *bench, bool at_any_cost);

#endif
