#include "cli/pictures.h"

#include "base/file.h"
#include "base/numbers.h"
#include "base/printable.h"
#include "view/figure_svg.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool may_write(const struct request *request, const char *option, const char *path,
                      const char *ending, struct text *error)
{
    if (!path)
        return true;
    if (strcmp(path, "-") == 0)
        return FAIL(error, "--%s writes a file, not standard output; give a name such as out%s",
                    option, ending);
    /* With its value forgotten, the option takes the name of a level or a rule. */
    if (run_options_name_file(&request->given, path) ||
        (file_has_content(path) && strcasecmp(file_name(path).ending, ending) != 0))
        return FAIL(error, "--%s would write over %.400s; give another name, ending in %s", option,
                    path, ending);
    if (file_same_place(path, request->live.save))
        return FAIL(error, "--%s and --save both name %.400s; give each its own file", option,
                    path);
    return file_can_save(path, error);
}

bool pictures_allowed(const struct request *request, struct text *error)
{
    if (file_same_place(request->svg, request->live.record))
        return FAIL(error, "--svg and --record both name %.400s; give each its own file",
                    request->svg);
    return may_write(request, "svg", request->svg, ".svg", error) &&
           may_write(request, "record", request->live.record, ".cast", error);
}

bool pictures_save_figure(const struct request *request, const struct figure *figure,
                          const char *subject, const char *summary)
{
    struct draft draft;
    struct text error;
    if (!request->svg)
        return true;
    if (!draft_open(&draft, request->svg, &error))
        return report_unless(false, &error);
    const struct text title = text_of("%s in %s", subject, map_short_name(figure->map));
    char *command = request_command_line(request);
    figure_svg(draft.stream, figure, &(struct svg_words){title.chars, summary, command});
    free(command);
    return report_unless(draft_commit(&draft, &error), &error);
}
