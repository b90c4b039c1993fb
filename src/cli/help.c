/* --help, from the tables of commands and options. */
#include "cli/request.h"

#include "base/printable.h"
#include "behaviours/demos.h"
#include "level/bundled.h"

void print_help(FILE *stream, enum command_id only)
{
    if (only == LIVE)
        fputs("scurry: a terminal workbench for cheap game AI\n\n", stream);
    for (enum command_id id = 0; id < COMMANDS; id++)
        if (only == LIVE || only == id)
            fprintf(stream, "  scurry %-24s %s\n", command_form(&commands[id]).chars,
                    commands[id].help);
    fprintf(stream, "\nDEMO is one of: %s.\nMAP is a file, - for standard input, or one of:\n",
            demo_names().chars);
    const struct text maps = bundled_names();
    for (const char *rest = maps.chars; *rest;)
        fprintf(stream, "  %s\n", text_wrap(&rest, 76).chars);

    fputs("\nOptions:\n", stream);
    for (const struct option_row *row = option_rows; row->name; row++) {
        struct text form = row->letter ? text_of("-%c, ", row->letter) : (struct text){0};
        text_add(&form, "--%s %s", row->name, row->value ? row->value : "");
        if (only == LIVE || row->commands & 1U << only)
            fprintf(stream, "  %-22s %s\n", form.chars, row->help);
    }
    fputs("\nLive, press ? for the keys. The manual is scurry(1).\n", stream);
}
