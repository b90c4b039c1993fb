#include "view/cones.h"

#include "base/angle.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "map/ray.h"
#include "sim/blockers.h"

enum { MOST_CELLS_TRIED = 200000, SHADES = 4 };

struct cone {
    float x, y, heading, range, degrees;
    struct rgb colour;
    bool plain;         /* in one shade, which costs fewer bytes as it moves */
    uint8_t *strongest; /* for each character of the canvas, the percentage that it is lit by */
};

static float range_of(const struct herd *herd, int agent)
{
    return herd->kind->looks ? herd->field[herd->kind->cone_field][agent] : 0;
}

/* Warm, so that it reads as light against the blue walls, but tinged by the agent's state. */
static struct rgb lamp_colour(uint8_t colour)
{
    return rgb_mix((struct rgb){255, 205, 80}, palette_rgb(colour), 40);
}

static const int percent[SHADES] = {50, 40, 31, 23};

static struct style lit_style(struct rgb lamp, int shade, bool plain)
{
    enum { LIT_GROUND = 58 }; /* the darkest warm colour of the 256 */
    const struct rgb floor = TRUE_FLOOR;
    return (struct style){palette_nearest(rgb_mix(floor, lamp, 85)),
                          plain ? GROUND_FLOOR : LIT_GROUND, SHADING,
                          rgb_mix(floor, lamp, percent[shade])};
}

/* Where cones overlap, the brighter shows. */
static void light_cell(const struct brush *brush, const struct cone *cone, struct cell cell)
{
    const struct rect rect = camera_cell_rect(brush->camera, cell);

    for (int i = 0; i < rect.width * rect.height; i++) {
        const int across = i % rect.width, down = i / rect.width;
        const float dx = (float)cell.x + ((float)across + 0.5F) / (float)rect.width - cone->x,
                    dy = (float)cell.y + ((float)down + 0.5F) / (float)rect.height - cone->y;
        const int shade =
            cone->plain ? SHADES - 1
                        : (int)fminf(SHADES * sqrtf(dx * dx + dy * dy) / cone->range, SHADES - 1);

        const int column = rect.left + across, row = rect.top + down,
                  index = row * brush->canvas->width + column;
        struct spot *spot = brush_at(brush, column, row);
        if (spot == &brush->canvas->nowhere || spot->style.emphasis & SOLID ||
            cone->strongest[index] >= percent[shade])
            continue;
        cone->strongest[index] = (uint8_t)percent[shade];
        *spot = (struct spot){CONE_GLYPH, lit_style(cone->colour, shade, cone->plain)};
    }
}

/* The agent's own cell stays dark, so that it shows. Returns how many cells it has tried. */
static int draw_cone(const struct brush *brush, const struct map *sight, const struct cone *cone)
{
    const struct rect view = camera_cells_in_view(brush->camera, brush->map, 0);
    const int left = max_int(floor_int(cone->x - cone->range), view.left),
              right = min_int(floor_int(cone->x + cone->range) + 1, view.left + view.width),
              bottom = min_int(floor_int(cone->y + cone->range) + 1, view.top + view.height);
    int tried = 0;
    for (int y = max_int(floor_int(cone->y - cone->range), view.top); y < bottom; y++) {
        for (int x = left; x < right; x++, tried++) {
            const struct ray ray = {cone->x, cone->y, (float)x + 0.5F - cone->x,
                                    (float)y + 0.5F - cone->y};
            if (cone_holds((double)cone->range, (double)cone->degrees, cone->heading, ray.dx,
                           ray.dy) &&
                !ray_blocked(sight, ray, NULL) && !(x == (int)cone->x && y == (int)cone->y))
                light_cell(brush, cone, (struct cell){x, y});
        }
    }
    return tried;
}

static bool has_cones(const struct world *world)
{
    for (const struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++)
        for (int i = 0; herd->kind->looks && i < herd->count; i++)
            if (range_of(herd, i) > 0)
                return true;
    return false;
}

bool cones_draw(const struct brush *brush, const struct world *world, enum detail detail)
{
    if (!has_cones(world))
        return false;
    uint8_t *strongest = allocate((size_t)brush->canvas->width * brush->canvas->height, 1);
    int tried = 0;
    blockers_update(world);
    for (const struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++) {
        for (int i = 0; i < herd->count && tried < MOST_CELLS_TRIED; i++) {
            if (range_of(herd, i) <= 0)
                continue;
            const struct cone cone = {herd->x[i],
                                      herd->y[i],
                                      herd->heading[i],
                                      range_of(herd, i),
                                      herd->field[herd->kind->cone_field + 1][i],
                                      lamp_colour(herd_state(herd, i)->colour),
                                      detail > DETAIL_FULL,
                                      strongest};
            tried += draw_cone(brush, blockers_map(world, BLOCKS_ALL), &cone);
        }
    }
    free(strongest);
    return true;
}

struct style cone_legend_style(void)
{
    return lit_style(lamp_colour(INK_ACCENT), 0, false);
}
