/* What a selector can choose, with counts: in full for --layers, and in a line for errors. */
#include "editors/choose.h"

#include "base/counts.h"
#include "base/printable.h"
#include "editors/names.h"

static void count_label(struct counts *counts, const char *sort, const char *name,
                        const char *value, int64_t times)
{
    if (*name)
        counts_add(
            counts,
            text_of("%s %.200s%s%.200s", sort, name, value ? "=" : "", value ? value : "").chars,
            times);
}

static void count_traits(struct counts *counts, const struct traits *traits, const char *tag,
                         int64_t times)
{
    count_label(counts, "class", traits->class, NULL, times);
    for (int i = 0; i < traits->tag_count; i++)
        count_label(counts, tag, traits->tags[i], NULL, times);
    for (int i = 0; i < traits->property_count; i++)
        count_label(counts, "property", traits->properties[i].name,
                    traits->properties[i].type < VALUE_OBJECT ? traits->properties[i].value : "*",
                    times);
}

static void count_layer(struct counts *counts, const struct layer *layer)
{
    count_traits(counts, &layer->traits, "group", layer_filled(layer));
    EACH_ITEM (item, layer) {
        struct traits traits = *item->traits;
        if (layer->kind == INT_GRID && item->id) {
            count_label(counts, "value", text_of("%u", item->id).chars,
                        *traits.class ? traits.class : NULL, item->count);
            traits.name = traits.class = "";
        }
        count_label(counts, "name", traits.name, NULL, item->count);
        count_traits(counts, &traits, layer->kind == INT_GRID ? "group" : "tag", item->count);
        count_label(counts, "property", item->tile && item->tile->shaped ? SHAPED_TERM : "", NULL,
                    item->count);
    }
}

static struct text size_of(const struct layer *layer)
{
    static const char *const nouns[] = {[TILE_LAYER] = "tile",
                                        [INT_GRID] = "IntGrid cell",
                                        [OBJECT_LAYER] = "object",
                                        [AUTO_LAYER] = "automatic tile"};
    const int64_t count = layer_filled(layer);
    return text_of("%s %s%s", text_count(count).chars, nouns[layer->kind], plural((double)count));
}

struct text listing_summary(const struct document *document)
{
    enum { MOST_SHOWN = 8 };
    struct text summary = {0};
    struct counts counts = {0};
    int layers = 0;
    EACH_LAYER (layer, document) {
        if (!layer->is_derived && ++layers <= MOST_SHOWN)
            text_list(
                &summary,
                text_of("layer '%.30s' (%s)", layer->traits.name, size_of(layer).chars).chars);
        if (counts.names.count <= MOST_SHOWN)
            count_layer(&counts, layer);
    }
    for (int i = 0; i < counts.names.count && i < MOST_SHOWN; i++)
        text_list(&summary,
                  text_of("%.50s (%s)", counts_name(&counts, i), text_count(counts.times[i]).chars)
                      .chars);
    if (layers > MOST_SHOWN || counts.names.count > MOST_SHOWN)
        text_add(&summary, " and more, which 'scurry map --layers' lists");
    counts_free(&counts);
    return layers > 0 ? summary : text_of("no layers");
}

static void print_line(FILE *stream, struct text line)
{
    print_safely(stream, line.chars);
    fputc('\n', stream);
}

/* Several to a line, as there may be thousands. */
static void print_numbers(FILE *stream, const struct layer *layer)
{
    enum { ON_A_LINE = 6 };
    struct counts numbers = {0};
    EACH_ITEM (item, layer)
        if (item->id && layer->kind != INT_GRID)
            counts_add(&numbers, text_of("%d", (int)item_number(layer, item)).chars, item->count);
    for (int i = 0; i < numbers.names.count; i++)
        fprintf(stream, "  tile=%s: %s%s", counts_name(&numbers, i),
                text_count(numbers.times[i]).chars,
                (i + 1) % ON_A_LINE == 0 || i + 1 == numbers.names.count ? "\n" : "");
    counts_free(&numbers);
}

void listing_print(FILE *stream, const struct document *document)
{
    for (int i = 0; i < document->level_count; i++)
        print_line(stream, text_of("level %d: %s%s", i + 1, document->levels[i],
                                   i == document->level ? " (listed below)" : ""));
    EACH_LAYER (layer, document) {
        if (layer->is_derived)
            continue;
        struct counts counts = {0};
        count_layer(&counts, layer);
        print_line(stream, text_of("layer %.200s: %s", layer->traits.name, size_of(layer).chars));
        for (int i = 0; i < counts.names.count; i++)
            print_line(stream, text_of("  %s: %s", counts_name(&counts, i),
                                       text_count(counts.times[i]).chars));
        counts_free(&counts);
        print_numbers(stream, layer);
    }
    if (document->missing_tileset)
        print_line(stream, text_of("missing tileset: %s", document->missing_tileset));
}
