#include "rule/rule.h"

#include "base/file.h"
#include "base/memory.h"
#include "behaviours/demos.h"
#include "rule/script.h"
#include "sim/tick.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static struct rule *loaded;

static void free_rule(struct rule *rule)
{
    for (int i = 0; i < MAX_THREADS; i++)
        script_close(rule->scripts[i]);
    for (int i = 0; i < rule->string_count; i++)
        free(rule->strings[i]);
    free(rule->strings);
    lines_free(&rule->source);
    free(rule->text);
    free(rule->code);
    free(rule);
}

/* What a kind is like is a plain rule, which owns no others. */
void rule_destroy(struct rule *rule)
{
    for (int k = 0; k < rule->game.kind_count; k++)
        if (rule->rule_kinds[k].like.rule)
            free_rule(rule->rule_kinds[k].like.rule);
    free_rule(rule);
}

void rule_release(const struct demo *demo)
{
    for (struct rule **link = &loaded; *link;) {
        struct rule *rule = *link;
        if (demo && demo != &rule->demo) {
            link = &rule->next;
            continue;
        }
        *link = rule->next;
        demo_unregister(&rule->demo);
        rule_destroy(rule);
    }
}

/* NULL if it is too large. */
static char *join(const struct lines *lines)
{
    size_t size = 0;
    for (int i = 0; i < lines->count; i++)
        size += strlen(lines->line[i]) + 1;
    if (size > MAX_RULE_KIB << 10 || lines->count > MAX_SOURCE_LINES)
        return NULL;
    char *text = allocate(size + 1, 1), *end = text;
    for (int i = 0; i < lines->count; i++)
        end += sprintf(end, "%s\n", lines->line[i]);
    return text;
}

/* By a built-in demo, or as the first part of a parameter's name. */
static bool is_taken(const char *name)
{
    bool taken = strcasecmp(name, "target") == 0;
    for (const struct demo *demo = demo_at(0); !taken && demo && !rule_source(demo);
         demo = demo_at(demo_index(demo) + 1))
        taken = strcasecmp(demo_name(demo), name) == 0 ||
                demo_find_param(demo, text_of("%s.count", name).chars) != NO_PARAM;
    return taken;
}

/* Letters, digits, - and _, with a letter first. */
static struct text plain_name(const char *stem)
{
    struct text name = {0};
    int length = 0;
    bool gap = false;
    for (; *stem && length < LONGEST_RULE_NAME - 6; stem++) {
        const bool letter = isascii(*stem) && isalpha(*stem);
        if (!letter && !(isascii(*stem) && isdigit(*stem)) &&
            !(length > 0 && strchr("-_", *stem))) {
            gap = length > 0;
            continue;
        }
        text_add(&name, "%s%c", length == 0 && !letter ? "rule-" : gap ? "-" : "", *stem);
        length = (int)strlen(name.chars);
        gap = false;
    }
    if (length == 0)
        return text_of("rule");
    return is_taken(name.chars) ? text_of("%s-lua", name.chars) : name;
}

struct rule *rule_create(const char *name, const struct lines *lines, struct text *error)
{
    char *text = join(lines);
    if (!text) {
        text_set(error, "%.400s: a rule may have %d KiB and %d lines at the most", lines->name,
                 MAX_RULE_KIB, MAX_SOURCE_LINES);
        return NULL;
    }
    struct rule *rule = allocate(1, sizeof *rule);
    rule->text = text;
    rule->code = code_of(text);
    rule_begin(rule, name);
    if (lines_from_memory(&rule->source, rule_keep(rule, lines->name), text, strlen(text), error) &&
        script_declare(rule, error) && rule_finish(rule, error))
        return rule;
    rule_destroy(rule);
    return NULL;
}

const struct demo *rule_load(const char *name, const struct lines *lines, struct text *error)
{
    const struct text plain = plain_name(name);
    char *text = join(lines);
    struct rule *rule = text ? loaded : NULL;
    while (rule &&
           (strcmp(rule->behaviour.name, plain.chars) != 0 || strcmp(rule->text, text) != 0))
        rule = rule->next;
    free(text);
    if (!rule && (rule = rule_create(plain.chars, lines, error))) {
        rule->next = loaded;
        loaded = rule;
    }
    return rule ? &rule->demo : NULL;
}

const struct demo *rule_open(const char *operand, struct text *message)
{
    const struct bundled_file *bundled =
        file_exists(operand) ? NULL : bundled_file_find(bundled_rules, operand);
    const struct text stem = file_name(operand).stem, label = text_of("%s.lua", operand);
    struct lines lines;
    if (!bundled && !file_exists(operand)) {
        text_set(message, "%.400s: no such file; give the path of a rule, or a bundled one: %s",
                 operand, bundled_file_names(bundled_rules).chars);
        return NULL;
    }
    if (!(bundled ? lines_from_memory(&lines, label.chars, bundled->bytes, bundled->size, message)
                  : lines_read(&lines, operand, message)))
        return NULL;
    const struct demo *demo = rule_load(stem.chars, &lines, message);
    lines_free(&lines);
    if (demo && strcmp(demo_name(demo), stem.chars) != 0)
        text_set(message, "%.400s: the demo and its parameters are named %s, as '%.60s' is %s",
                 operand, demo_name(demo), stem.chars,
                 is_taken(stem.chars) ? "taken" : "no plain name");
    else if (demo)
        *message = (struct text){0};
    return demo;
}

const struct demo *rule_open_or_demo(const char *operand, struct text *message)
{
    const struct demo *demo = file_exists(operand) ? NULL : demo_find(operand);
    return demo ? demo : rule_open(operand, message);
}
