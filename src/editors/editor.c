#include "editors/editor.h"

#include "base/numbers.h"
#include "base/task.h"
#include "editors/choose.h"
#include "map/flood.h"

#include <string.h>

static bool mentions(const struct lines *lines, const char *sign)
{
    for (int i = 0; i < lines->count; i++)
        if (strstr(lines->line[i], sign))
            return true;
    return false;
}

/* Other XML and JSON may well be rows of cells in a wrapper, which level/ reads. */
bool editor_claims(const struct lines *lines)
{
    static const struct {
        char opener;
        const char *sign;
    } signs[] = {
        {'<', " tilewidth="},        {'<', " orientation="},   {'<', "<tileset"},
        {'<', "<template"},          {'<', "<!ENTITY"},        {'<', "encoding=\"base64\""},
        {'<', "<tile gid="},         {'<', "<chunk "},         {'<', "<map version"},
        {'{', "\"tilewidth\""},      {'{', "\"tilelayer\""},   {'{', "\"compressionlevel\""},
        {'{', "\"infinite\""},       {'{', "\"jsonVersion\""}, {'{', "\"__header__\""},
        {'{', "\"layerInstances\""}, {'{', "\"intGridCsv\""},  {'{', "\"ogmoVersion\""},
        {'{', "\"gridCellWidth\""},
    };
    int line = 0;
    while (line < lines->count && !*skip_blanks(lines->line[line]))
        line++;
    const char *start = line < lines->count ? skip_blanks(lines->line[line]) : "";
    for (int i = 0; i < COUNT_OF(signs); i++)
        if (*start == signs[i].opener && mentions(lines, signs[i].sign))
            return true;
    if (strncmp(start, "<?xml", 5) == 0)
        return lines->count - line <= 2 && !mentions(lines, ",");
    return *start == '{' && mentions(lines, "\":") && !mentions(lines, "[");
}

static bool open_document(struct document *document, const struct lines *lines,
                          struct level_options options, struct text *error)
{
    *document = (struct document){.path = lines->name, .options = options, .error = error};
    const struct node *root = document_parse(document, lines);
    if (!root)
        return false;
    if (node_child(root, "jsonVersion") || node_child(root, "layerInstances"))
        return ldtk_read(document, root);
    if (node_is(root, "map") || (node_child(root, "tilewidth") && node_child(root, "layers")))
        return tiled_read(document, root);
    const char *what = node_is(root, "template") || node_child(root, "object") ? "a Tiled template"
                       : node_child(root, "tilewidth")                         ? "a Tiled tileset"
                       : node_child(root, "ogmoVersion")                       ? "from Ogmo Editor"
                       : *root->name ? "XML of another kind"
                                     : "JSON of another kind";
    return FAIL(error, "this is %s; give a Tiled map, an LDtk project, or a grid exported as CSV",
                what);
}

static void find_outside(const struct document *document, struct raster *raster, struct map *map)
{
    memset(raster->covered, 0, map_area(map));
    for (int i = 0; i < document->layer_count; i++)
        raster_tiles(raster, &document->layers[i], any_tile);
    for (int i = 0; i < map_area(map); i++)
        raster->covered[i] = !raster->covered[i];
    flood_find_outside(map, raster->covered);
}

static bool make_map(const struct document *document, struct raster *raster, struct map *map,
                     struct text *note)
{
    if (!choose_walls(document, raster, note))
        return false;
    map_init(map, raster->width, raster->height);
    for (int i = 0; i < map_area(map); i++)
        if (raster->covered[i])
            map_set_wall(map, map_cell(map, i), true);
    if (map->open_count == 0)
        return FAIL(document->error,
                    "no cell is empty, so all would be wall: name the walls with --walls or "
                    "--solid; it has %s",
                    listing_summary(document).chars);
    if (!choose_marks(document, raster, map, note))
        return false;
    map->tile_pixels = document->has_pixels ? (float)raster->cell.x : 0;
    find_outside(document, raster, map);
    if (document->level_count > 1 && !document->options.level && !document->options.level_name)
        text_add(note, "; this is the first of %d levels, and --level picks another",
                 document->level_count);
    return true;
}

bool editor_read(struct map *map, const struct lines *lines, struct level_options options,
                 struct text *message)
{
    struct document document;
    struct raster raster = {0};
    struct text note = {0};
    *map = (struct map){0};
    const bool made = open_document(&document, lines, options, message) &&
                      make_map(&document, &raster, map, &note);
    const bool ok = task_abandoned() ? FAIL(message, "interrupted") : made;
    free(raster.covered);
    document_free(&document);
    if (ok) {
        *message = note;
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
    for (int i = 0; ok && !document.is_ldtk && i < document.layer_count; i++)
        count += layer_is_grid(&document.layers[i]);
    document_free(&document);
    return max_int(count, ok);
}

bool editor_list(FILE *stream, const struct lines *lines, struct level_options options,
                 struct text *error)
{
    if (!editor_claims(lines))
        return FAIL_AT(error, lines, -1,
                       "this has no layers; --layers is for Tiled's and LDtk's files");
    struct document document;
    const bool ok = open_document(&document, lines, options, error);
    if (ok)
        listing_print(stream, &document);
    else
        lines_locate(lines, -1, error);
    document_free(&document);
    return ok;
}
