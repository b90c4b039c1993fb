#include "view/overlay.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <stdlib.h>

enum { TRAP_END = OUTCOMES };

static const struct spot trap_swatches[MOST_SWATCHES] = {
    [ARRIVES] = {'.', {71, 233, 0}},
    [STUCK] = {'x', {131, 52, 0}},
    [CUT_OFF] = {'~', {244, 234, 0}},
    [TRAP_END] = {'?', {231, 124, BOLD}},
};

/* By tenths of the starts that catch the player: from dark, which is safe, to light. */
static const struct spot heat_swatches[MOST_SWATCHES] = {
    [1] = {'0', {62, 17, 0}}, {'1', {98, 54, 0}},   {'2', {134, 90, 0}}, {'3', {169, 125, 0}},
    {'4', {174, 131, 0}},     {'5', {217, 167, 0}}, {'6', {94, 173, 0}}, {'7', {130, 215, 0}},
    {'8', {136, 222, 0}},     {'9', {137, 229, 0}},
};

static void renew(struct overlay *overlay, const struct map *map, const struct spot *swatches,
                  const struct ranked_cell *ranked, int count)
{
    overlay->classes = reallocate(overlay->classes, map_area(map), 1);
    overlay->swatches = swatches;
    overlay->key = hash_add(overlay->key, 1);
    overlay->pin_count = count;
    for (int i = 0; i < overlay->pin_count; i++)
        overlay->pins[i] = ranked[i].cell;
}

void overlay_traps(struct overlay *overlay, const struct traps *traps, const struct map *map)
{
    renew(overlay, map, trap_swatches, traps->worst, traps->worst_count);
    overlay->percent = percentage(traps->count[STUCK], traps->count[STUCK] + traps->count[ARRIVES]);
    for (int i = 0; i < map_area(map); i++)
        overlay->classes[i] = traps->swallowed[i] > 0 ? TRAP_END : traps->outcome[i];
}

void overlay_hideouts(struct overlay *overlay, const struct hideouts *hideouts)
{
    const struct map *map = hideouts->survey.map;
    renew(overlay, map, heat_swatches, hideouts->best, hideouts->best_count);
    overlay->percent = percentage(hideouts->caught_pairs, hideouts->connected_pairs);
    for (int i = 0; i < map_area(map); i++)
        overlay->classes[i] =
            (uint8_t)(hideouts->connected[i] > 0
                          ? 1 + min_int(10 * hideouts->caught[i] / hideouts->connected[i], 9)
                          : 0);
}

void overlay_free(struct overlay *overlay)
{
    free(overlay->classes);
    overlay->classes = NULL;
}

static void write_swatch(struct pen *pen, struct spot swatch, const char *meaning)
{
    pen_write_styled(pen, swatch.style, "%c", (char)swatch.glyph);
    pen_write(pen, INK_TEXT, "%s", meaning);
}

static const struct spot pin = {'A', {INK_BLACK, INK_ACCENT, STANDOUT}};

static void write_traps_legend(struct pen *pen, double stuck)
{
    write_swatch(pen, trap_swatches[ARRIVES], " chaser arrives  ");
    write_swatch(pen, trap_swatches[STUCK], text_of(" gets stuck (%.0f%%)  ", stuck).chars);
    write_swatch(pen, trap_swatches[TRAP_END], " ends here  ");
    write_swatch(pen, trap_swatches[CUT_OFF], " cut off  ");
    write_swatch(pen, pin, " worst trap");
}

static void write_hideouts_legend(struct pen *pen, double caught)
{
    for (int tenth = 0; tenth < 10; tenth++)
        write_swatch(pen, heat_swatches[1 + tenth], "");
    pen_write(pen, INK_TEXT, " tenths of chasers that catch you (mean %.0f%%)  ", caught);
    write_swatch(pen, pin, " the best hideout");
}

void overlay_legend(struct pen *pen, const struct overlay *overlay)
{
    (overlay->swatches == trap_swatches ? write_traps_legend
                                        : write_hideouts_legend)(pen, overlay->percent);
}
