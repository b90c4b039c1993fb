/* Any lines as arguments, as far as a checked sweep. No file is opened. */
#include "cli/sweep_axes.h"

#include "base/numbers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct lines lines;
    struct text error;
    if (!lines_from_memory(&lines, "fuzz", data, size, &error))
        return 0;
    char name[] = "scurry", *arguments[32] = {name};
    const int count = min_int(lines.count, COUNT_OF(arguments) - 2);
    for (int i = 0; i < count; i++)
        arguments[1 + i] = lines.line[i];

    struct request request;
    if (request_parse(&request, 1 + count, arguments, &error) && !request.about.help &&
        !request.about.version && !request.about.shell) {
        static struct sweep_axes axes;
        request.given.map = NULL;
        axes_make(&axes, &request, &error);
        axes_free(&axes);
    }
    request_free(&request);
    lines_free(&lines);
    return 0;
}
