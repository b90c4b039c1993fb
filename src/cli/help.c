/* --help, from the tables of commands and options. */
#include "cli/request.h"

#include "base/printable.h"
#include "behaviours/demos.h"
#include "cli/options.h"
#include "rule/rule.h"

static void print_names(FILE *stream, const struct bundled_file *files)
{
    const struct text names = bundled_file_names(files);
    for (const char *rest = names.chars; *rest;)
        fprintf(stream, "  %s\n", text_wrap(&rest, 76).chars);
}

static void print_option(FILE *stream, const struct option_row *row)
{
    struct text form = row->letter ? text_of("-%c, ", row->letter) : (struct text){0};
    text_add(&form, "--%s %s", row->name, row->value ? row->value : "");
    fprintf(stream, "  %-22s %s\n", form.chars, row->help);
}

static void print_command(FILE *stream, const struct command *command)
{
    fprintf(stream, "  scurry %-24s %s\n", command_form(command).chars, command->help);
}

void print_overview(FILE *stream)
{
    fputs("scurry: a terminal workbench for cheap game AI\n\n"
          "  scurry                          start here: arrows move, ? lists the keys\n"
          "  scurry --play                   puzzles, and three small games\n"
          "  scurry mine.lua level.tmx       your own enemy, in your own level\n"
          "  scurry --ambient                something to leave running\n\n",
          stream);
    for (enum command_id id = 0; id < COMMANDS; id++)
        print_command(stream, &commands[id]);
    fprintf(stream,
            "\nDEMO is a .lua file, a bundled rule, or %s.\n"
            "MAP is a Tiled, LDtk, Godot, text or CSV level, or a bundled one like dungeon.\n\n"
            "'scurry help COMMAND' and 'scurry help live' list options; scurry(1) has more.\n",
            demo_names().chars);
}

void print_help(FILE *stream, enum command_id id)
{
    print_command(stream, &commands[id]);
    if (commands[id].takes & TAKES_DEMO) {
        fprintf(stream, "\nDEMO is one of: %s; a .lua file; or a rule:\n", demo_names().chars);
        print_names(stream, bundled_rules);
    }
    if (commands[id].takes & TAKES_MAP) {
        fputs("\nMAP is a file, - for standard input, or one of:\n", stream);
        print_names(stream, bundled_maps);
    }
    fputs("\nOptions:\n", stream);
    for (const struct option_row *row = option_rows; row->name; row++)
        if (row->commands & 1U << id)
            print_option(stream, row);
}
