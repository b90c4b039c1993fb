#include "view/terrain.h"

#include "base/hash.h"
#include "base/numbers.h"

static const struct spot bare_floor = {' ', {INK_TEXT, GROUND_FLOOR, 0, TRUE_FLOOR}};

/* From a few walls among the cells that a character covers, to all. */
static const struct spot wall_shades[] = {
    {'.', {INK_WALL, 234, 0, {20, 23, 38}}},
    {':', {INK_WALL, 235, 0, {28, 31, 50}}},
    {'+', {INK_WALL, 236, 0, {35, 39, 62}}},
    {'#', {INK_WALL, 237, 0, {42, 46, 74}}},
};

/* A wall that touches no floor recedes, so that the eye finds the shape of the level. */
static const struct spot buried_wall = {'#', {237, 234, SOLID, {22, 24, 38}}};

struct sample {
    int cells, walls;
    int in_class[MOST_SWATCHES];
};

/* Counts the cells under a block that is measured in quarters of a row, from the map's corner. */
static struct sample sample_block(const struct camera *camera, const struct map *map,
                                  const struct overlay *overlay, struct rect block)
{
    const int per_cell = 4 * camera->grow;
    const int left = block.left * camera->shrink / per_cell,
              top = block.top * camera->shrink / per_cell;
    const int right = max_int((block.left + block.width) * camera->shrink / per_cell, left + 1);
    const int bottom = max_int((block.top + block.height) * camera->shrink / per_cell, top + 1);
    struct sample sample = {0};
    for (int y = top; y < min_int(bottom, map->height); y++) {
        for (int x = left; x < min_int(right, map->width); x++) {
            const int index = map_index(map, (struct cell){x, y});
            sample.cells++;
            sample.walls += map->wall[index];
            if (overlay)
                sample.in_class[overlay->classes[index]] += !map->wall[index];
        }
    }
    return sample;
}

static struct spot braille_walls(const struct camera *camera, const struct map *map,
                                 struct rect block)
{
    enum { BRAILLE_WALL = 103 };
    struct spot spot = bare_floor;
    for (int dot = 0; dot < 8; dot++) {
        const struct sample sample = sample_block(
            camera, map, NULL, (struct rect){block.left + dot % 2, block.top + dot / 2, 1, 1});
        if (sample.walls > 0 && 6 * sample.walls >= sample.cells)
            spot_add_dot(&spot, dot % 2, dot / 2, BRAILLE_WALL);
    }
    return spot;
}

static bool touches_floor(const struct map *map, struct cell cell)
{
    for (int i = 0; i < 9; i++)
        if (map_open(map, (struct cell){cell.x + i % 3 - 1, cell.y + i / 3 - 1}))
            return true;
    return false;
}

static struct spot terrain_spot(const struct camera *camera, const struct map *map,
                                const struct overlay *overlay, struct rect block, bool unicode)
{
    const struct sample sample = sample_block(camera, map, overlay, block);
    if (overlay && 2 * sample.walls <= sample.cells) {
        /* A line through a block is only a few of its cells, and would be broken or lost. */
        int commonest = 0, most = sample.in_class[0];
        for (int i = 1; i < MOST_SWATCHES; i++) {
            const int weight =
                sample.in_class[i] * (i >= FIRST_LINE_SWATCH ? 2 * camera->shrink : 1);
            commonest = weight > most ? i : commonest;
            most = max_int(weight, most);
        }
        if (commonest != 0)
            return overlay->swatches[commonest];
    }
    if (sample.walls == 0)
        return bare_floor;
    const int per_cell = 4 * camera->grow;
    if (camera->shrink == 1 &&
        !touches_floor(map, (struct cell){block.left / per_cell, block.top / per_cell}))
        return buried_wall;
    struct spot spot =
        unicode && camera->shrink > 1
            ? braille_walls(camera, map, block)
            : wall_shades[min_int(4 * sample.walls / sample.cells, COUNT_OF(wall_shades) - 1)];
    if (5 * sample.walls >= sample.cells)
        spot.style.emphasis |= SOLID;
    return spot;
}

void terrain_draw(struct terrain *terrain, struct canvas *canvas, const struct camera *camera,
                  const struct map *map, const struct overlay *overlay)
{
    const struct rect area = camera_map_rect(camera, map);
    const int32_t framing[] = {
        area.left - camera->left, area.top - camera->top, area.width, area.height, camera->grow,
        camera->shrink,           canvas->unicode};
    const uint64_t key = hash_words(hash_add(map->wall_hash, overlay ? overlay->key : 0), framing,
                                    COUNT_OF(framing));
    const bool stale = key != terrain->key;
    if (stale)
        canvas_reset(&terrain->drawn, area.width, area.height);
    terrain->key = key;
    for (int row = 0; row < area.height; row++) {
        for (int column = 0; column < area.width; column++) {
            struct spot *spot = canvas_at(&terrain->drawn, column, row);
            const struct rect block = {2 * (area.left + column - camera->left),
                                       4 * (area.top + row - camera->top), 2, 4};
            if (stale)
                *spot = terrain_spot(camera, map, overlay, block, canvas->unicode);
            *canvas_at(canvas, area.left + column, area.top + row) = *spot;
        }
    }
}
