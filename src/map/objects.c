#include "map/objects.h"

#include "base/bounds.h"
#include "base/memory.h"

struct contents *contents_create(void)
{
    struct contents *contents = allocate(1, sizeof *contents);
    atomic_init(&contents->users, 1);
    return contents;
}

struct contents *contents_share(struct contents *contents)
{
    if (contents)
        atomic_fetch_add(&contents->users, 1);
    return contents;
}

void object_free(struct level_object *object)
{
    for (int i = 0; i < object->property_count; i++) {
        free(object->properties[i].name);
        free(object->properties[i].text);
        free(object->properties[i].points);
    }
    free(object->properties);
    free(object->name);
    free(object->sort);
    free(object->cells);
    free(object->path);
    strings_free(&object->labels);
}

void contents_release(struct contents *contents)
{
    if (!contents || atomic_fetch_sub(&contents->users, 1) > 1)
        return;
    for (int i = 0; i < contents->object_count; i++)
        object_free(&contents->objects[i]);
    for (int i = 0; i < contents->layer_count; i++) {
        free(contents->layers[i].name);
        free(contents->layers[i].tiles);
    }
    free(contents->solid);

    free(contents->player);
    free(contents->goal);
    free(contents->objects);
    free(contents->layers);
    free(contents);
}

struct level_object *contents_add_object(struct contents *contents, const char *name,
                                         const char *sort)
{
    contents->objects = grow(contents->objects, &contents->object_capacity,
                             contents->object_count + 1, sizeof *contents->objects);
    struct level_object *object = &contents->objects[contents->object_count++];
    *object = (struct level_object){
        .name = string_copy(name), .sort = string_copy(sort), .tile = NO_TILE};
    return object;
}

struct object_property *object_add_property(struct level_object *object, const char *name,
                                            const char *text)
{
    object->properties = grow(object->properties, &object->property_capacity,
                              object->property_count + 1, sizeof *object->properties);
    struct object_property *property = &object->properties[object->property_count++];
    *property = (struct object_property){.name = string_copy(name), .text = string_copy(text)};
    return property;
}

struct tile_layer *contents_add_layer(struct contents *contents, const char *name, int area)
{
    if ((int64_t)area * (contents->layer_count + 1) > MAX_LAYER_CELLS)
        return NULL;
    contents->layers = grow(contents->layers, &contents->layer_capacity, contents->layer_count + 1,
                            sizeof *contents->layers);
    struct tile_layer *layer = &contents->layers[contents->layer_count++];
    *layer = (struct tile_layer){.name = string_copy(name),
                                 .tiles = allocate(area, sizeof *layer->tiles)};
    for (int i = 0; i < area; i++)
        layer->tiles[i] = NO_TILE;
    return layer;
}

void object_place(struct level_object *object, struct cell cell)
{
    object->at = (struct position){cell.x + 0.5, cell.y + 0.5};
    object->cells = duplicate(&cell, 1, sizeof cell);
    object->cell_count = 1;
}
