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

struct text survey_conditions(const struct survey *survey)
{
    struct text text = {0};
    if (survey->map->start_count > 0)
        text_add(&text, ", marked starts only");
    if (survey->insight > 0)
        text_add(&text, ", insight %d", survey->insight);
    if (survey->within < INT_MAX)
        text_add(&text, ", within %d", survey->within);
    return text;
}

enum exit_code check_stuck_share(const struct request *request, int64_t stuck, int64_t connected)
{
    if (100 * (double)stuck <= request->fail_over * (double)connected)
        return EXIT_OK;
    fflush(stdout);
    report("%s of %s connected pairs (%.4g%%) end stuck, which is over %g%%",
           text_count(stuck).chars, text_count(connected).chars, percentage(stuck, connected),
           request->fail_over);
    return EXIT_CHECK_FAILED;
}

bool open_survey(const struct request *request, struct scene *scene, struct survey *survey,
                 struct text *error)
{
    if (!open_run(request, demo_find("chase"), scene, error))
        return false;
    *survey = (struct survey){&scene->map, chase_insight(scene->demo, &scene->settings),
                              .within = request->within};
    return true;
}
