#include "view/overlay.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum { TRAP_END = ENDINGS };

/* A cell of a loop, by the ways in which that leaves it. */
enum {
    GOES_EAST = FIRST_LINE_SWATCH,
    GOES_SOUTH,
    GOES_WEST,
    GOES_NORTH,
    GOES_ACROSS,
    GOES_UPRIGHT,
    GOES_RISING,
    GOES_FALLING,
    GOES_ANY_WAY
};

#define LOOP_STYLE                                                                                 \
    {                                                                                              \
        231, 92, .emphasis = BOLD                                                                  \
    }

static const struct spot trap_swatches[MOST_SWATCHES] = {
    [ARRIVES] = {'.', {71, .ground = 233}},  [STUCK] = {'x', {131, .ground = 52}},
    [CUT_OFF] = {'~', {244, .ground = 234}}, [LOOPS] = {'o', {97, .ground = 53}},
    [LATE] = {'-', {179, .ground = 58}},     [TRAP_END] = {'?', {231, 124, .emphasis = BOLD}},
    [RESTS] = {'z', {110, .ground = 17}},    [GOES_EAST] = {'>', LOOP_STYLE},
    [GOES_SOUTH] = {'v', LOOP_STYLE},        [GOES_WEST] = {'<', LOOP_STYLE},
    [GOES_NORTH] = {'^', LOOP_STYLE},        [GOES_ACROSS] = {'=', LOOP_STYLE},
    [GOES_UPRIGHT] = {'|', LOOP_STYLE},      [GOES_RISING] = {'/', LOOP_STYLE},
    [GOES_FALLING] = {'\\', LOOP_STYLE},     [GOES_ANY_WAY] = {'*', LOOP_STYLE},
};

enum { NEVER_CAUGHT = 11, ENEMY_START = FIRST_LINE_SWATCH };

/*
 * By tenths of the starts that catch the player: from dark, which is safe, to light. The glyphs
 * gain weight in the same order, and their ink stays near the ground's colour.
 */
static const struct spot heat_swatches[MOST_SWATCHES] = {
    [1] = {'.', {19, 17, SHADING, {20, 14, 66}}},
    {'.', {55, 53, SHADING, {56, 18, 106}}},
    {'-', {91, 54, SHADING, {90, 24, 124}}},
    {'-', {127, 90, SHADING, {124, 36, 128}}},
    {'=', {162, 125, SHADING, {160, 48, 124}}},
    {'=', {168, 131, SHADING, {196, 62, 114}}},
    {'*', {203, 167, SHADING, {228, 84, 100}}},
    {'*', {173, 209, SHADING, {248, 124, 96}}},
    {'%', {179, 215, SHADING, {253, 168, 116}}},
    {'%', {186, 222, SHADING, {253, 212, 150}}},
    [NEVER_CAUGHT] = {'+', {78, .ground = 22}},
    [ENEMY_START] = {'&', {231, 160, .emphasis = BOLD}},
};

static void renew(struct overlay *overlay, const struct trace_options *options,
                  const struct spot *swatches, const struct ranked_cell *ranked, int count)
{
    overlay->classes = reallocate(overlay->classes, map_area(options->map), 1);
    snprintf(overlay->kind, sizeof overlay->kind, "%s", options->kind->name);
    overlay->swatches = swatches;
    overlay->legend = NULL;
    overlay->key = hash_add(overlay->key, 1);
    overlay->pin_count = count;
    for (int i = 0; i < overlay->pin_count; i++)
        overlay->pins[i] = ranked[i].cell;
}

static uint8_t loop_class(unsigned ways)
{
    const struct {
        uint8_t class;
        unsigned ways;
    } shapes[] = {
        {GOES_EAST, way_bit(1, 0)},
        {GOES_SOUTH, way_bit(0, 1)},
        {GOES_WEST, way_bit(-1, 0)},
        {GOES_NORTH, way_bit(0, -1)},
        {GOES_ACROSS, way_bit(1, 0) | way_bit(-1, 0)},
        {GOES_UPRIGHT, way_bit(0, 1) | way_bit(0, -1)},
        {GOES_RISING, way_bit(1, -1) | way_bit(-1, 1)},
        {GOES_FALLING, way_bit(1, 1) | way_bit(-1, -1)},
    };
    for (int i = 0; i < COUNT_OF(shapes); i++)
        if ((ways & ~shapes[i].ways) == 0)
            return shapes[i].class;
    return GOES_ANY_WAY;
}

void overlay_traps(struct overlay *overlay, const struct traps *traps)
{
    const struct map *map = traps->scan.options.map;
    renew(overlay, &traps->scan.options, trap_swatches, traps->worst, traps->worst_count);
    overlay->percent = percentage(traps->count[STUCK], traps_connected(traps));
    overlay->rarer = traps->count[LOOPS] > 0   ? LOOPS
                     : traps->count[LATE] > 0  ? LATE
                     : traps->count[RESTS] > 0 ? RESTS
                                               : NOT_A_START;
    overlay->rarer_percent = percentage(traps->count[overlay->rarer], traps_connected(traps));
    for (int i = 0; i < map_area(map); i++)
        overlay->classes[i] = traps->swallowed[i] > 0 ? TRAP_END : traps->tracks.ending[i];
    for (int i = 0; overlay->rarer == LOOPS && i < map_area(map); i++)
        if (traps->tracks.loop_ways[i] && traps->swallowed[i] == 0 &&
            flood_length(&traps->routes, map, map_cell(map, i)) != NO_ROUTE)
            overlay->classes[i] = loop_class(traps->tracks.loop_ways[i]);
}

void overlay_hideouts(struct overlay *overlay, const struct hideouts *hideouts)
{
    const struct map *map = hideouts->scan.options.map;
    renew(overlay, &hideouts->scan.options, heat_swatches, hideouts->best, hideouts->best_count);
    overlay->percent = percentage(hideouts->caught_pairs, hideouts->connected_pairs);
    overlay->shows_starts = trace_starts_are_marked(&hideouts->scan.options);
    for (int i = 0; i < map_area(map); i++) {
        const int caught = hideouts->arrivals.caught[i],
                  connected = hideouts->arrivals.connected[i];
        overlay->classes[i] =
            (uint8_t)(overlay->shows_starts && hideouts->scan.starts[i] ? ENEMY_START
                      : connected == 0                                  ? 0
                      : caught == 0                                     ? NEVER_CAUGHT
                                    : 1 + min_int(10 * caught / connected, 9));
    }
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

static const struct spot pin = {'A', {INK_BLACK, INK_ACCENT, .emphasis = STANDOUT}};

/* The kind's name and a space, or nothing if that needs more room than a legend has to spare. */
static struct text kind_within(const struct overlay *overlay, size_t columns)
{
    return strlen(overlay->kind) <= columns ? text_of("%s ", overlay->kind) : (struct text){0};
}

static void write_traps_legend(struct pen *pen, const struct overlay *overlay)
{
    enum { NAME_COLUMNS = 10, LONG_NAME_COLUMNS = 28 };
    const bool terse = overlay->rarer || strlen(overlay->kind) > NAME_COLUMNS;
    const struct text kind =
        kind_within(overlay, overlay->rarer ? NAME_COLUMNS : LONG_NAME_COLUMNS);
    write_swatch(pen, trap_swatches[ARRIVES], text_of(" %sarrives  ", kind.chars).chars);
    write_swatch(
        pen, trap_swatches[STUCK],
        text_of(terse ? " stuck %.0f%%  " : " gets stuck (%.0f%%)  ", overlay->percent).chars);
    write_swatch(pen, trap_swatches[TRAP_END], terse ? " end  " : " ends here  ");
    if (overlay->rarer)
        write_swatch(
            pen, trap_swatches[overlay->rarer],
            text_of(" %s %.0f%% ", ending_name(overlay->rarer), overlay->rarer_percent).chars);
    for (int way = GOES_EAST; overlay->rarer == LOOPS && way <= GOES_NORTH; way++)
        write_swatch(pen, trap_swatches[way], way == GOES_NORTH ? " " : "");
    if (overlay->rarer)
        pen_write(pen, INK_TEXT, " ");
    write_swatch(pen, trap_swatches[CUT_OFF], " cut off  ");
    write_swatch(pen, pin, terse ? " worst" : " worst trap");
}

static void write_hideouts_legend(struct pen *pen, const struct overlay *overlay)
{
    enum { NAME_COLUMNS = 12, BESIDE_STARTS = 7 };
    const bool chaser = strcmp(overlay->kind, "chaser") == 0; /* any other may have no plural */
    write_swatch(pen, heat_swatches[NEVER_CAUGHT], " 0  ");
    for (int tenth = 0; tenth < 10; tenth++)
        write_swatch(pen, heat_swatches[1 + tenth], "");
    pen_write(
        pen, INK_TEXT, " 100%% of %s catch you (mean %.0f%%)  ",
        chaser
            ? "chasers"
            : text_of(
                  "%sstarts",
                  kind_within(overlay, overlay->shows_starts ? BESIDE_STARTS : NAME_COLUMNS).chars)
                  .chars,
        overlay->percent);
    if (overlay->shows_starts)
        write_swatch(pen, heat_swatches[ENEMY_START], " start  ");
    write_swatch(pen, pin, chaser && !overlay->shows_starts ? " the best hideout" : " safest");
}

void overlay_legend(struct pen *pen, const struct overlay *overlay)
{
    if (overlay->legend)
        overlay->legend(pen, overlay);
    else
        (overlay->swatches == trap_swatches ? write_traps_legend : write_hideouts_legend)(pen,
                                                                                          overlay);
}
