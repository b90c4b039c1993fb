/* The keys of the tuner. Those that it has no use for keep their usual meaning. */
#include "live/actions.h"

#include "base/numbers.h"

#include <string.h>

ACTION(act_tune)
{
    bench->tuning = !bench->tuning;
    bench->typed_value = (struct text){0};
}

static bool set_value(struct workbench *bench, float value)
{
    struct slot *slot = bench->slot;
    const int index = slot->chosen_param;
    if (value == slot_as_it_is(slot).settings.value[index])
        return true;
    if (demo_param(slot->demo, index)->flags & PARAM_RESTART)
        slot->wanted.value[index] = value;
    else if (!workbench_input(bench,
                              (struct input){.type = INPUT_SET, .param = index, .value = value}))
        return false;
    slot->tuned = true;
    return true;
}

static void nudge(struct workbench *bench, int steps)
{
    const struct slot *slot = bench->slot;
    const struct param *param = demo_param(slot->demo, slot->chosen_param);
    float value = slot_as_it_is(slot).settings.value[slot->chosen_param];
    if (param_is_automatic(param, value))
        value = slot_world(slot)->settings.value[slot->chosen_param];
    set_value(bench, param_nudge(param, value, steps));
}

static void choose(struct slot *slot, int change)
{
    const int count = demo_param_count(slot->demo);
    slot->chosen_param = ((slot->chosen_param + change) % count + count) % count;
}

/* Returns whether the value was taken. */
static bool enter_typed(struct workbench *bench, const struct param *param)
{
    float value;
    struct text error;
    const bool valid = param_parse(param, bench->typed_value.chars, &value, &error);
    bench->typed_value.chars[0] = '\0';
    if (!valid)
        workbench_say(bench, "Refused: %s.", error.chars);
    return valid && set_value(bench, value);
}

/*
 * A digit begins a value, and so does a minus where values may be negative. From then on every
 * character is part of it, so that a slip is refused and never acts as a key. Returns whether the
 * key is used up.
 */
static bool type_value(struct workbench *bench, int code)
{
    enum { LONGEST = 12 };
    const struct param *param = demo_param(bench->slot->demo, bench->slot->chosen_param);
    char *typed = bench->typed_value.chars;
    const size_t length = strlen(typed);
    if (length == 0 && !(code >= '0' && code <= '9') && !(code == '-' && param->min < 0))
        return false;
    if (code == KEY_ERASE)
        typed[length - 1] = '\0';
    else if (code == KEY_ESCAPE || code == KEY_WIPE)
        typed[0] = '\0';
    else if (!key_is_character(code))
        return !enter_typed(bench, param) || code == KEY_RETURN;
    else if (length < LONGEST)
        text_add(&bench->typed_value, "%c", code);
    return true;
}

bool tuning_key(struct workbench *bench, struct key key)
{
    enum { MANY = 10 };
    static const struct {
        int arrow, letter, across, down;
    } moves[] = {
        {ARROW_EAST, 'l', 1, 0},     {ARROW_WEST, 'h', -1, 0},     {ARROW_SOUTH, 'j', 0, 1},
        {ARROW_NORTH, 'k', 0, -1},   {SHIFT_EAST, 'L', MANY, 0},   {SHIFT_WEST, 'H', -MANY, 0},
        {SHIFT_SOUTH, 'J', 0, MANY}, {SHIFT_NORTH, 'K', 0, -MANY},
    };
    history_settle(bench->slot->history);
    if (type_value(bench, key.code))
        return true;
    for (int i = 0; i < COUNT_OF(moves); i++) {
        if (key.code != moves[i].arrow && key.code != moves[i].letter)
            continue;
        choose(bench->slot, moves[i].down);
        if (moves[i].across != 0)
            nudge(bench, moves[i].across);
        return true;
    }
    if (key.code == 'd')
        set_value(bench, slot_defaults(bench->slot).value[bench->slot->chosen_param]);
    bench->tuning = key.code != KEY_ESCAPE;
    return key.code == 'd' || key.code == KEY_ESCAPE;
}
