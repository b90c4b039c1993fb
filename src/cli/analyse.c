#include "cli/analyse.h"

#include "base/numbers.h"
#include "base/printable.h"
#include "behaviours/chase.h"
#include "behaviours/demos.h"
#include "cli/opening.h"

#include <limits.h>

void print_ranked(const char *heading, const struct ranked_cell *ranked, int count)
{
    int column = count > 0 ? printf("%s", heading) : 0;
    for (int i = 0; i < count; i++) {
        const struct text item = text_of("  %c %d,%d: %s", 'A' + i, ranked[i].cell.x,
                                         ranked[i].cell.y, text_count(ranked[i].count).chars);
        if (column + text_columns(item.chars) >= 80) {
            putchar('\n');
            column = 0;
        }
        column += printf("%s", item.chars);
    }
    if (count > 0)
        putchar('\n');
}

struct text counted(int64_t count, const char *one, const char *many)
{
    return text_of("%s %s", text_count(count).chars, count == 1 ? one : many);
}

struct text survey_conditions(const struct survey *survey)
{
    struct text text = {0};
    if (survey_is_marked(survey))
        text_add(&text, ", marked starts only");
    if (survey->insight > 0)
        text_add(&text, ", insight %d", survey->insight);
    if (survey->within < INT_MAX)
        text_add(&text, ", within %d", survey->within);
    return text;
}

enum exit_code check_stuck_share(const struct request *request, int64_t stuck, int64_t connected)
{
    fflush(stdout);
    if (connected == 0 && request->fail_over < 100)
        report("no start has a route to a target, so --fail-over has nothing to judge");
    if (100 * (double)stuck <= request->fail_over * (double)connected)
        return EXIT_OK;
    report("%s of %s (%.4g%%) end%s stuck, which is over %g%%", text_count(stuck).chars,
           counted(connected, "connected pair", "connected pairs").chars,
           percentage(stuck, connected), stuck == 1 ? "s" : "", request->fail_over);
    return EXIT_CHECK_FAILED;
}

bool open_survey(const struct request *request, struct scene *scene, struct survey *survey,
                 struct text *error)
{
    if (!open_run(request, demo_find("chase"), scene, error))
        return false;
    *survey = (struct survey){&scene->map, chase_insight(scene->demo, &scene->settings),
                              .within = request->within, .every_cell = request->all_starts};
    return true;
}
