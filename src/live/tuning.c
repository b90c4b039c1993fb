/* The keys of the tuner, and of a value that is being typed in it. */
#include "live/actions.h"

#include <string.h>

ACTION(act_tune)
{
    bench->tuner.open = !bench->tuner.open;
    bench->tuner.typed = (struct text){0};
}

static float value_now(const struct job *job)
{
    return slot_with_wanted(job->slot, job->slot->history->world->settings).value[job->param];
}

static void set_value(struct workbench *bench, const struct job *job, float value)
{
    struct slot *slot = job->slot;
    const struct text before = settings_advice(&slot->history->world->settings, slot->demo);
    if (value == value_now(job))
        return;
    if (demo_param(slot->demo, job->param)->flags & PARAM_RESTART)
        slot->wanted.value[job->param] = value;
    else if (!workbench_input(
                 bench, slot,
                 (struct input){.type = INPUT_SET, .param = job->param, .value = value}, ""))
        return;
    slot->tuned = true;
    const struct text advice = settings_advice(&slot->history->world->settings, slot->demo);
    if (strcmp(advice.chars, before.chars) != 0 && advice.chars[0] &&
        !bench->messages.current.chars[0])
        workbench_say(bench, "%s.", advice.chars);
}

static void request_tuning(struct workbench *bench, struct job job)
{
    job.param = bench->slot->chosen_param;
    workbench_request(bench, job);
}

/* The keymap lists up and down as arrows, then as letters, and then all four with Shift. */
static int steps_for(int nth)
{
    enum { FIRST_SHIFTED = 4, MANY = 10 };
    return (nth % 2 == 0 ? 1 : -1) * (nth >= FIRST_SHIFTED ? MANY : 1);
}

ACTION(act_choose_param)
{
    struct slot *slot = bench->slot;
    const int count = demo_param_count(slot->demo);
    slot->chosen_param = ((slot->chosen_param + steps_for(nth)) % count + count) % count;
}

static void nudge(struct workbench *bench, const struct job *job)
{
    const struct param *param = demo_param(job->slot->demo, job->param);
    float value = value_now(job);
    if (param_is_automatic(param, value))
        value = job->slot->history->world->settings.value[job->param];
    set_value(bench, job, param_nudge(param, value, job->nudges));
}

ACTION(act_nudge)
{
    static const struct job_type nudge_job = {"tune", AFTER_SEEK, .commit = nudge};
    request_tuning(bench, (struct job){&nudge_job, .nudges = steps_for(nth)});
}

static void restore_default(struct workbench *bench, const struct job *job)
{
    set_value(bench, job, slot_defaults(job->slot).value[job->param]);
}

ACTION(act_default)
{
    static const struct job_type default_job = {"tune", AFTER_SEEK, .commit = restore_default};
    request_tuning(bench, (struct job){.type = &default_job});
}

static void set_typed(struct workbench *bench, const struct job *job)
{
    set_value(bench, job, job->value);
}

static const struct param *chosen_param(const struct workbench *bench)
{
    return demo_param(bench->slot->demo, bench->slot->chosen_param);
}

/* Returns whether it was a value. */
static bool enter_typed(struct workbench *bench)
{
    static const struct job_type set_job = {"tune", AFTER_SEEK, .commit = set_typed};
    float value;
    struct text error;
    const bool valid = param_parse_scaled(chosen_param(bench), bench->tuner.typed.chars,
                                          bench->given.scale, &value, &error);
    bench->tuner.typed.chars[0] = '\0';
    if (valid)
        request_tuning(bench, (struct job){&set_job, .value = value});
    else
        workbench_say(bench, "Refused: %s.", error.chars);
    return valid;
}

ACTION(act_enter_value)
{
    enter_typed(bench);
}

ACTION(act_erase_digit)
{
    bench->tuner.typed.chars[strlen(bench->tuner.typed.chars) - 1] = '\0';
}

ACTION(act_drop_value)
{
    bench->tuner.typed.chars[0] = '\0';
}

/* A digit begins a value, and so does a minus where values may be negative. */
bool begin_value(struct workbench *bench, struct key key)
{
    const bool begins =
        (key.code >= '0' && key.code <= '9') || (key.code == '-' && chosen_param(bench)->min < 0);
    return begins && continue_value(bench, key);
}

/* It takes every character, so that a slip never acts as a key. Any other key enters it. */
bool continue_value(struct workbench *bench, struct key key)
{
    enum { LONGEST = 20 };
    if (!key_is_character(key.code))
        return !enter_typed(bench);
    if (strlen(bench->tuner.typed.chars) < LONGEST)
        text_add(&bench->tuner.typed, "%c", key.code);
    return true;
}
