#include "rule/tables.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/palette.h"
#include "level/bundled.h"
#include "rule/game_tables.h"
#include "rule/motion.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

const char *rule_keep(struct rule *rule, const char *string)
{
    const size_t size = strlen(string) + 1;
    rule->strings =
        grow(rule->strings, &rule->string_capacity, rule->string_count + 1, sizeof(char *));
    return rule->strings[rule->string_count++] = memcpy(allocate(size, 1), string, size);
}

static const char *full_name(struct rule *rule, const char *owner, const char *name)
{
    return rule_keep(rule, text_of("%s.%s", owner, name).chars);
}

struct rule_kind *rule_begin_kind(struct rule *rule, int index, const char *name)
{
    struct rule_kind *kind = &rule->rule_kinds[index];
    *kind = (struct rule_kind){&rule->kinds[index], index, .speed_param = -1, .heading_field = -1};
    *kind->kind = (struct kind){
        .name = rule_keep(rule, name),
        .states = kind->states,
        .fields = kind->fields,
        .census = {.param = RULE_COUNT, .usual = 6},
        .trail = TRAIL_DOTS,
        .trail_by_state = true,
        .trail_param = RULE_TRAIL,
    };
    return kind;
}

void rule_begin(struct rule *rule, const char *name)
{
    rule->behaviour = (struct behaviour){
        .name = rule_keep(rule, name),
        .motto = "A rule of your own",
        .home = "dungeon",
        .stroll_speed = 5,
        .params = rule->params,
        .presets = rule->presets,
        .kinds = rule->kinds,
        .columns = rule->columns,
        .pursuit = &rule->pursuit,
        .source = &rule->source,
    };
    rule->demo.behaviours[0] = &rule->behaviour;
    rule_begin_kind(rule, 0, name);
    rule->nobody = (struct rule_kind){.index = MAX_KINDS, .speed_param = -1, .heading_field = -1};
    rule->params[RULE_COUNT] =
        (struct param){full_name(rule, name, "count"),
                       "agents",
                       0,
                       MAX_AGENTS,
                       AUTOMATIC,
                       1,
                       .help = "How many; auto is as the rule or the map suggests",
                       .flags = PARAM_CENSUS};
    rule->params[RULE_TRAIL] = (struct param){full_name(rule, name, "trail"),
                                              "ticks",
                                              0,
                                              MAX_TRAIL_TICKS,
                                              40,
                                              10,
                                              .help = "How long its trail shows",
                                              .flags = PARAM_WHOLE};
    rule->param_count = 2;
    rule->presets[rule->preset_count++] = (struct preset){"default", "", "As the rule declares it"};
}

bool rule_check_name(const char *what, const char *name, const char *others, size_t longest,
                     struct text *error)
{
    const size_t length = strlen(name);
    if (strspn(name, LETTERS) > 0 && length <= longest &&
        strspn(name, text_of(LETTERS "0123456789%s", others).chars) == length)
        return true;
    return FAIL(error,
                "'%.60s' cannot name a %s: begin with a letter, and use at most %zu letters, "
                "digits or any of '%s'",
                name, what, longest, others);
}

const char *rule_param_name(const struct rule *rule, int index)
{
    const char *name = rule->params[index].name;
    const size_t length = strlen(rule->behaviour.name);
    return strncmp(name, rule->behaviour.name, length) == 0 && name[length] == '.'
               ? name + length + 1
               : name;
}

int rule_find_param(const struct rule *rule, const char *owner, const char *name)
{
    const struct text whole = text_of("%s.%s", owner, name);
    int index = rule->param_count;
    while (index-- > 0 && strcasecmp(rule->params[index].name, whole.chars) != 0)
        continue;
    return index;
}

/* A round number that takes some ten presses of a key to double the value. */
static float tuner_step(const struct param *param)
{
    const float size =
        fminf(param->initial != 0 ? fabsf(param->initial) : 10, param->max - param->min);
    const bool whole = param->initial == truncf(param->initial) && param->max - param->min > 2;
    double step = 100000;
    while (step > (double)size / 4 && step > (whole ? 1.5 : 0.0015))
        step /= 10;
    return (float)step;
}

bool rule_add_param(struct rule *rule, struct param_declaration declared, struct text *error)
{
    const double widest = 1e9, usual = fmin(fmax(1e6, 10 * fabs(declared.initial)), widest);
    const char *owner = declared.owner ? declared.owner : rule->behaviour.name;
    const int earlier = rule_find_param(rule, owner, declared.name);
    if (rule->param_count == MAX_PARAMS - 1)
        return FAIL(error, "the limit is %d parameters, with those of the kinds", MAX_PARAMS - 1);
    if (!rule_check_name("parameter", declared.name, "_-", LONGEST_RULE_NAME, error))
        return false;
    if (earlier > RULE_TRAIL)
        return FAIL(error, "the parameter %s is declared twice", declared.name);
    if (earlier >= 0)
        return FAIL(error,
                    "every rule has the parameter %s; set its default with about{ %s = ... }",
                    declared.name, declared.name);
    const double min = isnan(declared.min) ? -usual : fmax(declared.min, -widest),
                 max = isnan(declared.max) ? usual : fmin(declared.max, widest);
    if (!(declared.initial >= min && declared.initial <= max))
        return FAIL(error, "the default of %s must lie from %g to %g", declared.name, min, max);
    struct param *param = &rule->params[rule->param_count++];
    *param = (struct param){full_name(rule, owner, declared.name),
                            rule_keep(rule, declared.unit),
                            (float)min,
                            (float)max,
                            (float)declared.initial + 0.0F,
                            .help = rule_keep(rule, declared.help)};
    param->step = tuner_step(param);
    return true;
}

bool rule_add_light(struct rule *rule, struct kind *kind, int reach, struct text *error)
{
    const struct param_declaration light = {
        "light", "cells", "How far its light reaches", reach, 0, MAX_LIGHT_REACH, kind->name};
    if (!rule_add_param(rule, light, error))
        return false;
    kind->shines = true;
    kind->light_param = rule->param_count - 1;
    rule->params[kind->light_param].flags = PARAM_WHOLE;
    return true;
}

bool rule_add_field(struct rule *rule, struct rule_kind *kind, const char *name, double initial,
                    bool is_boolean, struct text *error)
{
    if (!rule_check_name("field", name, "_", LONGEST_RULE_NAME, error))
        return false;
    if (has_word("id x y blocked state distance", name))
        return FAIL(error, "every agent has %s already; give the field another name", name);
    for (int i = 0; i < kind->field_count; i++)
        if (strcmp(kind->fields[i].name, name) == 0)
            return FAIL(error, "the field %s is declared twice", name);
    if (kind->field_count == MAX_RULE_FIELDS)
        return FAIL(error, "the limit is %d fields", MAX_RULE_FIELDS);
    if (!(fabs(initial) <= (double)FLT_MAX))
        return FAIL(error, "the field %s cannot hold %s", name,
                    isnan(initial) ? "NaN" : "so large a number");
    if (strcmp(name, "heading") == 0) {
        if (is_boolean)
            return FAIL(error, "the field heading must be a number of degrees");
        kind->heading_field = kind->field_count;
    }
    kind->initial[kind->field_count] = (float)initial + 0.0F;
    kind->fields[kind->field_count++] =
        (struct field){rule_keep(rule, name), "", .is_boolean = is_boolean};
    return true;
}

bool rule_add_state(struct rule *rule, struct rule_kind *kind, const char *name, const char *glyph,
                    int colour, bool resting, struct text *error)
{
    static const uint8_t usual_colours[] = {214, 203, 117, 120, 213, 228, 51, 250};
    if (!rule_check_name("state", name, "_- ", LONGEST_STATE_NAME, error))
        return false;
    if (!rule->behaviour.game && !strchr(name, ' ') &&
        has_word("tick agents seed hash catches first_catch", name))
        return FAIL(error, "%s names a column already; give the state another name", name);
    for (int i = 0; i < kind->state_count; i++)
        if (strcmp(kind->states[i].name, name) == 0)
            return FAIL(error, "the state %s is declared twice", name);
    if (kind->state_count == MAX_RULE_STATES)
        return FAIL(error, "the limit is %d states", MAX_RULE_STATES);
    if (glyph && (*glyph <= ' ' || *glyph > '~' || glyph[1]))
        return FAIL(error, "the glyph of %s must be one character of ASCII, such as \"g\"", name);
    name = rule_keep(rule, name);
    kind->states[kind->state_count] =
        (struct state){name, (char)(glyph ? *glyph : GLYPH_ARROW),
                       colour < 0 ? usual_colours[kind->state_count % COUNT_OF(usual_colours)]
                                  : palette_fixed((uint8_t)colour),
                       .legend = name, .resting = resting};
    kind->state_count++;
    return true;
}

bool rule_add_preset(struct rule *rule, const char *name, const char *values, struct text *error)
{
    if (!rule_check_name("preset", name, "_-", LONGEST_RULE_NAME, error))
        return false;
    if (behaviour_preset(&rule->behaviour, name))
        return FAIL(error, "there is a preset named %s already", name);
    if (rule->preset_count > MAX_RULE_PRESETS)
        return FAIL(error, "the limit is %d presets", MAX_RULE_PRESETS);
    values = rule_keep(rule, values);
    rule->presets[rule->preset_count++] =
        (struct preset){rule_keep(rule, name), values, "A preset of the rule's"};
    return true;
}

static void add_usual_states(struct rule *rule, struct rule_kind *kind)
{
    struct text error;
    kind->states_follow_moves = kind->on_grid;
    rule_add_state(rule, kind, "moving", NULL, -1, false, &error);
    if (!kind->on_grid)
        return;
    rule_add_state(rule, kind, "stuck", "?", -1, false, &error);
    rule_add_state(rule, kind, "arrived", NULL, 231, false, &error);
    kind->states[STATE_ARRIVED].on_target = true;
    kind->states[STATE_ARRIVED].legend = NULL;
}

int rule_finish_kind(struct rule_kind *kind)
{
    static const char *const motion_names[MOTION_FIELDS] = {
        "blocked", "dying",  "cone-range", "cone-degrees", "from-x",
        "from-y",  "step-x", "step-y",     "progress",     "step-speed"};
    const int count = kind->on_grid ? MOTION_FIELDS : FROM_X;
    for (int i = 0; i < count; i++)
        kind->fields[kind->field_count + i] =
            (struct field){motion_names[i], .unhashed = i == CONE_RANGE || i == CONE_DEGREES};
    kind->kind->looks = true;
    kind->kind->cone_field = kind->field_count + CONE_RANGE;
    for (int shade = 0; shade < TRAIL_SHADES; shade++)
        kind->kind->shades[shade] = palette_shade(kind->states[0].colour, shade);
    return kind->field_count + count;
}

static bool finish_plain_rule(struct rule *rule, struct text *error)
{
    struct rule_kind *kind = rule->rule_kinds;
    const char *name = rule->behaviour.name;
    if (rule->for_game.name)
        return FAIL_AT(error, &rule->source, rule->for_game.line - 1,
                       "%s is for a game, which declares an enemy() or a thing()",
                       rule->for_game.name);
    if (kind->on_grid ? kind->kind->body == BODY_FLIES : kind->solid)
        return FAIL_AT(error, &rule->source, -1, "%s",
                       kind->on_grid
                           ? "flies is for a rule with step(me), and this one has choose(me)"
                           : "solid is for a rule with choose(me), and this one has step(me)");
    if (kind->on_grid && rule_find_param(rule, name, "speed") < 0 &&
        !rule_add_param(rule, usual_speed(name), error))
        return FAIL_AT(error, &rule->source, -1, "%s", error->chars);
    struct map home;
    bundled_open(&home, rule->behaviour.home);
    rule->behaviour.home_floor = home.open_count;
    map_free(&home);

    kind->speed_param = rule_find_param(rule, name, "speed");
    kind->kind->radius_param = rule_find_param(rule, name, "radius");
    kind->kind->has_radius = !kind->on_grid && kind->kind->radius_param >= 0;
    if (kind->state_count == 0)
        add_usual_states(rule, kind);
    rule_finish_kind(kind);
    rule->columns[0].name = "agents";
    for (int i = 0; i < kind->state_count; i++)
        rule->columns[1 + i] =
            (struct column){kind->states[i].name, 0, kind->states[i].colour, NULL};
    motion_attach(rule);
    return true;
}

bool rule_finish(struct rule *rule, struct text *error)
{
    rule->is_brief = code_is_brief(rule->code);
    if (!(rule->behaviour.game ? game_finish(rule, error) : finish_plain_rule(rule, error)))
        return false;
    for (int i = 0; i < rule->preset_count; i++)
        if (!behaviour_check_preset(&rule->behaviour, &rule->presets[i], error))
            return FAIL_AT(error, &rule->source, rule->preset_lines[i] - 1, "%s", error->chars);
    return behaviour_check(&rule->behaviour, error) ||
           FAIL_AT(error, &rule->source, -1, "%s", error->chars);
}
