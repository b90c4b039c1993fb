/* scurry hideouts MAP */
#include "cli/analyse.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "cli/figure.h"
#include "cli/progress.h"

static void print_hideout_rows(const struct hideouts *hideouts, const struct map *map)
{
    puts("x,y,caught_from,connected");
    for (int i = 0; i < map_area(map) && !ferror(stdout); i++)
        if (!map->wall[i])
            printf("%d,%d,%d,%d\n", map_cell(map, i).x, map_cell(map, i).y, hideouts->caught[i],
                   hideouts->connected[i]);
}

static void print_hideouts(const struct request *request, const struct hideouts *hideouts)
{
    struct overlay overlay = {0};
    struct figure figure;
    overlay_hideouts(&overlay, hideouts);
    figure_draw(&figure, request, hideouts->survey.map, &overlay, NULL);
    overlay_hideouts_legend(&figure.legend, hideouts);
    figure_print(&figure, request);
    overlay_free(&overlay);
    const int64_t pairs = hideouts->connected_pairs, caught = hideouts->caught_pairs;
    printf("Of %s%s, %s; %.1f%% get stuck.\n",
           counted(pairs, "connected pair", "connected pairs").chars,
           survey_conditions(&hideouts->survey).chars, counted(caught, "arrives", "arrive").chars,
           percentage(pairs - caught, pairs));
    print_ranked("Caught from only:", hideouts->best, hideouts->best_count);
}

enum exit_code command_hideouts(const struct request *request)
{
    const double slice = 0.25;
    struct scene scene;
    struct survey survey;
    struct text error;
    if (!open_survey(request, &scene, &survey, &error))
        return refuse(&error);
    struct progress progress = progress_begin("hideouts");
    struct hideouts *hideouts = hideouts_begin(&survey);
    while (!hideouts_work(hideouts, clock_now() + slice))
        progress_update(&progress, hideouts_progress(hideouts));
    progress_clear(&progress);
    if (request->csv)
        print_hideout_rows(hideouts, &scene.map);
    else
        print_hideouts(request, hideouts);
    const enum exit_code code = check_stuck_share(
        request, hideouts->connected_pairs - hideouts->caught_pairs, hideouts->connected_pairs);
    hideouts_destroy(hideouts);
    scene_free(&scene);
    return code;
}
