#include "view/light.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "sim/game.h"
#include "view/cones.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SPAN = 2 * MAX_LIGHT_REACH + 1, FALLOFF_STEPS = 2048 };

/* The agents in one cell, which shine as one from the middle of them all. */
struct source {
    int count;
    float x, y; /* the sums of their places within the cell */
};

/* Light is shed from each cell that holds agents, so its cost does not grow with the crowd. */
struct lightmap {
    const struct camera *camera;
    struct rect cells; /* those in view, and a border that light may come from or spill into */
    struct source *sources;
    uint8_t *clear;
    struct rect area;             /* the characters that show the map */
    float *light;                 /* for each of those */
    float falloff[FALLOFF_STEPS]; /* by the square of the distance */
    float steps_per_square;
};

/* One cell of a light's disc, and the cells that light passes on its way there. */
struct beam {
    int dx, dy, offset;
    int through;            /* the index of the beam one step nearer to the source */
    int beside_x, beside_y; /* offsets of the cells on either side of that step */
};

static int index_in(const struct lightmap *lightmap, struct cell cell)
{
    return (cell.y - lightmap->cells.top) * lightmap->cells.width + cell.x - lightmap->cells.left;
}

static struct cell cell_at(const struct lightmap *lightmap, int index)
{
    const struct rect cells = lightmap->cells;
    return (struct cell){cells.left + index % cells.width, cells.top + index / cells.width};
}

/* Lists the disc from the centre outwards, and returns its size. */
static int lay_beams(struct beam *beams, int reach, int width)
{
    int index_at[MOST_SPAN][MOST_SPAN] = {{0}}, count = 1;
    beams[0] = (struct beam){0};
    for (int ring = 1; ring <= reach; ring++) {
        for (int dy = -ring; dy <= ring; dy++) {
            for (int dx = -ring; dx <= ring; dx += abs(dy) == ring ? 1 : 2 * ring) {
                if (dx * dx + dy * dy >= (reach + 1) * (reach + 1))
                    continue;
                const float nearer = (float)(ring - 1) / (float)ring;
                const int from_x = (int)roundf((float)dx * nearer),
                          from_y = (int)roundf((float)dy * nearer);
                index_at[dy + MAX_LIGHT_REACH][dx + MAX_LIGHT_REACH] = count;
                beams[count++] =
                    (struct beam){dx,
                                  dy,
                                  dy * width + dx,
                                  index_at[from_y + MAX_LIGHT_REACH][from_x + MAX_LIGHT_REACH],
                                  from_y * width + dx,
                                  dy * width + from_x};
            }
        }
    }
    return count;
}

/* A bright core, and a long faint skirt that ends just beyond the reach. */
static void lay_falloff(struct lightmap *lightmap, int reach, float brightness)
{
    const float core = 0.8F, end = (float)reach + 1;
    lightmap->steps_per_square = (FALLOFF_STEPS - 1) / (end * end);
    for (int i = 0; i < FALLOFF_STEPS; i++) {
        const float square = (float)i / lightmap->steps_per_square;
        lightmap->falloff[i] =
            brightness * fmaxf(1 - sqrtf(square) / end, 0) / (1 + square / (core * core));
    }
}

/* Lights the characters of a cell, from a place on the screen. */
static void light_cell(struct lightmap *lightmap, struct cell cell, struct screen_point from,
                       float power)
{
    const struct camera *camera = lightmap->camera;
    const struct rect area = lightmap->area;
    const int grow = camera->grow, left = camera->left + 2 * grow * cell.x,
              top = camera->top + grow * cell.y;
    const int right = min_int(left + 2 * grow, area.left + area.width),
              bottom = min_int(top + grow, area.top + area.height);
    const float steps = lightmap->steps_per_square / (float)(grow * grow);
    for (int row = max_int(top, area.top); row < bottom; row++) {
        for (int column = max_int(left, area.left); column < right; column++) {
            const float dx = ((float)column + 0.5F - from.column) / 2,
                        dy = (float)row + 0.5F - from.row;
            const int step = min_int((int)((dx * dx + dy * dy) * steps), FALLOFF_STEPS - 1);
            lightmap->light[(row - area.top) * area.width + column - area.left] +=
                power * lightmap->falloff[step];
        }
    }
}

static void shed(struct lightmap *lightmap, int index, const struct beam *beams, int beam_count)
{
    const uint8_t *clear = lightmap->clear + index;
    const struct source source = lightmap->sources[index];
    const struct cell cell = cell_at(lightmap, index);
    const float power = (float)source.count;
    const struct screen_point from = camera_point(
        lightmap->camera, (float)cell.x + source.x / power, (float)cell.y + source.y / power);
    uint8_t passes[MOST_SPAN * MOST_SPAN];
    passes[0] = 1; /* a worm over a wall shines from there */
    light_cell(lightmap, cell, from, power);
    for (int i = 1; i < beam_count; i++) {
        const struct beam *beam = &beams[i];
        const int lit = passes[beam->through] & (clear[beam->beside_x] | clear[beam->beside_y] |
                                                 (beam->through == 0 && !clear[0]));
        passes[i] = (uint8_t)(lit & clear[beam->offset]);
        if (lit)
            light_cell(lightmap, (struct cell){cell.x + beam->dx, cell.y + beam->dy}, from, power);
    }
}

/* Light follows its agents only every few ticks: it flickers less, and costs half the bytes. */
static struct herd_places shining_places(const struct world *world, int h,
                                         const struct recorder *recorder)
{
    enum { HELD_TICKS = 4 };
    const struct herd *herd = &world->herds[h];
    const struct moment *held =
        recorder && !demo_has_turns(world->demo)
            ? recorder_moment(recorder, world->tick - world->tick % HELD_TICKS)
            : NULL;
    if (held && held->tracks[h].count == herd->count)
        return held->tracks[h];
    return (struct herd_places){.x = herd->x, .y = herd->y, .count = herd->count};
}

static void count_sources(struct lightmap *lightmap, struct herd_places places, struct rect within)
{
    struct source *sources =
        lightmap->sources + index_in(lightmap, (struct cell){within.left, within.top});
    const unsigned width = (unsigned)lightmap->cells.width;
    for (int i = 0; i < places.count; i++) {
        const int cell_x = (int)places.x[i], cell_y = (int)places.y[i];
        const unsigned x = (unsigned)(cell_x - within.left), y = (unsigned)(cell_y - within.top);
        if (x < (unsigned)within.width && y < (unsigned)within.height) {
            struct source *source = &sources[y * width + x];
            source->count++;
            source->x += places.x[i] - (float)cell_x;
            source->y += places.y[i] - (float)cell_y;
        }
    }
}

struct shade {
    float least; /* of the light; each is about half again the next, so that a crowd saturates */
    struct spot floor, wall; /* a wall with no glyph stays unlit */
};

/* From warm yellow through green and teal to night blue. 256 colours share each among a few. */
static const struct shade all_shades[] = {
    {3.60F, {':', {191, 237, SHADING, {168, 178, 66}}}, {'#', {229, 101, SOLID, {200, 206, 130}}}},
    {2.50F, {':', {191, 237, SHADING, {134, 162, 56}}}, {'#', {229, 101, SOLID, {200, 206, 130}}}},
    {1.80F, {':', {113, 235, SHADING, {100, 144, 52}}}, {'#', {150, 65, SOLID, {138, 172, 112}}}},
    {1.30F, {':', {113, 235, SHADING, {70, 124, 54}}}, {'#', {150, 65, SOLID, {138, 172, 112}}}},
    {0.92F, {':', {113, 235, SHADING, {46, 104, 56}}}, {'#', {150, 65, SOLID, {96, 142, 104}}}},
    {0.64F,
     {':', {35, GROUND_FLOOR, SHADING, {30, 86, 58}}},
     {'#', {72, 239, SOLID, {72, 116, 98}}}},
    {0.43F,
     {'.', {35, GROUND_FLOOR, SHADING, {21, 69, 57}}},
     {'#', {72, 239, SOLID, {72, 116, 98}}}},
    {0.28F,
     {'.', {35, GROUND_FLOOR, SHADING, {16, 54, 53}}},
     {'#', {72, 239, SOLID, {56, 90, 92}}}},
    {0.17F,
     {'.', {23, GROUND_FLOOR, SHADING, {13, 41, 47}}},
     {'#', {66, 237, SOLID, {56, 90, 92}}}},
    {0.09F,
     {'.', {23, GROUND_FLOOR, SHADING, {12, 30, 40}}},
     {'#', {66, 237, SOLID, {46, 66, 84}}}},
    {0.035F,
     {' ', {23, GROUND_FLOOR, SHADING, {11, 21, 32}}},
     {'#', {INK_WALL, 237, SOLID, {46, 66, 84}}}},
    {.least = 0},
};

/* The plainer ones keep the floor's own ground, which saves a colour. */
static const struct shade two_shades[] = {
    {0.92F, {':', {35, GROUND_FLOOR, 0, TRUE_FLOOR}}, {'#', {72, 239, SOLID, {72, 116, 98}}}},
    {0.28F, {'.', {35, GROUND_FLOOR, 0, TRUE_FLOOR}}, {'#', {72, 239, SOLID, {72, 116, 98}}}},
    {.least = 0},
};

static const struct shade one_shade[] = {
    {.least = 0.64F, .floor = {'.', {35, GROUND_FLOOR, 0, TRUE_FLOOR}}},
    {.least = 0},
};

static void paint(const struct brush *brush, const struct lightmap *lightmap, enum detail detail,
                  bool among_cones)
{
    static const struct shade *const shades[DETAIL_AGENTS] = {all_shades, two_shades, one_shade};
    const float brightest_shown = 6; /* as an eye does, adapt to anything brighter */
    const struct rect area = lightmap->area;
    float brightest = brightest_shown;
    for (int i = 0; i < area.width * area.height; i++)
        brightest = lightmap->light[i] > brightest ? lightmap->light[i] : brightest;
    for (int i = 0; i < area.width * area.height; i++) {
        const int column = area.left + i % area.width, row = area.top + i / area.width;
        const float light = lightmap->light[i] * (brightest_shown / brightest);
        const struct shade *shade = shades[detail];
        while (light < shade->least)
            shade++;
        const bool open = map_open(brush->map, camera_cell(brush->camera, column, row));
        struct spot spot = open ? shade->floor : shade->wall;
        if (among_cones && spot.glyph == CONE_GLYPH)
            spot.glyph = '.';
        if (spot.glyph)
            *canvas_at(brush->canvas, column, row) = spot;
    }
}

/* In cells; 0 if it is not drawn. */
static int reach_of(const struct herd *herd, const struct camera *camera)
{
    if (!herd->kind->shines || camera->shrink > 1)
        return 0;
    return min_int((int)herd->population->param[herd->kind->light_param], MAX_LIGHT_REACH);
}

bool light_tells_count(const struct herd *herd, const struct camera *camera)
{
    return reach_of(herd, camera) > 0;
}

void light_draw(const struct brush *brush, const struct world *world, int h,
                const struct recorder *recorder, enum detail detail)
{
    const struct herd *herd = &world->herds[h];
    const int reach = reach_of(herd, brush->camera);
    if (reach == 0 || detail >= DETAIL_AGENTS)
        return;
    const struct rect within = camera_cells_in_view(brush->camera, brush->map, reach);
    struct lightmap lightmap = {.camera = brush->camera,
                                .cells = {within.left - reach, within.top - reach,
                                          within.width + 2 * reach, within.height + 2 * reach},
                                .area = camera_map_rect(brush->camera, brush->map)};
    const int size = lightmap.cells.width * lightmap.cells.height;
    lightmap.sources = allocate(size, sizeof *lightmap.sources);
    lightmap.clear = allocate(size, sizeof *lightmap.clear);
    lightmap.light =
        allocate((size_t)lightmap.area.width * lightmap.area.height, sizeof *lightmap.light);
    for (int i = 0; i < size; i++)
        lightmap.clear[i] = map_open(brush->map, cell_at(&lightmap, i));
    count_sources(&lightmap, shining_places(world, h, recorder), within);
    lay_falloff(&lightmap, reach, herd->kind->brightness ? herd->kind->brightness(herd) : 1);

    struct beam beams[MOST_SPAN * MOST_SPAN];
    const int beam_count = lay_beams(beams, reach, lightmap.cells.width);
    for (int i = 0; i < size; i++)
        if (lightmap.sources[i].count > 0)
            shed(&lightmap, i, beams, beam_count);
    bool among_cones = false;
    for (int i = 0; i < world->herd_count; i++)
        among_cones |= world->herds[i].kind->looks;
    paint(brush, &lightmap, detail, among_cones);

    free(lightmap.sources);
    free(lightmap.clear);
    free(lightmap.light);
}
