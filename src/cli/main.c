#include "base/cpu.h"
#include "base/parse.h"
#include "base/pool.h"
#include "base/printable.h"
#include "cli/opening.h"
#include "cli/outputs.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static enum exit_code run_command(struct request *request)
{
    struct text error;
    if (!outputs_allowed(request, &error) || !open_rules(request, &error))
        return refuse(&error);
    if (request->note.chars[0] && request->command != LIVE)
        report("%s", request->note.chars);
    return commands[request->command].run(request);
}

static enum exit_code carry_out(struct request *request)
{
    const char *lanes_text = getenv("SCURRY_LANES");
    int lanes = MAX_LANES;
    if (lanes_text && !parse_int(lanes_text, 4, MAX_LANES, &lanes))
        return refuse(&(struct text){"SCURRY_LANES takes 4, 8 or 16"});
    cpu_limit_lanes(lanes);
    pool_set_threads(request->threads);

    if (request->about.help && request->command == LIVE && request->operands.count == 0)
        print_overview(stdout);
    else if (request->about.help)
        print_help(stdout, request->command);
    else if (request->about.version)
        puts("scurry " SCURRY_VERSION);
    else if (!request->about.shell)
        return run_command(request);
    else if (!print_completion(stdout, request->about.shell))
        return refuse(&(struct text){"--completion takes bash or zsh"});
    return EXIT_OK;
}

int main(int argc, char **argv)
{
    /* Only characters follow the locale: numbers have a decimal point everywhere. */
    setlocale(LC_CTYPE, "");
    signal(SIGXFSZ, SIG_IGN); /* a file that grows past its limit is an error like any other */

    struct request request;
    struct text error;
    enum exit_code code =
        request_parse(&request, argc, argv, &error) ? carry_out(&request) : refuse(&error);
    request_free(&request);
    if ((fflush(stdout) != 0 || ferror(stdout)) && code != EXIT_BAD_INPUT) {
        report("cannot write the output: %s; make room, or send it elsewhere", strerror(errno));
        code = EXIT_BAD_INPUT;
    }
    return (int)code;
}
