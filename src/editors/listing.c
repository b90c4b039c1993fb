/* What a level holds, with counts: in full for --layers, and in a line for errors. */
#include "editors/choose.h"

#include "base/numbers.h"
#include "base/printable.h"
#include "base/task.h"

#include <string.h>

enum { MOST_ENTRIES = 64 };

/* Starts zeroed. */
struct census {
    struct entry {
        char label[96];
        int64_t count;
    } entries[MOST_ENTRIES];
    int count;
    bool overflowed;
};

static void count_in(struct census *census, const char *sort, const char *name, const char *value,
                     int64_t count)
{
    struct entry entry = {.count = count};
    if (!*name)
        return;
    snprintf(entry.label, sizeof entry.label, "%s %.40s%s%.30s", sort, name, value ? "=" : "",
             value ? value : "");
    for (int i = 0; i < census->count; i++)
        if (strcmp(census->entries[i].label, entry.label) == 0) {
            census->entries[i].count += count;
            return;
        }
    if (census->count < MOST_ENTRIES)
        census->entries[census->count++] = entry;
    else
        census->overflowed = true;
}

static void count_tiles(struct census *census, const struct document *document,
                        const struct layer *layer, uint32_t id, int count)
{
    const struct tile *tile = layer_tile(document, layer, id);
    if (layer->kind == INT_GRID && id != 0)
        count_in(census, "value", text_of("%u", id).chars, tile && *tile->name ? tile->name : NULL,
                 count);
    if (!tile || layer->kind == INT_GRID)
        return;
    count_in(census, "class", tile->name, NULL, count);
    count_in(census, "with", tile->shaped ? "collision shapes" : "", NULL, count);
    for (int i = 0; i < tile->property_count; i++)
        count_in(census, "property", tile->properties[i].name, tile->properties[i].value, count);
}

static void count_layer(struct census *census, const struct document *document,
                        const struct layer *layer)
{
    for (int i = 0; i < layer->object_count; i++) {
        count_in(census, "name", layer->objects[i].name, NULL, 1);
        count_in(census, "class", layer->objects[i].class, NULL, 1);
        EACH_CHILD (tag, layer->objects[i].tags)
            count_in(census, "tag", tag->text ? tag->text : "", NULL, 1);
    }
    for (int i = 0; i < layer->patch_count; i++) {
        const uint32_t *cells = layer->patches[i].cells;
        const int area = layer->patches[i].width * layer->patches[i].height;
        for (int start = 0, end = 0; start < area && !task_abandoned(); start = end) {
            while (end < area && cells[end] == cells[start])
                end++;
            count_tiles(census, document, layer, cells[start], end - start);
        }
    }
}

static struct text contents(const struct layer *layer)
{
    static const char *const nouns[] = {[TILE_LAYER] = "tile",
                                        [INT_GRID] = "IntGrid cell",
                                        [OBJECT_LAYER] = "object",
                                        [AUTO_LAYER] = "automatic tile"};
    const int64_t count = layer->object_count + raster_tiles(NULL, layer, any_tile);
    return text_of("%s %s%s", text_count(count).chars, nouns[layer->kind], plural((double)count));
}

struct text listing_summary(const struct document *document)
{
    enum { MOST_SHOWN = 8 };
    struct text summary = {0};
    struct census census = {0};
    int layers = 0;
    for (int i = 0; i < document->layer_count; i++) {
        const struct layer *layer = &document->layers[i];
        if (!layer->unlisted && ++layers <= MOST_SHOWN)
            text_list(&summary,
                      text_of("layer '%.30s' (%s)", layer->name, contents(layer).chars).chars);
        count_layer(&census, document, layer);
    }
    for (int i = 0; i < min_int(census.count, MOST_SHOWN); i++)
        text_list(&summary, text_of("%s (%s)", census.entries[i].label,
                                    text_count(census.entries[i].count).chars)
                                .chars);
    if (layers > MOST_SHOWN || census.count > MOST_SHOWN)
        text_add(&summary, " and more, which 'scurry map --layers' lists");
    return layers > 0 ? summary : text_of("no layers");
}

static void print_line(FILE *stream, struct text line)
{
    print_safely(stream, line.chars);
    fputc('\n', stream);
}

void listing_print(FILE *stream, const struct document *document)
{
    for (int i = 0; i < document->level_count; i++)
        print_line(stream, text_of("level %d: %s%s", i + 1, document->levels[i],
                                   i == document->level ? " (listed below)" : ""));
    for (int i = 0; i < document->layer_count; i++) {
        const struct layer *layer = &document->layers[i];
        if (layer->unlisted)
            continue;
        struct census census = {0};
        count_layer(&census, document, layer);
        print_line(stream, text_of("layer %.200s: %s", layer->name, contents(layer).chars));
        for (int j = 0; j < census.count; j++)
            print_line(stream, text_of("  %s: %s", census.entries[j].label,
                                       text_count(census.entries[j].count).chars));
        if (census.overflowed)
            fputs("  and more\n", stream);
    }
    if (document->missing_tileset)
        print_line(stream, text_of("missing tileset: %s", document->missing_tileset));
}
