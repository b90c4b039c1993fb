#include "view/way_overlay.h"

#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

/* The first four are in the order of the directions. */
enum { LEAVES = FIRST_LINE_SWATCH, PASSES_AGAIN = LEAVES + NO_DIRECTION, WAITS, ENEMY, END };

enum { WAY_GROUND = 24 };

static const struct spot swatches[MOST_SWATCHES] = {
    [LEAVES + EAST] = {'>', {INK_BRIGHT, WAY_GROUND, .emphasis = BOLD}},
    [LEAVES + SOUTH] = {'v', {INK_BRIGHT, WAY_GROUND, .emphasis = BOLD}},
    [LEAVES + WEST] = {'<', {INK_BRIGHT, WAY_GROUND, .emphasis = BOLD}},
    [LEAVES + NORTH] = {'^', {INK_BRIGHT, WAY_GROUND, .emphasis = BOLD}},
    [PASSES_AGAIN] = {'*', {INK_BRIGHT, 31, .emphasis = BOLD}},
    [WAITS] = {'o', {INK_BLACK, INK_ACCENT, .emphasis = STANDOUT}},
    [ENEMY] = {'&', {INK_BRIGHT, 124, .emphasis = BOLD}},
    [END] = {'X', {INK_BLACK, 77, .emphasis = STANDOUT}},
};

int way_wait(const struct way *way, int move, int first_tick, int beat)
{
    const int free_from = move > 0 ? way->moves[move - 1].tick + beat : first_tick;
    return (way->moves[move].tick - free_from) / beat;
}

enum direction step_direction(struct cell from, struct cell to)
{
    enum direction direction = EAST;
    while (direction < NO_DIRECTION && !cell_equal(cell_step(from, direction), to))
        direction++;
    return direction;
}

static void write_legend(struct pen *pen, const struct overlay *overlay)
{
    static const char *const meanings[MOST_SWATCHES] = {
        [LEAVES + NORTH] = " the way  ",
        [PASSES_AGAIN] = " more than once  ",
        [WAITS] = " wait  ",
        [ENEMY] = " enemy at first  ",
        [END] = " the end",
    };
    pen_write_styled(pen, (struct style){INK_BLACK, INK_BRIGHT, .emphasis = STANDOUT}, "@");
    pen_write(pen, INK_TEXT, " you  ");
    for (int class = LEAVES; class <= END; class ++) {
        if (!(overlay->listed >> class & 1))
            continue;
        pen_write_styled(pen, swatches[class].style, "%c", (char)swatches[class].glyph);
        pen_write(pen, INK_TEXT, "%s", meanings[class] ? meanings[class] : "");
    }
}

static void mark(struct overlay *overlay, const struct map *map, struct cell cell, int class)
{
    if (!map_open(map, cell))
        return;
    overlay->classes[map_index(map, cell)] = (uint8_t) class;
    overlay->listed |= 1U << class;
}

void overlay_way(struct overlay *overlay, const struct world *world, const struct quest *quest,
                 const struct way *way)
{
    const struct map *map = &world->map;
    uint8_t *classes = reallocate(overlay->classes, map_area(map), 1);
    memset(classes, 0, map_area(map));
    *overlay =
        (struct overlay){classes, swatches, hash_add(overlay->key, 1), .legend = write_legend};

    for (const struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++)
        for (int i = 0; herd->kind->body != BODY_DRIFTS && i < herd->count; i++)
            mark(overlay, map, herd_cell(herd, i), ENEMY);
    struct cell cell = world->target;
    for (int i = 0; i < way->move_count; cell = way->moves[i++].cell) {
        const int was = classes[map_index(map, cell)];
        if (was == ENEMY || was == WAITS || cell_equal(cell, world->target))
            continue;
        mark(overlay, map, cell,
             way_wait(way, i, world->tick, quest->beat) > 0 ? WAITS
             : was                                          ? PASSES_AGAIN
                   : LEAVES + (int)step_direction(cell, way->moves[i].cell));
    }
    if (way->move_count > 1)
        overlay->listed |= (1U << PASSES_AGAIN) - (1U << LEAVES); /* all the arrows */
    if (!quest->hide || way->move_count > 0)
        mark(overlay, map, quest->hide ? cell : quest->goal, END);
}
