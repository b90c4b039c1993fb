/* Completion for bash and zsh, from the tables of commands, options, demos and parameters. */
#include "cli/request.h"

#include "behaviours/demos.h"
#include "cli/options.h"
#include "level/bundled.h"
#include "rule/rule.h"

#include <ctype.h>
#include <string.h>

enum offer { OFFER_NOTHING, OFFER_FILES, OFFER_RULES, OFFER_PARAMS, OFFER_PRESETS, OFFER_CHOICES };

static void list_commands(FILE *stream)
{
    for (int id = 0; id < COMMANDS; id++)
        if (commands[id].name)
            fprintf(stream, " %s", commands[id].name);
}

static void list_bundled(FILE *stream, const struct bundled_file *files)
{
    for (; files->name; files++)
        fprintf(stream, " %s", files->name);
}

static void list_operands(FILE *stream)
{
    for (int i = 0; i < demo_count(); i++)
        fprintf(stream, " %s", demo_name(demo_at(i)));
    list_bundled(stream, bundled_rules);
    list_bundled(stream, bundled_maps);
}

static void list_params(FILE *stream)
{
    const struct demo *demo;
    for (int d = 0; (demo = demo_at(d)); d++)
        for (int i = d > 0; !demo_is_mix(demo) && demo_param(demo, i); i++)
            fprintf(stream, " %s", demo_param(demo, i)->name);
}

static void list_presets(FILE *stream)
{
    const struct demo *demo;
    for (int d = 0; (demo = demo_at(d)); d++)
        for (int i = 0; !demo_is_mix(demo) && demo_preset(demo, i); i++)
            fprintf(stream, " %s", demo_preset(demo, i));
}

/* What to complete an option's value from, going by what --help calls the value. */
static enum offer offer_for(const struct option_row *row)
{
    if (strcmp(row->name, "rule") == 0 || strcmp(row->name, "versus") == 0)
        return OFFER_RULES;
    if (strncmp(row->value, "FILE", 4) == 0)
        return OFFER_FILES;
    if (strncmp(row->value, "NAME=", 5) == 0)
        return OFFER_PARAMS;
    const bool has_choices = strchr(row->value, '|') && !isupper((unsigned char)*row->value);
    return strcmp(row->name, "preset") == 0 ? OFFER_PRESETS
           : has_choices                    ? OFFER_CHOICES
                                            : OFFER_NOTHING;
}

static void list_values(FILE *stream, const struct option_row *row)
{
    const enum offer offer = offer_for(row);
    if (offer == OFFER_RULES)
        list_bundled(stream, bundled_rules);
    if (strcmp(row->name, "vary") == 0)
        fputs(" preset map", stream);
    const bool any_change = strcmp(row->name, "versus") == 0;
    if (offer == OFFER_PARAMS || any_change)
        list_params(stream);
    if (offer == OFFER_PRESETS || any_change)
        list_presets(stream);
    for (const char *at = row->value; offer == OFFER_CHOICES && *at; at++)
        fputc(*at == '|' ? ' ' : *at, stream);
}

#define BASH_FILES                                                                                 \
    "compopt -o filenames 2>/dev/null; mapfile -t COMPREPLY < <(compgen -f -- \"$word\")"

static void print_bash(FILE *stream)
{
    /* Bash makes a word of each =, so --preset=NAME arrives as three. */
    fputs("_scurry() {\n    local word=$2 option=$3 words= suffix=\n"
          "    if [ \"${COMP_WORDS[COMP_CWORD]}\" = = ]; then\n"
          "        word= option=${COMP_WORDS[COMP_CWORD-1]}=\n"
          "    elif [ \"$option\" = = ]; then\n"
          "        option=${COMP_WORDS[COMP_CWORD-2]}=\n"
          "    fi\n    case $option in\n",
          stream);
    for (const struct option_row *row = option_rows; row->name; row++) {
        if (!row->value)
            continue;
        fprintf(stream, "    --%s|--%s=%s%.1s) words='", row->name, row->name,
                row->letter ? "|-" : "", &row->letter);
        list_values(stream, row);
        fprintf(stream, "'%s ;;\n",
                offer_for(row) == OFFER_PARAMS  ? " suffix==; compopt -o nospace 2>/dev/null"
                : offer_for(row) == OFFER_FILES ? "; compopt -o default 2>/dev/null"
                : offer_for(row) == OFFER_RULES ? "; " BASH_FILES
                                                : "");
    }
    fputs("    *=) ;;\n    *) case $word in\n        -*) words='", stream);
    for (const struct option_row *row = option_rows; row->name; row++)
        fprintf(stream, " --%s", row->name);
    fputs("' ;;\n        *) " BASH_FILES "\n"
          "            [ \"$COMP_CWORD\" != 1 ] || words='",
          stream);
    list_commands(stream);
    fputs("'\n            words+='", stream);
    list_operands(stream);
    fputs("' ;;\n        esac ;;\n    esac\n"
          "    COMPREPLY+=($(compgen -S \"$suffix\" -W \"$words\" -- \"$word\"))\n}\ncomplete -F "
          "_scurry scurry\n",
          stream);
}

static void print_zsh(FILE *stream)
{
    fputs("#compdef scurry\nlocal -a verbs names\nverbs=(", stream);
    list_commands(stream);
    fputs(" )\nnames=(", stream);
    list_operands(stream);
    fputs(" )\n_arguments \\\n", stream);
    for (const struct option_row *row = option_rows; row->name; row++) {
        const enum offer offer = row->value ? offer_for(row) : OFFER_NOTHING;
        fprintf(stream, "    \"*--%s%s[%s]", row->name, row->value ? "=" : "", row->help);
        if (row->value)
            fprintf(stream, ":%s:%s", row->value,
                    offer == OFFER_FILES     ? "_files"
                    : offer == OFFER_RULES   ? "{_files; compadd"
                    : offer == OFFER_NOTHING ? " "
                    : offer == OFFER_PARAMS  ? "compadd -S = "
                                             : "compadd ");
        if (row->value)
            list_values(stream, row);
        fputs(offer == OFFER_RULES ? "}\" \\\n" : "\" \\\n", stream);
    }
    fputs("    '1: :{compadd -a verbs names; _files}' \\\n    '*: :{compadd -a names; _files}'\n",
          stream);
}

bool print_completion(FILE *stream, const char *shell)
{
    if (strcmp(shell, "bash") == 0)
        print_bash(stream);
    else if (strcmp(shell, "zsh") == 0)
        print_zsh(stream);
    else
        return false;
    return true;
}
