/* scurry params [DEMO], and scurry rules [NAME] */
#include "cli/request.h"

#include "base/printable.h"
#include "behaviours/demos.h"
#include "rule/rule.h"

#include <string.h>

/* A rule's help comes from its file, and so may hold control codes. */
PRINTF_LIKE(1) static void print_line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_safely(stdout, text_of_list(format, arguments).chars);
    va_end(arguments);
    putchar('\n');
}

static void print_param(const struct param *param)
{
    print_line("%-23s %-12s %-12s %-9s %s%s", param->name, param->unit, param_range(param).chars,
               param_format(param, param->initial).chars, param->help,
               param->flags & PARAM_RESTART ? " (needs a restart)" : "");
}

static void print_behaviour(const struct behaviour *behaviour)
{
    putchar('\n');
    for (const struct param *param = behaviour->params; param->name; param++)
        print_param(param);
    printf("\nPresets of %s:\n", behaviour->name);
    for (const struct preset *preset = behaviour->presets; preset->name; preset++) {
        printf("  %-10s %s%s\n", preset->name, preset->help,
               preset == behaviour->presets ? " (default)" : "");
        if (*preset->values)
            printf("  %-10s %s\n", "", preset->values);
    }
}

enum exit_code command_params(const struct request *request)
{
    const struct demo *named = request->given.demo;
    printf("%-23s %-12s %-12s %-9s %s\n", "NAME", "UNIT", "RANGE", "DEFAULT", "HELP");
    print_param(demo_param(demo_at(0), TARGET_SPEED));
    for (int b = 0; named && named->behaviours[b]; b++)
        print_behaviour(named->behaviours[b]);
    for (int i = 0; !named && i < demo_count(); i++)
        if (!demo_is_mix(demo_at(i)))
            print_behaviour(demo_at(i)->behaviours[0]);
    return EXIT_OK;
}

/* The motto is the first string in the text, so that the list needs no Lua. */
static void list_rule(const struct bundled_file *rule)
{
    const struct text start = text_of("%.*s", (int)rule->size, (const char *)rule->bytes);
    const char *rest = strstr(start.chars, "about");
    text_take(&rest, "\"");
    print_line("%-11s %s", rule->name, text_take(&rest, "\"").chars);
}

enum exit_code command_rules(const struct request *request)
{
    const struct strings *names = &request->operands;
    if (names->count > 1)
        return refuse(&(struct text){"rules prints one rule at a time; give one NAME"});
    if (names->count == 0) {
        for (const struct bundled_file *rule = bundled_rules; rule->name; rule++)
            list_rule(rule);
        puts("\n'scurry NAME' shows one; 'scurry rules NAME >mine.lua' is a copy to change.");
        return EXIT_OK;
    }
    const struct bundled_file *rule = bundled_file_find(bundled_rules, names->items[0]);
    if (!rule) {
        report("there is no bundled rule '%.60s'; there are %s", names->items[0],
               bundled_file_names(bundled_rules).chars);
        return EXIT_BAD_INPUT;
    }
    fwrite(rule->bytes, 1, rule->size, stdout);
    return EXIT_OK;
}
