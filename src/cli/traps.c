/* scurry traps MAP */
#include "cli/analyse.h"

#include "base/printable.h"
#include "cli/figure.h"

static void print_trap_rows(const struct traps *traps, const struct map *map)
{
    static const char *const words[OUTCOMES] = {
        [ARRIVES] = "arrives", [STUCK] = "stuck", [CUT_OFF] = "cut-off"};
    puts("x,y,outcome,end_x,end_y,steps,shortest");
    for (int i = 0; i < map_area(map) && !ferror(stdout); i++) {
        if (traps->outcome[i] == NOT_A_START)
            continue;
        const struct cell start = map_cell(map, i), end = map_cell(map, traps->end[i]);
        printf("%d,%d,%s,%d,%d,%d,", start.x, start.y, words[traps->outcome[i]], end.x, end.y,
               traps->steps[i]);
        if (traps->outcome[i] != CUT_OFF)
            printf("%d", flood_length(&traps->routes, map, start));
        putchar('\n');
    }
}

static void print_traps(const struct request *request, const struct traps *traps,
                        const struct survey *survey)
{
    struct overlay overlay = {0};
    struct figure figure;
    overlay_traps(&overlay, traps, survey->map);
    figure_draw(&figure, request, survey->map, &overlay, &traps->target);
    overlay_traps_legend(&figure.legend, traps);
    figure_print(&figure, request);
    overlay_free(&overlay);
    printf("Target %d,%d%s: %s, %s in %s, %s.\n", traps->target.x, traps->target.y,
           survey_conditions(survey).chars,
           counted(traps->count[ARRIVES], "arrives", "arrive").chars,
           counted(traps->count[STUCK], "gets stuck", "get stuck").chars,
           counted(traps->trap_count, "trap", "traps").chars,
           counted(traps->count[CUT_OFF], "is cut off", "are cut off").chars);
    print_ranked("Starts swallowed:", traps->worst, traps->worst_count);
}

enum exit_code command_traps(const struct request *request)
{
    struct scene scene;
    struct survey survey;
    struct traps traps;
    struct text error;
    if (!open_survey(request, &scene, &survey, &error))
        return refuse(&error);
    if (!map_open(&scene.map, scene.map.target))
        report("the target %d,%d is on a wall, where no chaser can reach it", scene.map.target.x,
               scene.map.target.y);
    traps_find(&traps, &survey, scene.map.target);
    if (request->csv)
        print_trap_rows(&traps, &scene.map);
    else
        print_traps(request, &traps, &survey);
    const enum exit_code code =
        check_stuck_share(request, traps.count[STUCK], traps.count[STUCK] + traps.count[ARRIVES]);
    traps_free(&traps);
    scene_free(&scene);
    return code;
}
