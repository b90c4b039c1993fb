#include "view/canvas.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/printable.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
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
            *canvas_at(canvas, column, row) = (struct spot){' ', {INK_TEXT, ground, 0}};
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

struct pen pen_on_row(struct canvas *canvas, struct rect rect, int row, uint8_t ground)
{
    canvas_fill(canvas, (struct rect){rect.left, rect.top + row, rect.width, 1}, ground);
    return (struct pen){canvas, rect.left + 1, rect.top + row, rect.left + rect.width};
}

__attribute__((format(printf, 4, 0))) static void write_text(struct pen *pen, struct style style,
                                                             bool keep_ground, const char *format,
                                                             va_list arguments)
{
    struct text text;
    vsnprintf(text.chars, sizeof text.chars, format, arguments);
    for (const char *cursor = text.chars; *cursor && pen->column < pen->right;) {
        const uint32_t glyph = text_next_printable(&cursor);
        const bool showable =
            glyph < 0x80 || (pen->canvas->unicode && wcwidth((wchar_t)glyph) == 1);
        struct spot *spot = canvas_at(pen->canvas, pen->column++, pen->row);
        style.ground = keep_ground ? spot->style.ground : style.ground;
        *spot = (struct spot){showable ? glyph : '?', style};
    }
}

void pen_write(struct pen *pen, uint8_t ink, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_text(pen, (struct style){.ink = ink}, true, format, arguments);
    va_end(arguments);
}

void pen_write_styled(struct pen *pen, struct style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_text(pen, style, false, format, arguments);
    va_end(arguments);
}

bool pen_fits(const struct pen *pen, const char *text)
{
    return pen->column + text_columns(text) <= pen->right;
}

void canvas_paragraph(struct canvas *canvas, struct rect rect, struct style style,
                      const char *paragraph)
{
    for (int row = 0; row < rect.height; row++) {
        struct pen pen = pen_on_row(canvas, rect, row, style.ground);
        pen_write_styled(&pen, style, "%s", text_wrap(&paragraph, rect.width - 2).chars);
    }
}
