/* The level as a game reads it: its objects, their properties and paths, and its tiles. */
#include "rule/interpreter.h"

#include "base/memory.h"
#include "map/selector.h"
#include "rule/game_run.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Pushes a table that calls can only read, and then the one that holds its contents. */
static void push_constant(lua_State *lua, const char *name)
{
    lua_newtable(lua);
    make_read_only(lua, name);
    push_contents(lua, lua_gettop(lua));
}

static void set_position(lua_State *lua, struct position position)
{
    lua_pushnumber(lua, position.x);
    lua_setfield(lua, -2, "x");
    lua_pushnumber(lua, position.y);
    lua_setfield(lua, -2, "y");
}

static void push_points(lua_State *lua, const struct position *points, int count)
{
    push_constant(lua, "a path");
    for (int i = 0; i < count; i++) {
        push_constant(lua, "a path");
        set_position(lua, points[i]);
        lua_pop(lua, 1);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_pop(lua, 1);
}

static void push_object(lua_State *lua, int object)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, script_of(lua)->objects);
    lua_rawgeti(lua, -1, object + 1);
    lua_remove(lua, -2);
}

static void push_props(lua_State *lua, const struct level_object *object)
{
    if (object->property_count == 0) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, script_of(lua)->no_props);
        return;
    }
    push_constant(lua, "props");
    for (int i = 0; i < object->property_count; i++) {
        const struct object_property *property = &object->properties[i];
        if (property->type == VALUE_TEXT)
            lua_pushstring(lua, property->text);
        else if (property->type == VALUE_NUMBER)
            push_number(lua, property->number);
        else if (property->type == VALUE_BOOLEAN)
            lua_pushboolean(lua, property->number != 0);
        else if (property->type == VALUE_OBJECT)
            push_object(lua, property->object);
        else
            push_points(lua, property->points, property->point_count);
        lua_setfield(lua, -2, property->name);
    }
    lua_pop(lua, 1);
}

static void fill_object(lua_State *lua, const struct level_object *object,
                        const struct placement *placement)
{
    set_position(lua, object->at);
    lua_pushstring(lua, object->name);
    lua_setfield(lua, -2, "name");
    push_props(lua, object);
    lua_setfield(lua, -2, "props");
    if (placement->path) {
        push_points(lua, placement->path, placement->path_count);
        lua_setfield(lua, -2, "path");
    }
    if (placement->herd != NO_HERD) {
        lua_pushinteger(lua, placement->id);
        lua_setfield(lua, -2, "id");
    }
}

/* Pops a table into a reference. */
static void replace_reference(lua_State *lua, int *reference)
{
    if (*reference)
        lua_rawseti(lua, LUA_REGISTRYINDEX, *reference);
    else
        *reference = luaL_ref(lua, LUA_REGISTRYINDEX);
}

/* Objects may refer to each other, so all are made before any is filled in. */
int tell_level(lua_State *lua)
{
    struct script *script = script_of(lua);
    const struct world *world = ((const struct game_run *)lua_touserdata(lua, 1))->world;
    const int count = map_object_count(&world->map);
    lua_newtable(lua);
    lua_newtable(
        lua); /* a game may make up selectors without end, so the collector may have them */
    lua_pushliteral(lua, "v");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    replace_reference(lua, &script->selections);
    lua_newtable(lua);
    make_read_only(lua, "props");
    replace_reference(lua, &script->no_props);
    lua_createtable(lua, count, 0);
    lua_pushvalue(lua, -1);
    replace_reference(lua, &script->objects);
    for (int i = 0; i < count; i++) {
        lua_newtable(lua);
        make_read_only(lua, "an object");
        lua_rawseti(lua, -2, i + 1);
    }
    for (int i = 0; i < count; i++, lua_pop(lua, 2)) {
        lua_rawgeti(lua, -1, i + 1);
        push_contents(lua, lua_gettop(lua));
        fill_object(lua, &world->map.contents->objects[i], &world->placements[i]);
    }
    return 0;
}

void push_object_member(lua_State *lua, int object, const char *name)
{
    if (object != NO_OBJECT) {
        push_object(lua, object);
        lua_getfield(lua, -1, name);
    } else if (strcmp(name, "props") == 0) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, script_of(lua)->no_props);
    } else {
        lua_pushstring(lua, strcmp(name, "name") == 0 ? "" : NULL);
    }
}

/* For each name that the selector at an index is tried on. */
static double work_to_match(lua_State *lua, int selector)
{
    return 1 + floor((double)lua_rawlen(lua, selector) / 32);
}

/* A selection is remembered, but costs the same each time, so that threads make no difference. */
static int find_objects(lua_State *lua)
{
    enum { SELECTOR = 1, SELECTIONS, CHOSEN };
    const struct map *map = &game_of(lua, "objects()")->world->map;
    const char *selector = luaL_checkstring(lua, SELECTOR);
    charge(lua, WORK_PER_VIEW + work_to_match(lua, SELECTOR) * (1 + map_object_count(map)));
    lua_settop(lua, SELECTOR);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, script_of(lua)->selections);
    if (lua_getfield(lua, SELECTIONS, selector) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        for (int i = 0, count = 0; i < map_object_count(map); i++) {
            if (selector_chooses(selector, &map->contents->objects[i])) {
                push_object(lua, i);
                lua_rawseti(lua, CHOSEN, ++count);
            }
        }
        lua_pushvalue(lua, CHOSEN);
        lua_setfield(lua, SELECTIONS, selector);
    }
    const int count = (int)lua_rawlen(lua, CHOSEN);
    lua_createtable(lua, count, 0);
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(lua, CHOSEN, i);
        lua_rawseti(lua, -2, i);
    }
    return 1;
}

static void push_tile(lua_State *lua, const struct tile_layer *layer, int32_t tile)
{
    if (layer->has_characters)
        lua_pushfstring(lua, "%U", (long)tile);
    else
        lua_pushinteger(lua, tile);
}

/* With no layer named, the topmost tile there. */
static int find_tile(lua_State *lua)
{
    const struct map *map = &game_of(lua, "tile()")->world->map;
    const float x = check_measure(lua, 1), y = check_measure(lua, 2);
    const struct cell cell = {(int)floorf(x), (int)floorf(y)};
    const char *name = luaL_optstring(lua, 3, NULL);
    bool has_layer = !name;
    for (int i = map->contents ? map->contents->layer_count : 0; i-- > 0;) {
        const struct tile_layer *layer = &map->contents->layers[i];
        charge(lua, work_to_match(lua, 3));
        if (name && !selector_has_name(name, layer->name))
            continue;
        has_layer = true;
        if (map_contains(map, cell) && layer->tiles[map_index(map, cell)] != NO_TILE) {
            push_tile(lua, layer, layer->tiles[map_index(map, cell)]);
            return 1;
        }
    }
    if (has_layer) {
        lua_pushnil(lua);
        return 1;
    }
    struct spelling spelling = {.typed = name};
    for (int i = 0; map->contents && i < map->contents->layer_count; i++)
        spelling_offer(&spelling, map->contents->layers[i].name);
    fail(lua, "the level has no layer of tiles named '%.60s'%s%.60s", name,
         *spelling.nearest.chars ? "; the nearest is " : "", spelling.nearest.chars);
}

/* A - straight after a letter or a digit joins words, and is no sign. */
static int find_numbers(lua_State *lua)
{
    static const char digits[] = "0123456789";
    size_t length;
    const char *text = luaL_checklstring(lua, 1, &length), *place = text;
    charge(lua, (double)length);
    lua_newtable(lua);
    for (int count = 0; (place = strpbrk(place, digits));) {
        const bool has_sign = place > text && place[-1] == '-' &&
                              (place == text + 1 || !isalnum((unsigned char)place[-2]));
        const char *start = place - has_sign;
        place += strspn(place, digits);
        if (*place == '.' && strspn(place + 1, digits) > 0)
            place += 1 + strspn(place + 1, digits);
        push_number(lua, strtod(text_of("%.*s", (int)(place - start), start).chars, NULL));
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

static double read_coordinate(lua_State *lua, const char *name, int place)
{
    const int point = lua_gettop(lua);
    if (!lua_istable(lua, point) ||
        (lua_getfield(lua, point, name) != LUA_TNUMBER &&
         lua_geti(lua, point, place) != LUA_TNUMBER) ||
        isnan(lua_tonumber(lua, -1)))
        fail(lua, "path must return a list of points, each as { x = 3.5, y = 4.5 }");
    const double value = (double)check_measure(lua, -1);
    lua_settop(lua, point);
    return value;
}

int call_path(lua_State *lua)
{
    const struct actor *actor = script_of(lua)->actor;
    struct world *world = actor->around->game->world;
    struct placement *placement = &world->placements[actor->index];
    placement->path = NULL;
    placement->path_count = 0;
    world->paths_hash = hash_add(world->paths_hash, actor->index + 1);
    lua_pushvalue(lua, lua_upvalueindex(1));
    push_object(lua, actor->index);
    lua_call(lua, 1, 1);
    if (!lua_toboolean(lua, -1))
        return 0;
    if (!lua_istable(lua, -1))
        fail(lua, "path must return a list of points, or nothing; not %.60s",
             describe(lua, -1).chars);

    for (int capacity = 0; lua_geti(lua, -1, placement->path_count + 1) != LUA_TNIL;
         lua_pop(lua, 1)) {
        charge(lua, WORK_PER_VIEW);
        const struct position point = {read_coordinate(lua, "x", 1), read_coordinate(lua, "y", 2)};
        placement->path = placement->own_path =
            grow(placement->own_path, &capacity, placement->path_count + 1, sizeof point);
        placement->own_path[placement->path_count++] = point;
        world->paths_hash = hash_words(world->paths_hash, &point, sizeof point / sizeof(uint32_t));
    }
    return 0;
}

void open_objects(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"objects", find_objects}, {"tile", find_tile}, {"numbers", find_numbers}, {0}};
    luaL_setfuncs(lua, functions, 0);
}
