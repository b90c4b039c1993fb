#include "options/versus_options.h"

#include "base/file.h"
#include "behaviours/demos.h"
#include "rule/rule.h"

#include <string.h>

static bool is_assignment(const char *word)
{
    return strchr(word, '=') && !file_exists(word);
}

static bool names_demo(const char *word, const struct demo *first)
{
    return !is_assignment(word) && !demo_find_preset(first, word) &&
           (demo_find(word) || operand_names_rule(word, false));
}

static bool take_demo(struct versus_options *versus, const char *word, struct text *error)
{
    if (versus->demo)
        return strcmp(versus->operand, word) == 0 ||
               FAIL(error, "--versus takes one rule, but was given %.200s and %.200s",
                    versus->operand, word);
    versus->operand = word;
    versus->demo = rule_open_or_demo(word, error);
    return versus->demo;
}

static bool take_preset(struct versus_options *versus, const char *word, const struct demo *demo,
                        struct text *error)
{
    if (versus->preset)
        return strcmp(versus->preset, word) == 0 ||
               FAIL(error, "--versus takes one preset, but was given %s and %.60s", versus->preset,
                    word);
    struct text presets = {0};
    for (int i = 0; demo_preset(demo, i); i++)
        text_list(&presets, demo_preset(demo, i));
    versus->preset = word;
    return demo_find_preset(demo, word) ||
           FAIL(error,
                "--versus takes NAME=VALUE, a demo, a rule or a preset of %s (%s), not '%.60s'",
                demo_name(demo), presets.chars, word);
}

bool versus_options_read(struct versus_options *versus, const char *const *words, int count,
                         const struct demo *first, struct text *error)
{
    *versus = (struct versus_options){.words = words, .word_count = count};
    for (int i = 0; i < count; i++)
        if (names_demo(words[i], first) && !take_demo(versus, words[i], error))
            return false;
    for (int i = 0; i < count; i++)
        if (!is_assignment(words[i]) && !names_demo(words[i], first) &&
            !take_preset(versus, words[i], versus->demo ? versus->demo : first, error))
            return false;
    return true;
}

/*
 * A parameter to which the command line gives both worlds the same value is shared: the second
 * world takes the first one's present value, so tuning changes both.
 */
static bool follow_first(const struct run_options *given, const struct setup *first,
                         struct versus_setup *second, struct text *error)
{
    struct setup *setup = &second->setup;
    struct settings asked;
    if (!run_options_settings(given, first->demo, first->preset, true, &asked, error) ||
        !run_options_settings(given, setup->demo, setup->preset, true, &setup->settings, error))
        return false;
    if (given->has_count)
        settings_set_count(&setup->settings, setup->demo, given->count);
    const struct param *param;
    for (int i = 0; (param = demo_param(setup->demo, i)); i++) {
        const int twin = demo_find_param(first->demo, param->name);
        second->apart[i] = twin == NO_PARAM || asked.value[twin] != setup->settings.value[i];
        if (!second->apart[i])
            setup->settings.value[i] = first->settings.value[twin];
    }
    return true;
}

bool versus_options_apply(const struct versus_options *versus, const struct run_options *given,
                          const struct setup *first, struct versus_setup *second,
                          struct text *error)
{
    *second = (struct versus_setup){.setup = *first};
    struct setup *setup = &second->setup;
    setup->demo = versus->demo ? versus->demo : first->demo;
    if (versus->preset || setup->demo != first->demo)
        setup->preset = demo_find_preset(setup->demo, versus->preset);
    if (!follow_first(given, first, second, error))
        return false;
    for (int i = 0; i < versus->word_count; i++) {
        const char *word = versus->words[i];
        if (!is_assignment(word))
            continue;
        if (!settings_assign(&setup->settings, setup->demo, word, given->scale, error))
            return false;
        const int param = demo_param_assigned(setup->demo, word);
        if (param == TARGET_SPEED)
            return FAIL(error, "the two sides share one target, so --versus cannot set its speed");
        second->apart[param] = true;
    }
    return settings_check(&setup->settings, setup->demo, error);
}

bool versus_options_translate(const struct versus_setup *second, const struct demo *first,
                              struct input *input)
{
    const struct demo *demo = second->setup.demo;
    if (input->kind && !demo_find_kind(demo, input->kind->name))
        input->kind = demo->behaviours[0]->kinds;
    return input_translate(input, first, demo) &&
           (input->type != INPUT_SET || !second->apart[input->param]);
}

static bool assigns(const struct versus_options *versus, const struct demo *demo, int param)
{
    for (int i = 0; demo == versus->demo && i < versus->word_count; i++)
        if (demo_param_assigned(demo, versus->words[i]) == param)
            return true;
    return false;
}

struct text versus_options_label(const struct versus_options *versus, const struct world *world,
                                 const struct world *other)
{
    struct text label = {0};
    if (world->demo != other->demo)
        text_set(&label, "%.200s",
                 world->demo == versus->demo ? versus->operand : demo_name(world->demo));
    const struct param *param;
    for (int i = 0; (param = demo_param(world->demo, i)); i++) {
        const int twin = demo_find_param(other->demo, param->name);
        const float value = world->settings.value[i];
        if (twin == NO_PARAM ? assigns(versus, world->demo, i)
                             : value != other->settings.value[twin])
            text_add(&label, "%s%s=%s", label.chars[0] ? " " : "",
                     demo_is_mix(world->demo) ? param->name : strchr(param->name, '.') + 1,
                     param_format(param, value).chars);
    }
    return label.chars[0] ? label : text_of("the same settings");
}
