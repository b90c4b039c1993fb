#include "base/xml.h"

#include "base/printable.h"

#include <inttypes.h>
#include <string.h>

void xml_print(FILE *stream, const char *text)
{
    while (*text) {
        const uint32_t glyph = text_next_printable(&text);
        if (glyph > '~' || strchr("<>&\"'", (int)glyph))
            fprintf(stream, "&#%" PRIu32 ";", glyph);
        else
            fputc((int)glyph, stream);
    }
}
