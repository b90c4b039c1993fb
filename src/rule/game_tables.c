#include "rule/game_tables.h"

#include "base/numbers.h"
#include "behaviours/demos.h"
#include "rule/game_run.h"
#include "rule/rule.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

bool game_add_kind(struct rule *rule, const char *name, bool is_thing, int line, struct text *error)
{
    struct game *game = &rule->game;
    if (!rule_check_name("kind", name, "_-", LONGEST_RULE_NAME, error))
        return false;
    if (!strchr(name, '-') && has_word("tick seed hash catches first_catch won game target", name))
        return FAIL(error,
                    "%s names a column or a parameter already; give the kind another name, and "
                    "from = \"%s\"",
                    name, name);
    for (int k = 0; k < game->kind_count; k++)
        if (strcasecmp(rule->kinds[k].name, name) == 0)
            return FAIL(error, "the kind %s is declared twice", name);
    if (game->kind_count == MAX_KINDS)
        return FAIL(error, "the limit is %d kinds", MAX_KINDS);
    rule->behaviour.game = game;
    struct rule_kind *kind = rule_begin_kind(rule, game->kind_count++, name);
    kind->kind->line = line;
    kind->kind->is_thing = is_thing;
    return true;
}

/* The built-in chaser takes two ticks over a step, so a game by turns uses the one in Lua. */
static bool find_like(const struct rule *rule, struct likeness *like, const char *name,
                      struct text *error)
{
    const bool needs_twin = rule->game.by_turns && strcmp(name, "chase") == 0;
    struct spelling spelling = {.typed = name};
    for (const char *built_in = "chase wander glow"; *built_in;)
        spelling_offer(&spelling, text_take(&built_in, " ").chars);
    if (strcmp(spelling.nearest.chars, name) == 0 && !needs_twin) {
        like->demo = demo_find(name);
        return true;
    }
    const struct bundled_file *file =
        bundled_file_find(bundled_rules, needs_twin ? "chase-lua" : name);
    for (const struct bundled_file *other = bundled_rules; !file && other->name; other++)
        spelling_offer(&spelling, other->name);
    if (!file)
        return FAIL(error, "there is nothing named '%.60s' to be like; the nearest is %s", name,
                    spelling.nearest.chars);
    struct lines lines;
    if (lines_from_memory(&lines, file->name, file->bytes, file->size, error))
        like->rule = rule_create(file->name, &lines, error);
    lines_free(&lines);
    if (like->rule && like->rule->behaviour.game) {
        rule_destroy(like->rule);
        like->rule = NULL;
        return FAIL(error, "%s is a whole game, and a kind can only be like a rule", name);
    }
    like->demo = like->rule ? &like->rule->demo : NULL;
    return like->demo;
}

static bool bring_params(struct rule *rule, struct rule_kind *kind, struct text *error)
{
    const char *owner = kind->kind->name;
    kind->like.first_param = rule->param_count;
    for (const struct param *param = kind->like.demo->behaviours[0]->params + 1; param->name;
         param++) {
        const char *name = strchr(param->name, '.') + 1;
        if (rule_find_param(rule, owner, name) >= 0)
            return FAIL(error,
                        "%s.%s would be a parameter of both the game and the kind; rename the kind "
                        "or the file",
                        owner, name);
        if (!rule_add_param(rule, (struct param_declaration){name, "", "", 0, 0, 0, owner}, error))
            return false;
        struct param *own = &rule->params[rule->param_count - 1], copy = *param;
        copy.name = own->name;
        copy.flags &= ~PARAM_SINCE_SCENE_2;
        if (copy.at_most)
            copy.at_most = rule_keep(rule, text_of("%s%s", owner, strchr(copy.at_most, '.')).chars);
        *own = copy;
    }
    return true;
}

bool game_set_like(struct rule *rule, struct rule_kind *kind, const char *name, struct text *error)
{
    if (!find_like(rule, &kind->like, name, error) || !bring_params(rule, kind, error))
        return false;
    const struct kind *model = kind->like.demo->behaviours[0]->kinds;
    const int shift = kind->like.first_param - 1;
    struct kind *own = kind->kind;
    own->body = model->body;
    own->trail = model->trail;
    own->trail_param = model->trail_param + shift;
    own->shines = model->shines;
    own->light_param = model->light_param + shift;
    for (; model->states[kind->state_count].name; kind->state_count++) {
        kind->states[kind->state_count] = model->states[kind->state_count];
        kind->states[kind->state_count].on_target = false;
    }
    kind->like.state_count = kind->state_count;
    kind->has_state_columns = true;
    kind->like.sees_own_kind = !(kind->like.demo->behaviours[0]->ignores & USES_OTHERS);
    if (!kind->like.rule)
        return true;
    const struct rule_kind *brought = kind->like.rule->rule_kinds;
    kind->on_grid = brought->on_grid;
    kind->solid = brought->solid;
    const char *code = kind->like.rule->code;
    kind->like.sees_own_kind =
        kind->solid || has_word(code, "near") || has_word(code, "agent") || has_word(code, "free");
    kind->heading_field = brought->heading_field;
    kind->field_count = kind->like.field_count = brought->field_count;
    memcpy(kind->fields, brought->fields, sizeof *kind->fields * brought->field_count);
    memcpy(kind->initial, brought->initial, sizeof kind->initial);
    return true;
}

bool game_set_param(struct rule *rule, struct param_declaration declared, struct text *error)
{
    const int index = rule_find_param(rule, declared.owner, declared.name);
    if (index < 0)
        return rule_add_param(rule, declared, error);
    struct param *param = &rule->params[index];
    return param_parse(param, text_of("%.15g", declared.initial).chars, &param->initial, error);
}

static bool is_glyph_taken(const struct rule *rule, int glyph)
{
    for (int k = 0; k < rule->game.kind_count; k++)
        if (rule->rule_kinds[k].state_count > 0 && rule->rule_kinds[k].states[0].glyph == glyph)
            return true;
    return false;
}

/* A letter of its name that no earlier kind has: a capital for an enemy. */
static char usual_glyph(const struct rule *rule, const struct kind *kind)
{
    const struct text letters = text_of("%sabcdefghijklmnopqrstuvwxyz", kind->name);
    for (const char *letter = letters.chars; *letter; letter++) {
        const int glyph = kind->is_thing ? tolower(*letter) : toupper(*letter);
        if (isalpha(glyph) && !is_glyph_taken(rule, glyph))
            return (char)glyph;
    }
    return *kind->name;
}

bool game_set_look(struct rule *rule, struct rule_kind *kind, const char *glyph, int colour,
                   struct state *look, struct text *error)
{
    /* For enemies and for things. None is green, as the goal is. */
    static const uint8_t colours[2][6] = {{203, 214, 213, 141, 209, 198},
                                          {228, 180, 51, 117, 219, 250}};
    const bool is_thing = kind->kind->is_thing;
    int earlier = 0;
    for (int k = 0; k < kind->index; k++)
        earlier += rule->kinds[k].is_thing == is_thing;
    struct rule_kind sample = {0};
    if (!rule_add_state(rule, &sample, "normal", glyph,
                        colour < 0 ? colours[is_thing][earlier % COUNT_OF(*colours)] : colour,
                        false, error))
        return FAIL(error, "the glyph of %s must be one character of ASCII, such as \"g\"",
                    kind->kind->name);
    *look = sample.states[0];
    if (!glyph)
        look->glyph = usual_glyph(rule, kind->kind);

    /* Of the states that it has from what it is like, those that stand out stay as they are. */
    const struct state first = kind->states[0];
    for (struct state *state = kind->states; state < kind->states + kind->state_count; state++) {
        if (state->glyph == first.glyph)
            state->glyph = look->glyph;
        if (state->colour == first.colour)
            state->colour = look->colour;
    }
    return true;
}

bool game_add_variable(struct rule *rule, struct variable variable, struct text *error)
{
    struct game *game = &rule->game;
    if (!rule_check_name("variable", variable.name, "_", LONGEST_RULE_NAME, error))
        return false;
    for (int i = 0; i < game->variable_count; i++)
        if (strcmp(game->variables[i].name, variable.name) == 0)
            return FAIL(error, "the variable %s is declared twice", variable.name);
    if (game->variable_count == MAX_VARIABLES)
        return FAIL(error, "the limit is %d variables", MAX_VARIABLES);
    if (isnan(variable.initial))
        return FAIL(error, "the variable %s cannot hold NaN", variable.name);
    variable.name = rule_keep(rule, variable.name);
    game->variables[game->variable_count++] = variable;
    return true;
}

bool game_add_action(struct rule *rule, const char *name, const char *key, struct text *error)
{
    struct game *game = &rule->game;
    if (!rule_check_name("action", name, "_-", LONGEST_RULE_NAME, error))
        return false;
    for (enum move move = MOVE_EAST; move < MOVE_FIRST_ACTION; move++)
        if (strcasecmp(game_move_name(NULL, move), name) == 0)
            return FAIL(error, "%s is a move already; give the action another name", name);
    if (key && (*key < ' ' || *key > '~' || key[1]))
        return FAIL(error, "the key of %s must be one character of ASCII, such as \"x\"", name);
    for (const struct action *other = game->actions; other < game->actions + game->action_count;
         other++) {
        if (strcasecmp(other->name, name) == 0)
            return FAIL(error, "the action %s is declared twice", name);
        if (key && other->key == *key)
            return FAIL(error, "the key %s belongs to %s already", key, other->name);
    }
    if (game->action_count == MAX_ACTIONS)
        return FAIL(error, "the limit is %d actions", MAX_ACTIONS);
    game->actions[game->action_count++] =
        (struct action){rule_keep(rule, name), (char)(key ? *key : 0)};
    return true;
}

static void finish_kind(struct rule *rule, struct rule_kind *kind)
{
    static const char *const names[GAME_FIELDS] = {"object", "blocks", "touching", "like-id"};
    struct kind *own = kind->kind;
    int count = own->game_field = rule_finish_kind(kind);
    for (int i = 0; i < GAME_FIELDS; i++)
        kind->fields[count++].name = names[i];
    const struct field *built_in =
        kind->like.demo && !kind->like.rule ? kind->like.demo->behaviours[0]->kinds->fields : NULL;
    for (; built_in && built_in->name; built_in++)
        kind->fields[count++] = *built_in;
    kind->states[0].legend = own->name;
    kind->speed_param = rule_find_param(rule, own->name, "speed");
    own->radius_param = rule_find_param(rule, own->name, "radius");
    own->has_radius = own->radius_param >= 0;
    own->has_touch = kind->has_entry[ENTRY_TOUCH];
    own->blocks = kind->blocks != BLOCKS_NOTHING;
    own->is_still = !game_kind_moves(kind) && !kind->has_entry[ENTRY_WATCH];
    rule->game.selectors[kind->index] = own->from;
}

/* Returns the new count, which goes on past the limit. */
static int add_column(struct rule *rule, int count, struct text name, int decimals, uint8_t colour)
{
    if (count < MAX_COLUMNS)
        rule->columns[count] = (struct column){rule_keep(rule, name.chars), decimals, colour,
                                               decimals ? "value" : NULL};
    return count + 1;
}

/* In the order in which game_tick.c fills them in. */
static int add_columns(struct rule *rule)
{
    const struct game *game = &rule->game;
    const struct rule_kind *end = rule->rule_kinds + game->kind_count;
    int count = 0;
    for (const struct rule_kind *kind = rule->rule_kinds; kind < end; kind++)
        count = add_column(rule, count, text_of("%s", kind->kind->name), 0, kind->states->colour);
    for (const struct rule_kind *kind = rule->rule_kinds; kind < end; kind++)
        for (int i = 0; kind->has_state_columns && i < kind->state_count; i++)
            count = add_column(rule, count,
                               text_of("%s.%s", kind->kind->name, kind->states[i].name), 0, 0);
    for (int i = 0; i < game->variable_count; i++)
        count =
            add_column(rule, count, text_of("game.%s", game->variables[i].name), ANY_DECIMALS, 0);
    return count;
}

bool game_finish(struct rule *rule, struct text *error)
{
    if (rule->for_plain_rule.name)
        return FAIL_AT(error, &rule->source, rule->for_plain_rule.line - 1,
                       "in a game, %s belongs among the options of an enemy() or a thing()",
                       rule->for_plain_rule.name);
    for (int k = 0; k < rule->game.kind_count; k++)
        finish_kind(rule, &rule->rule_kinds[k]);
    if (add_columns(rule) > MAX_COLUMNS)
        return FAIL_AT(error, &rule->source, -1,
                       "the limit is %d kinds, states and variables in all", MAX_COLUMNS);
    rule->nobody.diagonals = rule->game.eight_ways;
    rule->params[RULE_COUNT].help = "How many of the level's enemies; auto is all";
    rule->behaviour.stroll_speed = 0;
    game_attach(rule);
    return true;
}
