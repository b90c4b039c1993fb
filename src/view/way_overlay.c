#include "view/way_overlay.h"

#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

/* The first four are in the order of the directions. */
enum {
    LEAVES = FIRST_LINE_SWATCH,
    PASSES_AGAIN = LEAVES + NO_DIRECTION,
    WAITS,
    TIGHTEST,
    ENEMY,
    END
};

enum { WAY_GROUND = 24 };

static const struct spot swatches[MOST_SWATCHES] = {
    [LEAVES + EAST] = {'>', {INK_BRIGHT, WAY_GROUND, .emphasis = BOLD}},
    [LEAVES + SOUTH] = {'v', {INK_BRIGHT, WAY_GROUND, .emphasis = BOLD}},
    [LEAVES + WEST] = {'<', {INK_BRIGHT, WAY_GROUND, .emphasis = BOLD}},
    [LEAVES + NORTH] = {'^', {INK_BRIGHT, WAY_GROUND, .emphasis = BOLD}},
    [PASSES_AGAIN] = {'*', {INK_BRIGHT, 31, .emphasis = BOLD}},
    [WAITS] = {'o', {INK_BLACK, INK_ACCENT, .emphasis = STANDOUT}},
    [TIGHTEST] = {'!', {INK_BLACK, 208, .emphasis = STANDOUT}},
    [ENEMY] = {'&', {INK_BRIGHT, 124, .emphasis = BOLD}},
    [END] = {'X', {INK_BLACK, 77, .emphasis = STANDOUT}},
};

static void write_legend(struct pen *pen, const struct overlay *overlay)
{
    static const char *const meanings[MOST_SWATCHES] = {
        [LEAVES + NORTH] = " way  ", [PASSES_AGAIN] = " again  ",  [WAITS] = " wait  ",
        [TIGHTEST] = " tightest  ",  [ENEMY] = " enemy's start  ", [END] = " end",
    };
    pen_write_styled(pen, (struct style){INK_BLACK, INK_BRIGHT, .emphasis = STANDOUT}, "@");
    pen_write(pen, INK_TEXT, " you  ");
    for (int swatch = LEAVES; swatch <= END; swatch++) {
        if (!(overlay->listed >> swatch & 1))
            continue;
        pen_write_styled(pen, swatches[swatch].style, "%c", (char)swatches[swatch].glyph);
        pen_write(pen, INK_TEXT, "%s", meanings[swatch] ? meanings[swatch] : "");
    }
}

static void mark(struct overlay *overlay, const struct map *map, struct cell cell, int swatch)
{
    if (!map_open(map, cell))
        return;
    overlay->classes[map_index(map, cell)] = (uint8_t)swatch;
    overlay->listed |= 1U << swatch;
}

/* A diagonal is shown by its way across, and an action as a wait. A tunnel may lead anywhere. */
static int swatch_for(const struct timed_move *move)
{
    const struct cell step = move_step(move->move);
    if (step.x != 0)
        return LEAVES + (step.x > 0 ? EAST : WEST);
    return step.y == 0 ? WAITS : LEAVES + (step.y > 0 ? SOUTH : NORTH);
}

void overlay_way(struct overlay *overlay, const struct world *world,
                 const struct outwit_result *result, bool hiding)
{
    const struct map *map = &world->map;
    uint8_t *classes = reallocate(overlay->classes, map_area(map), 1);
    memset(classes, 0, map_area(map));
    *overlay =
        (struct overlay){classes, swatches, hash_add(overlay->key, 1), .legend = write_legend};

    for (const struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++)
        for (int i = 0; herd->kind->body != BODY_DRIFTS && !herd->kind->is_thing && i < herd->count;
             i++)
            mark(overlay, map, herd_cell(herd, i), ENEMY);
    const struct solution *way = &result->solution;
    for (int i = 0; i < way->count; i++) {
        const struct timed_move *move = &way->moves[i];
        const int was = classes[map_index(map, move->from)];
        if (was == ENEMY || was == WAITS || cell_equal(move->from, world->target))
            continue;
        mark(overlay, map, move->from,
             solution_wait(way, i, world->tick, world->beat) > 0 ? WAITS
             : was                                               ? PASSES_AGAIN
                                                                 : swatch_for(move));
    }
    if (way->count > 1)
        overlay->listed |= (1U << PASSES_AGAIN) - (1U << LEAVES); /* all the arrows */
    if (outwit_has_tightest_step(result)) {
        const struct timed_move *step = &way->moves[result->spare.move];
        /* The player's own mark would hide it. */
        mark(overlay, map, cell_equal(step->from, world->target) ? step->to : step->from, TIGHTEST);
    }
    for (int i = 0; !hiding && way->count == 0 && i < map->goal_count; i++)
        mark(overlay, map, map->goals[i], END);
    if (way->count > 0)
        mark(overlay, map, way->moves[way->count - 1].to, END);
}
