/*
 * object 'NAME 'SORT SOURCE TILE START TAKEN X Y DEGREES  N 'LABEL...  N X Y...  N X Y...
 * property OBJECT 'NAME 'TEXT TYPE NUMBER OTHER  N X Y...
 * tiles 'NAME CHARACTERS  TIMES TILE...
 *
 * An object's lists are its labels, cells and path. In a text, %XX stands for a byte.
 */
#include "map/object_lines.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

static void write_text(FILE *stream, const char *text)
{
    fputs(" '", stream);
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++)
        fprintf(stream, *byte > ' ' && *byte < 0x7f && *byte != '%' ? "%c" : "%%%02X", *byte);
}

static void write_positions(FILE *stream, const struct position *points, int count)
{
    fprintf(stream, " %d", count);
    for (int i = 0; i < count; i++)
        fprintf(stream, " %.17g %.17g", points[i].x, points[i].y);
    fputc('\n', stream);
}

static void write_object(FILE *stream, const struct level_object *object)
{
    fputs("object", stream);
    write_text(stream, object->name);
    write_text(stream, object->sort);
    fprintf(stream, " %d %d %d %d %.17g %.17g %.17g %d", (int)object->source, (int)object->tile,
            object->is_start, object->is_taken, object->at.x, object->at.y, object->degrees,
            object->labels.count);
    for (int i = 0; i < object->labels.count; i++)
        write_text(stream, object->labels.items[i]);
    fprintf(stream, " %d", object->cell_count);
    for (int i = 0; i < object->cell_count; i++)
        fprintf(stream, " %d %d", object->cells[i].x, object->cells[i].y);
    write_positions(stream, object->path, object->path_count);
}

static void write_property(FILE *stream, int owner, const struct object_property *property)
{
    fprintf(stream, "property %d", owner);
    write_text(stream, property->name);
    write_text(stream, property->text);
    fprintf(stream, " %d %.17g %d", (int)property->type, property->number, property->object);
    write_positions(stream, property->points, property->point_count);
}

static void write_tiles(FILE *stream, const struct tile_layer *layer, int area)
{
    fputs("tiles", stream);
    write_text(stream, layer->name);
    fprintf(stream, " %d", layer->has_characters);
    for (int start = 0, end = 0; start < area; start = end) {
        while (end < area && layer->tiles[end] == layer->tiles[start])
            end++;
        fprintf(stream, " %d %d", end - start, (int)layer->tiles[start]);
    }
    fputc('\n', stream);
}

void contents_write(FILE *stream, const struct contents *contents, const struct map *map)
{
    if (!contents)
        return;
    for (int i = 0; i < contents->object_count; i++)
        write_object(stream, &contents->objects[i]);
    /* These come after all the objects, as they may refer to any. */
    for (int i = 0; i < contents->object_count; i++)
        for (int j = 0; j < contents->objects[i].property_count; j++)
            write_property(stream, i, &contents->objects[i].properties[j]);
    for (int i = 0; i < contents->layer_count; i++)
        write_tiles(stream, &contents->layers[i], map_area(map));
}

int64_t contents_count_lines(const struct contents *contents)
{
    int64_t count = contents ? contents->object_count + contents->layer_count : 0;
    for (int i = 0; contents && i < contents->object_count; i++)
        count += contents->objects[i].property_count;
    return count;
}

/* To be freed. */
static char *as_text(const struct map *map)
{
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        out_of_memory();
    for (int i = 0; i < map->goal_count; i++)
        fprintf(stream, "%d,%d\n", map->goals[i].x, map->goals[i].y);
    contents_write(stream, map->contents, map);
    if (fclose(stream) != 0)
        out_of_memory();
    return text;
}

bool maps_hold_the_same(const struct map *a, const struct map *b)
{
    char *first = as_text(a), *second = as_text(b);
    const bool same = strcmp(first, second) == 0;
    free(first);
    free(second);
    return same;
}

/* After a fault, every word reads as the least that it may be, so one check at the end will do. */
struct line_scanner {
    char *at;
    bool failed;
};

static double take_number(struct line_scanner *scanner, double low, double high)
{
    const char *start = scanner->at;
    const double number = strtod(start, &scanner->at);
    scanner->failed |= scanner->at == start || !(number >= low && number <= high);
    return scanner->failed ? low : number;
}

static int take_int(struct line_scanner *scanner, int low, int high)
{
    const double number = take_number(scanner, low, high);
    scanner->failed |= number != floor(number);
    return (int)number;
}

/* Of a list, which cannot have more items than the line has characters left. */
static int take_count(struct line_scanner *scanner, int least)
{
    const int count = take_int(scanner, least, (int)strlen(scanner->at));
    return scanner->failed ? 0 : count;
}

/* It is decoded in place, one byte to the left, which makes room for its end. */
static const char *take_text(struct line_scanner *scanner)
{
    char *at = scanner->at + strspn(scanner->at, " "), *text = at, *end = at;
    scanner->failed |= *at != '\'';
    if (scanner->failed)
        return "";
    for (at++; *at && *at != ' '; end++) {
        const bool escaped =
            *at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        *end = (char)(escaped ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at);
        at += escaped ? 3 : 1;
    }
    *end = '\0';
    scanner->at = at;
    return text;
}

static struct position *take_positions(struct line_scanner *scanner, int *count)
{
    const double farthest = 0x1p30;
    *count = take_count(scanner, 0);
    struct position *points = *count > 0 ? allocate(*count, sizeof *points) : NULL;
    for (int i = 0; i < *count; i++) {
        points[i].x = take_number(scanner, -farthest, farthest);
        points[i].y = take_number(scanner, -farthest, farthest);
    }
    return points;
}

static void read_object(struct line_scanner *scanner, struct contents *contents,
                        const struct map *map)
{
    const char *name = take_text(scanner), *sort = take_text(scanner);
    struct level_object *object = contents_add_object(contents, name, sort);
    object->source = (enum object_source)take_int(scanner, FROM_EDITOR, FROM_SHEET);
    object->tile = take_int(scanner, NO_TILE, INT32_MAX);
    object->is_start = take_int(scanner, 0, 1);
    object->is_taken = take_int(scanner, 0, 1);
    object->at.x = take_number(scanner, 0, nextafter(map->width, 0));
    object->at.y = take_number(scanner, 0, nextafter(map->height, 0));
    object->degrees = take_number(scanner, -0x1p32, 0x1p32);
    for (int left = take_count(scanner, 0); left > 0; left--)
        strings_add(&object->labels, take_text(scanner));
    object->cell_count = take_count(scanner, 1);
    object->cells = allocate(object->cell_count, sizeof *object->cells);
    for (int i = 0; i < object->cell_count; i++) {
        object->cells[i].x = take_int(scanner, 0, map->width - 1);
        object->cells[i].y = take_int(scanner, 0, map->height - 1);
    }
    object->path = take_positions(scanner, &object->path_count);
    scanner->failed |= contents->object_count > MAX_OBJECTS;
}

static void read_property(struct line_scanner *scanner, struct contents *contents)
{
    const int last = contents->object_count - 1, owner = take_int(scanner, 0, last);
    const char *name = take_text(scanner), *text = take_text(scanner);
    if (scanner->failed)
        return;
    struct object_property *property = object_add_property(&contents->objects[owner], name, text);
    property->type = (enum value_type)take_int(scanner, VALUE_TEXT, VALUE_POINTS);
    property->number = take_number(scanner, -DBL_MAX, DBL_MAX);
    property->object = take_int(scanner, 0, last);
    property->points = take_positions(scanner, &property->point_count);
}

static void read_tiles(struct line_scanner *scanner, struct contents *contents, int area)
{
    struct tile_layer *layer = contents_add_layer(contents, take_text(scanner), area);
    scanner->failed |= !layer;
    if (!layer)
        return;
    layer->has_characters = take_int(scanner, 0, 1);
    for (int filled = 0; filled < area && !scanner->failed;) {
        const int end = filled + take_int(scanner, 1, area - filled);
        const int32_t tile = take_int(scanner, NO_TILE, INT32_MAX);
        scanner->failed |=
            layer->has_characters && tile != NO_TILE && (tile < 0 || tile > 0x10ffff);
        while (filled < end)
            layer->tiles[filled++] = tile;
    }
}

bool contents_read_line(struct contents *contents, const struct map *map, const char *line,
                        struct text *error)
{
    const struct text keyword = text_take(&line, " ");
    char *rest = string_copy(line);
    struct line_scanner scanner = {rest, false};
    if (strcmp(keyword.chars, "object") == 0)
        read_object(&scanner, contents, map);
    else if (strcmp(keyword.chars, "property") == 0)
        read_property(&scanner, contents);
    else if (strcmp(keyword.chars, "tiles") == 0)
        read_tiles(&scanner, contents, map_area(map));
    else
        scanner.failed = true;
    const bool ok = !scanner.failed && scanner.at[strspn(scanner.at, " \t")] == '\0';
    free(rest);
    return ok || FAIL(error,
                      "this '%.20s' line is damaged, or does not fit the map; save the scene again",
                      keyword.chars);
}
