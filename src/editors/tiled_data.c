#include "editors/tiled_data.h"

#include "base/memory.h"
#include "base/task.h"
#include "editors/unpack.h"

#include <ctype.h>
#include <string.h>

static enum unpacking from_csv(const char *text, uint32_t *cells, int count)
{
    for (int i = 0;; i++) {
        text += strspn(text, ", \t\r\n");
        if (*text == '\0')
            return i == count ? UNPACKED : DAMAGED;
        if (!isdigit((unsigned char)*text) || (i % 65536 == 0 && task_abandoned()))
            return DAMAGED;
        if (i == count)
            return TOO_LONG;
        char *end = NULL;
        const unsigned long long whole = strtoull(text, &end, 10);
        /* Some tools write 5 as 5.0. */
        const double number = *end && strchr(".eE", *end) ? strtod(text, &end) : (double)whole;
        if (number > UINT32_MAX || number != floor(number))
            return DAMAGED;
        cells[i] = (uint32_t)number;
        text = end;
    }
}

bool decode_base64(const char *text, struct bytes *bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0;
    for (int held = 0; *text; text++) {
        const char *digit = strchr(digits, *text);
        if (!digit && !strchr("= \t\r\n", *text))
            return false;
        if (!digit)
            continue;
        bits = bits << 6 | (uint32_t)(digit - digits);
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes->data[bytes->size++] = (uint8_t)(bits >> held);
        }
    }
    return true;
}

static enum unpacking unpack(const char *method, struct bytes from, struct bytes to,
                             struct text *error)
{
    if (strcmp(method, "zstd") == 0)
        return unpack_zstd(from, to, error);
    if (strcmp(method, "zlib") == 0 || strcmp(method, "gzip") == 0)
        return unpack_zlib(from, to, error);
    if (*method) {
        text_set(error, "the compression '%.30s' is unknown; choose zlib, gzip or zstd", method);
        return NO_LIBRARY;
    }
    if (from.size != to.size)
        return from.size > to.size ? TOO_LONG : DAMAGED;
    memcpy(to.data, from.data, to.size);
    return UNPACKED;
}

static enum unpacking from_base64(const char *text, const char *method, uint32_t *cells, int count,
                                  struct text *error)
{
    struct bytes packed = {allocate(strlen(text) + 1, 1), 0};
    const struct bytes plain = {(uint8_t *)cells, count * sizeof *cells};
    const enum unpacking outcome =
        decode_base64(text, &packed) ? unpack(method, packed, plain, error) : DAMAGED;
    free(packed.data);
    for (int i = 0; outcome == UNPACKED && i < count; i++) {
        const uint8_t *byte = (const uint8_t *)&cells[i];
        cells[i] = byte[0] | byte[1] << 8 | byte[2] << 16 | (uint32_t)byte[3] << 24;
    }
    return outcome;
}

static enum unpacking from_list(const struct node *list, uint32_t *cells, int count)
{
    if (!list || list->number_count != count)
        return list && list->number_count > count ? TOO_LONG : DAMAGED;
    memcpy(cells, list->numbers, count * sizeof *cells);
    return UNPACKED;
}

bool tiled_read_patch(struct document *document, struct layer *layer, struct patch patch,
                      const struct node *data, const struct node *format)
{
    uint32_t *cells = document_add_patch(document, layer, patch);
    if (!cells)
        return false;
    const int count = patch.width * patch.height;
    const enum unpacking outcome = !data || !data->text || data->number_count
                                       ? from_list(data, cells, count)
                                   : strcmp(node_text(format, "encoding"), "base64") == 0
                                       ? from_base64(data->text, node_text(format, "compression"),
                                                     cells, count, document->error)
                                       : from_csv(data->text, cells, count);
    if (outcome == TOO_LONG || outcome == DAMAGED)
        text_set(document->error, "layer '%.60s' %s its stated %d by %d tiles; save it again",
                 layer->traits.name,
                 outcome == TOO_LONG ? "holds more than" : "is damaged, or holds less than",
                 patch.width, patch.height);
    return outcome == UNPACKED;
}

/* The encoding and the chunks are in the data or beside it, and a chunk has data or is data. */
bool tiled_read_data(struct document *document, struct layer *layer, const struct node *node,
                     struct patch whole)
{
    const struct node *data = node_child(node, "data"), *chunks = node_child(node, "chunks");
    const struct node *format = node_child(data, "encoding") ? data : node;
    EACH_CHILD (chunk, chunks ? chunks : data) {
        if (!chunks && !node_is(chunk, "chunk"))
            continue;
        const struct patch patch = {node_int(chunk, "x"), node_int(chunk, "y"),
                                    node_int(chunk, "width"), node_int(chunk, "height"), NULL};
        if (!tiled_read_patch(document, layer, patch, chunks ? node_child(chunk, "data") : chunk,
                              format))
            return false;
    }
    if (layer->patch_count > 0 || document->is_unbounded)
        return true;
    if (node_child(node, "width"))
        whole =
            (struct patch){.width = node_int(node, "width"), .height = node_int(node, "height")};
    return tiled_read_patch(document, layer, whole, data, format);
}
