#include "cli/outputs.h"

#include "base/file.h"
#include "cli/options.h"

#include <string.h>
#include <strings.h>

/* The file that a row of that sort was given, or NULL. */
static const char *file_of(const struct request *request, const struct option_row *row,
                           enum option_flags sort)
{
    return row->flags & sort ? option_text(request, row) : NULL;
}

bool outputs_spare(const struct request *request, const char *input, const char *what,
                   struct text *error)
{
    for (const struct option_row *row = option_rows; input && row->name; row++) {
        const char *path = file_of(request, row, OUTPUT_FILE);
        if (path && file_is_same(input, path))
            return FAIL(error, "--%s would write over %s %.400s; give another name", row->name,
                        what, path);
    }
    return true;
}

static bool may_write_picture(const struct option_row *row, const char *path, struct text *error)
{
    if (strcmp(path, "-") == 0)
        return FAIL(error, "--%s writes a file, not standard output; give a name such as out%s",
                    row->name, row->suffix);
    /* If its value is forgotten, the option takes the name of the level or the rule after it. */
    if (file_has_content(path) && strcasecmp(file_name(path).ending, row->suffix) != 0)
        return FAIL(error, "--%s would write over %.400s; give another name, ending in %s",
                    row->name, path, row->suffix);
    return file_can_save(path, error);
}

bool outputs_allowed(const struct request *request, struct text *error)
{
    for (const struct option_row *row = option_rows; row->name; row++) {
        const char *path = file_of(request, row, OUTPUT_FILE);
        for (const struct option_row *later = row + 1; later->name; later++)
            if (file_same_place(path, file_of(request, later, OUTPUT_FILE)))
                return FAIL(error, "--%s and --%s both name %.400s; give each its own file",
                            row->name, later->name, path);
        if (path && row->suffix && !may_write_picture(row, path, error))
            return false;
        if (!outputs_spare(request, file_of(request, row, INPUT_FILE),
                           text_of("the --%s file", row->name).chars, error))
            return false;
    }
    return outputs_spare(request, request->given.rule, "the rule", error);
}
