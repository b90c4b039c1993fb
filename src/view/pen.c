#include "view/pen.h"

#include "base/printable.h"

#include <wchar.h>

struct pen pen_on_row(struct canvas *canvas, struct rect rect, int row, uint8_t ground)
{
    canvas_fill(canvas, (struct rect){rect.left, rect.top + row, rect.width, 1}, ground);
    return (struct pen){canvas, rect.left + 1, rect.top + row, rect.left + rect.width};
}

static void write_text(struct pen *pen, struct style style, bool keep_ground, const char *text)
{
    for (const char *cursor = text; *cursor && pen->column < pen->right;) {
        const uint32_t glyph = text_next_printable(&cursor);
        const bool showable =
            glyph < 0x80 || (pen->canvas->unicode && wcwidth((wchar_t)glyph) == 1);
        struct spot *spot = canvas_at(pen->canvas, pen->column++, pen->row);
        if (!keep_ground)
            spot->style = style;
        spot_ink(spot, showable ? glyph : '?', style.ink, style.emphasis);
    }
}

void pen_write(struct pen *pen, uint8_t ink, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_text(pen, (struct style){.ink = ink}, true, text_of_list(format, arguments).chars);
    va_end(arguments);
}

void pen_write_styled(struct pen *pen, struct style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_text(pen, style, false, text_of_list(format, arguments).chars);
    va_end(arguments);
}

bool pen_fits(const struct pen *pen, const char *text)
{
    return pen->column + text_columns(text) <= pen->right;
}

void pen_paragraph(struct canvas *canvas, struct rect rect, struct style style,
                   const char *paragraph)
{
    for (int row = 0; row < rect.height; row++) {
        struct pen pen = pen_on_row(canvas, rect, row, style.ground);
        pen_write_styled(&pen, style, "%s", text_wrap(&paragraph, rect.width - 2).chars);
    }
}

bool flow_fit(struct flow *flow, const char *entry)
{
    if ((flow->rows == 0 || !pen_fits(&flow->pen, entry)) && flow->rows < flow->rect.height)
        flow->pen = pen_on_row(flow->canvas, flow->rect, flow->rows++, GROUND_PANEL);
    return flow->rows > 0 && pen_fits(&flow->pen, entry);
}
