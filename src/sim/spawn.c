#include "sim/spawn.h"

#include "base/memory.h"
#include "base/task.h"
#include "sim/game.h"

#include <stdlib.h>

enum { DRAW_CELL = -1, DRAW_ACROSS = -2, DRAW_DOWN = -3 };

int spawn_at(struct herd *herd, float x, float y)
{
    const int agent = herd_append(herd);
    herd->id[agent] = herd->population->next_id++;
    herd->x[agent] = x;
    herd->y[agent] = y;
    herd->population->behaviour->spawn(herd, agent);
    return agent;
}

static struct small_cell random_cell(const struct herd *herd, uint32_t id)
{
    const struct habitat *habitat = herd->population->world->habitat;
    return habitat->cells[dice_below(herd_dice(herd, DRAW_CELL), id, habitat->count)];
}

/* Scenery lies anywhere in its cell; the rest start at the centre. */
static void add_in_cell(struct herd *herd, struct cell cell)
{
    const float inside = 0.999F; /* so that rounding cannot carry it into the next cell */
    const uint32_t id = herd->population->next_id;
    const bool anywhere = herd->kind->body == BODY_DRIFTS;
    spawn_at(
        herd,
        (float)cell.x + (anywhere ? dice_unit(herd_dice(herd, DRAW_ACROSS), id) * inside : 0.5F),
        (float)cell.y + (anywhere ? dice_unit(herd_dice(herd, DRAW_DOWN), id) * inside : 0.5F));
}

void spawn_anywhere(struct herd *herd)
{
    const struct cell cell = cell_widen(random_cell(herd, herd->population->next_id));
    if (map_open(&herd->population->world->map, cell))
        add_in_cell(herd, cell);
    else
        herd->population->next_id++; /* or the next try in this tick would roll the same cell */
}

static bool called_off(const struct world *world)
{
    return world_has_failed(world) || task_abandoned();
}

/* One stable pass of a radix sort, by column or by row. */
static void sort_cells(struct small_cell *to, const struct small_cell *from, int count, bool by_row,
                       int size)
{
    int *start = allocate(size + 1, sizeof *start);
    for (int i = 0; i < count; i++)
        start[(by_row ? from[i].y : from[i].x) + 1]++;
    for (int line = 0; line < size; line++)
        start[line + 1] += start[line];
    for (int i = 0; i < count; i++)
        to[start[by_row ? from[i].y : from[i].x]++] = from[i];
    free(start);
}

/* Ids go in reading order, so that a step reads the map in order and not all over memory. */
static void fill_at_random(struct herd *herd, int count)
{
    const struct map *map = &herd->population->world->map;
    struct small_cell *cells = allocate(2 * (size_t)count, sizeof *cells);
    for (int i = 0; i < count; i++)
        cells[i] = random_cell(herd, herd->population->next_id + i);
    sort_cells(cells + count, cells, count, false, map->width);
    sort_cells(cells, cells + count, count, true, map->height);
    for (int i = 0; i < count && !called_off(herd->population->world); i++)
        add_in_cell(herd, cell_widen(cells[i]));
    free(cells);
}

static void spawn_starters(struct herd *herd)
{
    const struct map *map = &herd->population->world->map;
    const int count = (int)herd->population->param[herd->kind->census.param];
    herd_reserve(herd, count);
    if (map->start_count == 0 || herd->kind->body == BODY_DRIFTS)
        fill_at_random(herd, count);
    else
        for (int i = 0; i < count && !called_off(herd->population->world); i++)
            add_in_cell(herd, map->starts[i % map->start_count]);
}

struct world *world_create(const struct resolved_setup *setup, struct text *error)
{
    struct world *world = world_create_empty(setup);
    const struct game *game = demo_game(setup->demo);
    if (game && !called_off(world))
        game->populate(world);
    for (int h = 0; !game && h < world->herd_count; h++)
        spawn_starters(&world->herds[h]);
    if (!called_off(world))
        return world;
    *error = world->failure.cause;
    world_destroy(world);
    return NULL;
}
