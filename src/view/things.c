#include "view/things.h"

#include "base/numbers.h"
#include "sim/placement.h"
#include "view/heads.h"

/* A path may leave the map by any distance. */
static struct position near_map(const struct map *map, struct position point)
{
    return (struct position){fmin(fmax(point.x, -1), map->width + 1),
                             fmin(fmax(point.y, -1), map->height + 1)};
}

static void draw_path(const struct brush *brush, const struct placement *placement, uint8_t colour)
{
    const uint8_t line_ink = palette_dimmed(colour, 40), point_ink = palette_dimmed(colour, 65);
    for (int i = 1; i < placement->path_count; i++) {
        const struct position from = near_map(brush->map, placement->path[i - 1]),
                              to = near_map(brush->map, placement->path[i]);
        brush_line(brush, (float)from.x, (float)from.y, (float)(to.x - from.x),
                   (float)(to.y - from.y), line_ink);
    }
    for (int i = 0; i < placement->path_count; i++) {
        const struct position point = near_map(brush->map, placement->path[i]);
        spot_ink(brush_spot(brush, (float)point.x, (float)point.y), WAYPOINT_GLYPH, point_ink, 0);
    }
}

bool paths_draw(const struct brush *brush, const struct world *world)
{
    bool any = false;
    for (const struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++) {
        for (int i = 0; herd->kind->from && i < herd->count; i++) {
            const int object = agent_object_index(herd, i);
            if (object == NO_OBJECT || world->placements[object].path_count == 0)
                continue;
            draw_path(brush, &world->placements[object], herd->kind->states->colour);
            any = true;
        }
    }
    return any;
}

struct style thing_style(uint8_t colour, bool blocks)
{
    return blocks ? (struct style){INK_BLACK, colour, .emphasis = STANDOUT | SOLID}
                  : (struct style){colour, GROUND_PANEL, .emphasis = 0};
}

static void draw_thing(const struct brush *brush, const struct herd *herd, int agent)
{
    const uint32_t glyph = head_glyph((struct agent){herd, agent});
    const bool blocks = game_field(herd, BLOCKS_FIELD)[agent] > 0,
               is_open_door = herd->kind->blocks && !blocks;
    const uint8_t colour = herd_state(herd, agent)->colour,
                  ink = is_open_door ? palette_dimmed(colour, 55) : colour;
    const struct cell own = herd_cell(herd, agent);
    for (int i = agent_cell_count(herd, agent); i-- > 0;) {
        const struct cell cell = agent_cell(herd, agent, i);
        if (blocks)
            brush_cell(brush, cell, glyph, thing_style(colour, true));
        else if (map_contains(brush->map, cell))
            spot_ink(brush_over(brush, herd->x[agent] + (float)(cell.x - own.x),
                                herd->y[agent] + (float)(cell.y - own.y)),
                     glyph, ink, 0);
    }
}

void things_draw(const struct brush *brush, const struct world *world)
{
    for (const struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++)
        for (int i = 0; herd->kind->is_thing && i < herd->count; i++)
            draw_thing(brush, herd, i);
}
