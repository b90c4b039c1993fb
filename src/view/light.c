#include "view/light.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SPAN = 2 * MAX_LIGHT_REACH + 1 };

/* Light is shed from each cell that holds agents, so its cost does not grow with the crowd. */
struct lightmap {
    struct rect cells; /* those in view, and a border that light may come from or spill into */
    int *sources;
    uint8_t *clear;
    float *light;
};

/* One cell of a light's disc, and the cells that light passes on its way there. */
struct beam {
    int offset;
    int through;            /* the index of the beam one step nearer to the source */
    int beside_x, beside_y; /* offsets of the cells on either side of that step */
    float strength;
};

static int index_in(const struct lightmap *lightmap, struct cell cell)
{
    return (cell.y - lightmap->cells.top) * lightmap->cells.width + cell.x - lightmap->cells.left;
}

/* Lists the disc from the centre outwards, and returns its size. */
static int lay_beams(struct beam *beams, int reach, int width)
{
    int index_at[MOST_SPAN][MOST_SPAN] = {{0}}, count = 1;
    beams[0] = (struct beam){.strength = 1};
    for (int ring = 1; ring <= reach; ring++) {
        for (int dy = -ring; dy <= ring; dy++) {
            for (int dx = -ring; dx <= ring; dx += abs(dy) == ring ? 1 : 2 * ring) {
                const float fade = 1 - sqrtf((float)(dx * dx + dy * dy)) / ((float)reach + 0.5F);
                if (fade <= 0)
                    continue;
                const float nearer = (float)(ring - 1) / (float)ring;
                const int from_x = (int)roundf((float)dx * nearer),
                          from_y = (int)roundf((float)dy * nearer);
                index_at[dy + MAX_LIGHT_REACH][dx + MAX_LIGHT_REACH] = count;
                beams[count++] = (struct beam){
                    dy * width + dx, index_at[from_y + MAX_LIGHT_REACH][from_x + MAX_LIGHT_REACH],
                    from_y * width + dx, dy * width + from_x, fade * fade};
            }
        }
    }
    return count;
}

static void shed(struct lightmap *lightmap, int source, const struct beam *beams, int beam_count)
{
    const uint8_t *clear = lightmap->clear + source;
    float *light = lightmap->light + source;
    const float power = (float)lightmap->sources[source];
    uint8_t passes[MOST_SPAN * MOST_SPAN];
    passes[0] = 1; /* a worm over a wall shines from there */
    light[0] += power;
    for (int i = 1; i < beam_count; i++) {
        const struct beam *beam = &beams[i];
        const int lit = passes[beam->through] & (clear[beam->beside_x] | clear[beam->beside_y] |
                                                 (beam->through == 0 && !clear[0]));
        passes[i] = (uint8_t)(lit & clear[beam->offset]);
        light[beam->offset] += (float)lit * power * beam->strength;
    }
}

static void count_sources(struct lightmap *lightmap, const struct herd *herd, struct rect within)
{
    int *sources = lightmap->sources + index_in(lightmap, (struct cell){within.left, within.top});
    const unsigned width = (unsigned)lightmap->cells.width;
    const float *xs = herd->x, *ys = herd->y;
    for (int i = 0, count = herd->count; i < count; i++) {
        const unsigned x = (unsigned)((int)xs[i] - within.left),
                       y = (unsigned)((int)ys[i] - within.top);
        if (x < (unsigned)within.width && y < (unsigned)within.height)
            sources[y * width + x]++;
    }
}

/* Blends towards the cells next door, but never across the face of a wall. */
static float light_at(const struct lightmap *lightmap, const struct camera *camera, int column,
                      int row)
{
    const struct cell cell = camera_cell(camera, column, row);
    const struct rect rect = camera_cell_rect(camera, cell);
    const float off_x = ((float)(column - rect.left) + 0.5F) / (float)rect.width - 0.5F;
    const float off_y = ((float)(row - rect.top) + 0.5F) / (float)rect.height - 0.5F;
    const int own = index_in(lightmap, cell);
    const int beside = own + (off_x < 0 ? -1 : 1),
              below = own + (off_y < 0 ? -1 : 1) * lightmap->cells.width;
    const float *light = lightmap->light;
    const uint8_t *clear = lightmap->clear;
    if (!clear[own] || camera->grow == 1)
        return light[own];
    return light[own] + (clear[beside] ? fabsf(off_x) * (light[beside] - light[own]) : 0) +
           (clear[below] ? fabsf(off_y) * (light[below] - light[own]) : 0);
}

static void paint(const struct brush *brush, const struct lightmap *lightmap, float exposure,
                  enum detail detail)
{
    /* Brightest first. The plainer ones keep the floor's own ground, which saves a colour. */
    static const struct shade {
        float least;
        struct spot floor, wall; /* a wall with no glyph stays unlit */
    } shades[DETAIL_AGENTS][6] = {
        [DETAIL_FULL] = {{3.4F, {':', {148, 238, 0}}, {'#', {186, 242, 0}}},
                         {1.9F, {':', {106, 236, 0}}, {'#', {143, 240, 0}}},
                         {0.9F, {'.', {70, 235, 0}}, {'#', {143, 240, 0}}},
                         {0.3F, {'.', {64, 234, 0}}, {'#', {101, 238, 0}}},
                         {0.04F, {'.', {58, 233, 0}}, {'#', {101, 238, 0}}}},
        [DETAIL_FEW_SHADES] = {{1.9F, {':', {70, GROUND_FLOOR, 0}}, {'#', {143, 240, 0}}},
                               {0.3F, {'.', {70, GROUND_FLOOR, 0}}, {'#', {143, 240, 0}}}},
        [DETAIL_NO_TRAILS] = {{.least = 0.9F, .floor = {'.', {70, GROUND_FLOOR, 0}}}},
    };
    const struct rect area = camera_map_rect(brush->camera, brush->map);
    for (int row = area.top; row < area.top + area.height; row++) {
        for (int column = area.left; column < area.left + area.width; column++) {
            const float light = light_at(lightmap, brush->camera, column, row) * exposure;
            const struct shade *shade = shades[detail];
            while (shade->least > 0 && light < shade->least)
                shade++;
            const bool open = map_open(brush->map, camera_cell(brush->camera, column, row));
            const struct spot spot = open ? shade->floor : shade->wall;
            if (spot.glyph)
                *canvas_at(brush->canvas, column, row) = spot;
        }
    }
}

void light_draw(const struct brush *brush, const struct herd *herd, enum detail detail)
{
    const float brightest_shown = 10; /* as an eye does, adapt to anything brighter */
    const int reach =
        min_int((int)herd->population->param[herd->kind->light_param], MAX_LIGHT_REACH);
    if (reach == 0 || brush->camera->shrink > 1 || detail >= DETAIL_AGENTS)
        return;
    const struct rect within = camera_cells_in_view(brush->camera, brush->map, reach);
    struct lightmap lightmap = {.cells = {within.left - reach, within.top - reach,
                                          within.width + 2 * reach, within.height + 2 * reach}};
    const int size = lightmap.cells.width * lightmap.cells.height;
    lightmap.sources = allocate(size, sizeof *lightmap.sources);
    lightmap.clear = allocate(size, sizeof *lightmap.clear);
    lightmap.light = allocate(size, sizeof *lightmap.light);
    for (int i = 0; i < size; i++)
        lightmap.clear[i] =
            map_open(brush->map, (struct cell){lightmap.cells.left + i % lightmap.cells.width,
                                               lightmap.cells.top + i / lightmap.cells.width});
    count_sources(&lightmap, herd, within);

    struct beam beams[MOST_SPAN * MOST_SPAN];
    const int beam_count = lay_beams(beams, reach, lightmap.cells.width);
    for (int i = 0; i < size; i++)
        if (lightmap.sources[i] > 0)
            shed(&lightmap, i, beams, beam_count);
    float brightest = brightest_shown;
    for (int i = 0; i < size; i++)
        brightest = lightmap.light[i] > brightest ? lightmap.light[i] : brightest;
    paint(brush, &lightmap, brightest_shown / brightest, detail);

    free(lightmap.sources);
    free(lightmap.clear);
    free(lightmap.light);
}
