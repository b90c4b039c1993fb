#include "editors/editor.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/task.h"
#include "editors/choose.h"
#include "editors/formats.h"
#include "map/flood.h"
#include "map/selector.h"

#include <string.h>

struct parsed_file *parsed_file_open(const char *path)
{
    struct parsed_file *file = allocate(1, sizeof *file);
    struct text error;
    if (lines_read(&file->lines, path, &error) && editor_claims(&file->lines))
        file->root = format_parse(&file->pool, &file->lines, &error);
    if (file->root)
        return file;
    parsed_file_close(file);
    return NULL;
}

void parsed_file_close(struct parsed_file *file)
{
    if (!file)
        return;
    node_pool_free(&file->pool);
    lines_free(&file->lines);
    free(file);
}

bool editor_claims(const struct lines *lines)
{
    return format_of(lines);
}

static bool open_document(struct document *document, const struct lines *lines,
                          struct level_options options, struct text *error)
{
    *document = (struct document){.path = lines->name, .options = options, .error = error};
    const struct format *format = format_of(lines);
    document->is_no_level = !format->read;
    if (document->is_no_level)
        return FAIL(error, "this is %s", format->refusal);
    const struct node *root =
        options.parsed ? options.parsed->root : format_parse(&document->pool, lines, error);
    return root && format->read(document, root) && document_index(document);
}

static void find_outside(const struct document *document, struct raster *raster, struct map *map)
{
    memset(raster->covered, 0, map_area(map));
    EACH_LAYER (layer, document)
        raster_cover_tiles(raster, layer);
    for (int i = 0; i < map_area(map); i++)
        raster->covered[i] = !raster->covered[i];
    flood_find_outside(map, raster->covered);
}

static void note_the_rest(const struct document *document, const struct contents *contents,
                          struct note *note)
{
    const struct level_options *options = &document->options;
    if (document->remark)
        text_add(&note->remarks, "; %s", document->remark);
    if (document->large_tiles)
        text_add(&note->remarks,
                 "; some tiles of '%.30s' reach over other cells, yet are wall only in their own",
                 document->large_tiles);
    const struct text left = contents_left_over(contents, options->claimed, options->claimed_count);
    if (left.chars[0] && !options->is_played && !options->advice)
        text_add(&note->remarks, "; nothing stands for %s", left.chars);
    if (contents->corner.x != 0 || contents->corner.y != 0)
        text_add(&note->remarks, "; the cell 0,0 here is %d,%d in the editor", contents->corner.x,
                 contents->corner.y);
    if (document->level_count > 1 && !options->level && !options->level_name)
        text_add(&note->remarks, "; this is the first of %d levels, and --level picks another",
                 document->level_count);
}

static bool make_map(struct document *document, struct raster *raster, struct map *map,
                     struct note *note)
{
    struct contents *contents = map->contents = contents_create();
    if (!choose_roles(document) || !choose_walls(document, raster, contents, note))
        return false;
    map_init(map, raster->width, raster->height);
    map->contents = contents;
    for (int i = 0; i < map_area(map); i++)
        if (raster->covered[i])
            map_set_wall(map, map_cell(map, i), true);
    if (!gather_objects(document, raster, map, note))
        return false;
    choose_places(map, document->options.claimed_count > 0, note);
    map->tile_pixels = document->has_pixels ? (float)raster->cell.x : 0;
    if (document->is_unbounded || document->has_physics)
        contents->corner =
            (struct cell){(int)fmax(fmin(round(raster->origin.x / raster->cell.x), 1e9), -1e9),
                          (int)fmax(fmin(round(raster->origin.y / raster->cell.y), 1e9), -1e9)};
    find_outside(document, raster, map);
    note_the_rest(document, contents, note);
    return true;
}

bool editor_read(struct map *map, const struct lines *lines, struct level_options options,
                 struct text *message)
{
    struct document document;
    struct raster raster = {0};
    struct note note = {0};
    *map = (struct map){0};
    const bool made = open_document(&document, lines, options, message) &&
                      make_map(&document, &raster, map, &note);
    const bool ok = task_abandoned() ? FAIL(message, "interrupted") : made;
    raster_free(&raster);
    document_free(&document);
    if (ok) {
        *message = note_text(&note, &options);
    } else {
        map_free(map);
        lines_locate(lines, -1, message);
    }
    return ok;
}

int editor_level_count(const struct lines *lines)
{
    struct document document;
    struct text error;
    const bool ok = open_document(&document, lines, (struct level_options){0}, &error);
    int count = document.level_count;
    for (int i = 0; ok && document.level_count == 0 && i < document.layer_count; i++)
        count += layer_is_grid(&document.layers[i]);
    document_free(&document);
    return max_int(count, ok);
}

int editor_level_names(const struct lines *lines, struct strings *names)
{
    struct document document;
    struct text error;
    open_document(&document, lines, (struct level_options){0}, &error);
    for (int i = 0; i < document.level_count; i++)
        strings_add(names, document.levels[i]);
    const int count = max_int(document.level_count, !document.is_no_level);
    document_free(&document);
    return count;
}

bool editor_list(FILE *stream, const struct lines *lines, struct level_options options,
                 struct text *error)
{
    struct document document;
    const bool ok = open_document(&document, lines, options, error);
    if (ok)
        listing_print(stream, &document);
    else
        lines_locate(lines, -1, error);
    document_free(&document);
    return ok;
}
