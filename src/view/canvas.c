#include "view/canvas.h"

#include "base/memory.h"

#include <stdlib.h>
#include <wchar.h>

enum { BRAILLE = 0x2800, BRAILLE_DOTS = 0xff };

void canvas_reset(struct canvas *canvas, int width, int height)
{
    if (!canvas->spots || width * height != canvas->width * canvas->height)
        canvas->spots = reallocate(canvas->spots, (size_t)width * height, sizeof *canvas->spots);
    canvas->width = width;
    canvas->height = height;
    canvas_fill(canvas, (struct rect){0, 0, width, height}, GROUND_VOID);
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->spots);
    *canvas = (struct canvas){0};
}

void canvas_fill(struct canvas *canvas, struct rect rect, uint8_t ground)
{
    for (int row = rect.top; row < rect.top + rect.height; row++)
        for (int column = rect.left; column < rect.left + rect.width; column++)
            *canvas_at(canvas, column, row) =
                (struct spot){' ', {.ink = INK_TEXT, .ground = ground}};
}

void canvas_print(const struct canvas *canvas, FILE *stream)
{
    for (int row = 0; row < canvas->height; row++) {
        const struct spot *spots = &canvas->spots[(size_t)row * canvas->width];
        int length = canvas->width;
        while (length > 0 && spots[length - 1].glyph == ' ')
            length--;
        for (int column = 0; column < length; column++)
            fprintf(stream, "%lc", (wint_t)spots[column].glyph);
        fputc('\n', stream);
    }
}

void spot_add_dot(struct spot *spot, int across, int down, uint8_t ink)
{
    static const uint8_t bits[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    const uint32_t before =
        (spot->glyph & ~(uint32_t)BRAILLE_DOTS) == BRAILLE ? spot->glyph : BRAILLE;
    spot_ink(spot, before | bits[down][across], ink, 0);
}
