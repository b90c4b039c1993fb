/* Every command: its name, its operands and its help; and the two short ones, the live view and
 * map. */
#include "cli/request.h"

#include "base/printable.h"
#include "cli/opening.h"

#include <stdlib.h>
#include <string.h>

static bool is_standard_input(const char *file)
{
    return file && strcmp(file, "-") == 0;
}

static enum exit_code command_live(const struct request *request)
{
    struct run_options given = request->given;
    struct scene scene;
    struct text message;
    if (is_standard_input(given.map) || is_standard_input(given.path) ||
        is_standard_input(given.against))
        return refuse(&(struct text){
            "the live view needs standard input for keys; give a file, or use 'scurry run'"});
    struct strings referred = {0};
    struct request watching = *request;
    watching.given.level.referred = given.level.referred = &referred;
    if (!open_operand(&watching, &scene, &message)) {
        strings_free(&referred);
        return refuse(&message);
    }

    given.demo = request_demo(request);
    if (request->note.chars[0])
        text_set(&message, "%s%s%s", request->note.chars, message.chars[0] ? "; " : "",
                 message.chars);
    char *command = request_command_line(request);
    watching.live.command = command;
    watching.live.save = request->output.save;
    watching.live.record = request->output.record;
    const enum exit_code code = live_run(&given, &scene, &watching.live, message.chars);
    free(command);
    strings_free(&referred);
    return code;
}

static enum exit_code list_layers(const struct run_options *given)
{
    struct lines lines;
    struct text error;
    if (!lines_read(&lines, given->map, &error))
        return refuse(&error);
    const bool ok = level_list(stdout, &lines, given->level, &error);
    lines_free(&lines);
    return ok ? EXIT_OK : refuse(&error);
}

static enum exit_code command_map(const struct request *request)
{
    if (request->map.layers)
        return list_layers(&request->given);
    struct scene scene;
    struct text message;
    if (!open_operand(request, &scene, &message))
        return refuse(&message);
    if (message.chars[0])
        report("%s", message.chars);
    level_print(stdout, &scene.setup.map);
    scene_free(&scene);
    return EXIT_OK;
}

const struct command commands[COMMANDS] = {
    [LIVE] = {NULL, "[DEMO] [MAP] | SCENE", "watch a demo live, or replay a scene", command_live,
              TAKES_DEMO | TAKES_MAP | TAKES_SCENE},
    [RUN] = {"run", "DEMO [MAP] | SCENE", "simulate without a terminal; print CSV", command_run,
             TAKES_DEMO | TAKES_MAP | TAKES_SCENE | NEEDS_ONE},
    [SWEEP] = {"sweep", "DEMO [MAP]", "many runs over values and seeds", command_sweep,
               TAKES_DEMO | TAKES_MAP | NEEDS_ONE},
    [TRAPS] = {"traps", "[DEMO] MAP", "from where does a chaser get stuck?", command_traps,
               TAKES_DEMO | TAKES_MAP | NEEDS_ONE | MAP_IF_ALONE},
    [HIDEOUTS] = {"hideouts", "[DEMO] MAP", "where is the player safe from chasers?",
                  command_hideouts, TAKES_DEMO | TAKES_MAP | NEEDS_ONE | MAP_IF_ALONE},
    [OUTWIT] = {"outwit", "DEMO [MAP]", "the fastest way past the enemy, if any", command_outwit,
                TAKES_DEMO | TAKES_MAP | NEEDS_ONE},
    [CHECK] = {"check", "GAME LEVEL...", "can every level be won, and only as meant?",
               command_check, TAKES_DEMO | TAKES_MAP | NEEDS_ONE | TAKES_MORE},
    [MAP] = {"map", "[DEMO] MAP", "print a map as it was understood", command_map,
             TAKES_DEMO | TAKES_MAP | NEEDS_ONE | MAP_IF_ALONE},
    [NEW] = {"new", "MAP", "print a starting game for a level", command_new,
             TAKES_MAP | NEEDS_ONE | MAP_IF_ALONE},
    [PARAMS] = {"params", "[DEMO]", "list parameters and presets", command_params, TAKES_DEMO},
    [RULES] = {"rules", "[NAME]", "list the bundled rules, or print one", command_rules,
               TAKES_MORE},
};

struct text command_form(const struct command *command)
{
    return command->name ? text_of("%s %s", command->name, command->operands)
                         : text_of("%s", command->operands);
}

enum exit_code refuse(const struct text *error)
{
    report("%s", error->chars);
    return EXIT_BAD_INPUT;
}
