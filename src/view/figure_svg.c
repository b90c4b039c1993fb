#include "view/figure_svg.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "view/screen_svg.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MOST_SQUARES = 1024, /* along a side; a larger level has several cells in each */
    /* In pixels: */
    LEVEL_SIZE = 1024,
    LARGEST_SQUARE = 32,
    SMALLEST_LETTERED = 12,
    RULER_WIDTH = 36,
    RULER_HEIGHT = 24,
    LEGEND_GAP = 16,
    BADGE_RADIUS = 10,
};

/* The composed figure, in which two characters make a square. */
struct svg_grid {
    struct canvas canvas;
    int across, down; /* in squares */
    int cells;        /* along the side of each */
    int pixels;       /* likewise */
};

static bool is_badge(struct spot spot)
{
    return spot.style.emphasis & STANDOUT && spot.glyph != ' ';
}

static struct spot square_at(const struct svg_grid *grid, int x, int y)
{
    const struct spot *pair = &grid->canvas.spots[y * grid->canvas.width + 2 * x];
    const bool right = 2 * x + 1 < grid->canvas.width && !is_badge(pair[0]) &&
                       (is_badge(pair[1]) || (pair[0].glyph == ' ' && pair[1].glyph != ' '));
    return pair[right];
}

static bool is_wall(struct spot spot)
{
    return spot.glyph == '#';
}

/*
 * Some classes differ only in their ink, which must show even where a glyph is too small to. A dot
 * gets much of it, so that green and red differ in lightness too.
 */
static int ink_percent(struct spot spot)
{
    if (spot.glyph == ' ' || spot.style.emphasis & STANDOUT)
        return 0;
    return spot.glyph == '.' ? 55 : spot.style.emphasis & BOLD ? 40 : 22;
}

static struct rgb square_colour(struct spot spot)
{
    if (is_wall(spot))
        return palette_rgb(INK_WALL); /* also those that recede on a screen */
    const struct paint paint = paint_of(spot.style);
    const int ink = ink_percent(spot), ground = 100 - ink;
    return (struct rgb){(uint8_t)((paint.ink.red * ink + paint.ground.red * ground) / 100),
                        (uint8_t)((paint.ink.green * ink + paint.ground.green * ground) / 100),
                        (uint8_t)((paint.ink.blue * ink + paint.ground.blue * ground) / 100)};
}

/* All the squares of one colour as one path of level strokes. It marks them as done. */
static void print_colour(FILE *stream, const struct svg_grid *grid, uint32_t *colours,
                         uint32_t colour)
{
    fprintf(stream, "<path stroke=\"#%06" PRIx32 "\" d=\"", colour);
    for (int y = 0; y < grid->down; y++) {
        uint32_t *row = &colours[y * grid->across];
        int pen = 0; /* where the last stroke in this row ended */
        for (int x = 0; x < grid->across; x++) {
            const int first = x;
            while (x < grid->across && row[x] == colour)
                row[x++] = UINT32_MAX;
            if (x == first)
                continue;
            if (pen == 0)
                fprintf(stream, "\nM%d %d.5h%d", first, y, x - first);
            else
                fprintf(stream, "m%d 0h%d", first - pen, x - first);
            pen = x;
        }
    }
    fputs("\"/>\n", stream);
}

static void print_squares(FILE *stream, const struct svg_grid *grid)
{
    const int area = grid->across * grid->down;
    uint32_t *colours = allocate(area, sizeof *colours);
    for (int i = 0; i < area; i++)
        colours[i] = rgb_packed(square_colour(square_at(grid, i % grid->across, i / grid->across)));
    fprintf(stream, "<g id=\"level\" transform=\"scale(%d)\" fill=\"none\">\n", grid->pixels);
    for (int i = 0; i < area; i++)
        if (colours[i] != UINT32_MAX)
            print_colour(stream, grid, colours, colours[i]);
    fputs("</g>\n", stream);
    free(colours);
}

static void print_glyphs(FILE *stream, const struct svg_grid *grid)
{
    const int font = grid->pixels / 2 + 4;
    fprintf(stream, "<g font-size=\"%d\">\n", font);
    for (int y = 0; y < grid->down; y++) {
        for (int x = 0; x < grid->across; x++) {
            const struct spot spot = square_at(grid, x, y);
            if (!is_wall(spot))
                svg_glyph(stream, spot, (x + 0.5) * grid->pixels, (y + 0.5) * grid->pixels, font);
        }
    }
    fputs("</g>\n", stream);
}

/* Pins and the target stay large enough to find, however small the squares are. */
static void print_badges(FILE *stream, const struct svg_grid *grid)
{
    for (int i = 0; i < grid->across * grid->down; i++) {
        const int across = i % grid->across, down = i / grid->across;
        const struct spot spot = square_at(grid, across, down);
        if (!is_badge(spot))
            continue;
        const double x = (across + 0.5) * grid->pixels, y = (down + 0.5) * grid->pixels;
        fprintf(stream,
                "<circle cx=\"%g\" cy=\"%g\" r=\"%d\" fill=\"#%06" PRIx32
                "\" stroke=\"#000\" shape-rendering=\"auto\"/>\n",
                x, y, BADGE_RADIUS, rgb_packed(square_colour(spot)));
        svg_glyph(stream, spot, x, y, SVG_FONT);
    }
}

/* The least of 1, 2, 5, 10, 20 and so on that leaves room between the numbers. */
static int ruler_step(const struct svg_grid *grid)
{
    enum { ROOM = 48 };
    int step = 1;
    for (int i = 0; step * grid->pixels < ROOM * grid->cells; i++)
        step = i % 3 == 1 ? step * 5 / 2 : step * 2;
    return step;
}

static void print_rulers(FILE *stream, const struct svg_grid *grid, const struct map *map)
{
    const uint32_t ink = rgb_packed(paint_of((struct style){.ink = INK_DIM}).ink);
    const double scale = (double)grid->pixels / grid->cells;
    const int step = ruler_step(grid);
    fprintf(stream, "<g font-size=\"11\" fill=\"#%06" PRIx32 "\">\n", ink);
    for (int x = 0; x < map->width; x += step)
        fprintf(stream, "<path d=\"M%.0f -5h1v5h-1\"/><text x=\"%.0f\" y=\"-9\">%d</text>\n",
                (x + 0.5) * scale, (x + 0.5) * scale, x);
    for (int y = 0; y < map->height; y += step)
        fprintf(stream,
                "<path d=\"M-5 %.0fh5v1h-5\"/><text x=\"-8\" y=\"%.0f\" text-anchor=\"end\">%d"
                "</text>\n",
                (y + 0.5) * scale, (y + 0.5) * scale + 4, y);
    fputs("</g>\n", stream);
}

/* Its swatches become squares like the level's. Returns its width; with no stream, only that. */
static int print_legend(FILE *stream, const struct svg_grid *grid, int top)
{
    const struct spot *spots = &grid->canvas.spots[grid->down * grid->canvas.width];
    const int length = svg_row_length(spots, grid->canvas.width);
    int left = 0;
    for (const struct spot *spot = spots; spot < spots + length; spot++) {
        const bool swatch = spot->style.ground != GROUND_VOID;
        const int width = swatch ? SVG_ROW : SVG_COLUMN;
        if (stream && swatch)
            svg_box(stream, (struct rect){left, top, width, SVG_ROW}, square_colour(*spot));
        if (stream)
            svg_glyph(stream, *spot, left + width / 2.0, top + SVG_ROW / 2.0, SVG_FONT);
        left += width;
    }
    return left;
}

static struct svg_grid compose(const struct figure *figure)
{
    enum { LEGEND_COLUMNS = 80 };
    const struct map *map = figure->map;
    struct svg_grid grid = {.cells = divide_up(max_int(map->width, map->height), MOST_SQUARES)};
    grid.across = divide_up(map->width, grid.cells);
    grid.down = divide_up(map->height, grid.cells);
    grid.pixels = min_int(LEVEL_SIZE / max_int(grid.across, grid.down), LARGEST_SQUARE);
    figure_draw(figure, &grid.canvas, max_int(2 * grid.across, LEGEND_COLUMNS), grid.down);
    return grid;
}

void figure_svg(FILE *stream, const struct figure *figure, const struct svg_words *words)
{
    if (figure->steps) {
        enum { COLUMNS = 160 };
        struct canvas canvas = {0};
        figure_draw(figure, &canvas, COLUMNS, 0);
        canvas_svg(stream, &canvas, words);
        canvas_free(&canvas);
        return;
    }
    struct svg_grid grid = compose(figure);
    const int legend_top = grid.down * grid.pixels + LEGEND_GAP;
    svg_begin(stream, words,
              RULER_WIDTH + max_int(grid.across * grid.pixels, print_legend(NULL, &grid, 0)),
              RULER_HEIGHT + legend_top + SVG_ROW);
    fprintf(stream, "<g transform=\"translate(%d %d)\">\n", RULER_WIDTH, RULER_HEIGHT);
    print_squares(stream, &grid);
    print_rulers(stream, &grid, figure->map);
    (grid.pixels >= SMALLEST_LETTERED ? print_glyphs : print_badges)(stream, &grid);
    print_legend(stream, &grid, legend_top);
    fputs("</g>\n", stream);
    svg_end(stream);
    canvas_free(&grid.canvas);
}
