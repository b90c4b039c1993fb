/* What a call can sense of the map, how it moves, and how it gives its reasons. */
#include "rule/interpreter.h"

#include "base/angle.h"
#include "base/numbers.h"
#include "map/ray.h"

#include <stdlib.h>
#include <string.h>

enum { SEEN = 114, HIDDEN = 167, FELT = 220, UNFELT = 244, ROUTE_END = 75 };

struct actor *actor_of(lua_State *lua, const char *what)
{
    struct actor *actor = script_of(lua)->actor;
    if (!actor)
        fail(lua,
             "%s has no meaning at the top level, before there is a world; use it inside spawn, "
             "choose or step",
             what);
    return actor;
}

void note_unforeseeable(struct actor *actor, const char *what)
{
    if (!actor->outcome.unforeseeable)
        actor->outcome.unforeseeable = what;
}

static _Noreturn void refuse_number(lua_State *lua, int index)
{
    luaL_argerror(lua, index,
                  isnan(luaL_checknumber(lua, index)) ? "it is NaN; is zero divided by zero?"
                                                      : "it is infinite");
    abort();
}

static inline double check_number(lua_State *lua, int index)
{
    int is_number;
    const double value = lua_tonumberx(lua, index, &is_number);
    if (!is_number || isnan(value))
        refuse_number(lua, index);
    return value;
}

static inline float measure_at(lua_State *lua, int index)
{
    const double farthest = 1e7, value = check_number(lua, index);
    return (float)(fabs(value) <= farthest ? value : copysign(farthest, value));
}

float check_measure(lua_State *lua, int index)
{
    return measure_at(lua, index);
}

static inline float check_heading(lua_State *lua, int index)
{
    const double degrees = check_number(lua, index);
    if (!isfinite(degrees))
        refuse_number(lua, index);
    return heading_from(degrees);
}

static struct cell check_cell(lua_State *lua, int index)
{
    const double x = check_number(lua, index), y = check_number(lua, index + 1);
    return x >= 0 && x < MAX_MAP_SIDE && y >= 0 && y < MAX_MAP_SIDE ? (struct cell){(int)x, (int)y}
                                                                    : (struct cell){-1, -1};
}

static int is_open(lua_State *lua)
{
    lua_pushboolean(lua, map_open(actor_of(lua, "open()")->around->map, check_cell(lua, 1)));
    return 1;
}

static int is_free(lua_State *lua)
{
    const struct actor *actor = actor_of(lua, "free()");
    const struct surroundings *around = actor->around;
    const struct cell cell = check_cell(lua, 1);
    lua_pushboolean(
        lua, map_open(around->map, cell) &&
                 (!around->occupancy ||
                  occupancy_allows(around->occupancy, map_index(around->map, cell), actor->index)));
    return 1;
}

/* No ray gets farther than across the map. */
static void charge_ray(lua_State *lua, const struct map *map, struct ray ray)
{
    const float cells = fabsf(ray.dx) + fabsf(ray.dy);
    if (cells > 8)
        charge(lua, (double)fminf(cells, (float)(map->width + map->height)));
}

/* The share of a ray that lies before a wall; more than 1 if it meets none. */
static inline float cast(lua_State *lua, struct actor *actor, struct ray ray, struct mark mark,
                         uint8_t blocked_colour)
{
    const struct map *map = actor->around->map;
    if (!(ray.x >= 0 && ray.y >= 0 && map_contains(map, (struct cell){(int)ray.x, (int)ray.y})))
        return 0;
    charge_ray(lua, map, ray);
    struct cell wall;
    const bool blocked = ray_blocked(map, ray, &wall);
    const float share = blocked ? ray_share_before(ray, wall) : 1;
    if (actor->probe)
        actor_mark(actor,
                   (struct mark){mark.shape, blocked ? blocked_colour : mark.colour, .x = ray.x,
                                 ray.y, ray.x + ray.dx * share, ray.y + ray.dy * share});
    return blocked ? share : 2;
}

static int sees(lua_State *lua)
{
    struct actor *actor = actor_of(lua, "sees()");
    const float x = measure_at(lua, 1), y = measure_at(lua, 2), to_x = measure_at(lua, 3),
                to_y = measure_at(lua, 4);
    lua_pushboolean(lua, cast(lua, actor, (struct ray){x, y, to_x - x, to_y - y},
                              (struct mark){MARK_DOTS, .colour = SEEN}, HIDDEN) > 1);
    return 1;
}

static int feel(lua_State *lua)
{
    struct actor *actor = actor_of(lua, "ray()");
    const float x = measure_at(lua, 1), y = measure_at(lua, 2), heading = check_heading(lua, 3);
    const float length = clamp_float(measure_at(lua, 4), 0, 2 * MAX_MAP_SIDE);
    const float share = cast(
        lua, actor, (struct ray){x, y, angle_cos(heading) * length, angle_sin(heading) * length},
        (struct mark){MARK_RAY, .colour = UNFELT}, FELT);
    if (share > 1)
        lua_pushnil(lua);
    else
        lua_pushnumber(lua, (double)(share * length));
    return 1;
}

static int find_route(lua_State *lua)
{
    enum { ROUTES_PER_CALL = 64 }; /* whether or not their floods are at hand */
    struct actor *actor = actor_of(lua, "route()");
    const struct cell from = check_cell(lua, 1), to = check_cell(lua, 3);
    if (script_of(lua)->work_left < WORK_PER_CALL / ROUTES_PER_CALL)
        fail(lua,
             "one call used up its budget, which allows about %d routes; is there an endless loop?",
             ROUTES_PER_CALL);
    charge(lua, (double)WORK_PER_CALL / ROUTES_PER_CALL);
    struct route route;
    if (!route_find(&script_of(lua)->routes, actor, from, to, &route))
        abandon(lua);
    if (route.steps == NO_ROUTE) {
        lua_pushnil(lua);
        return 1;
    }
    actor_mark(actor, (struct mark){MARK_GLYPH, ROUTE_END, .x = (float)to.x + 0.5F,
                                    (float)to.y + 0.5F, .glyph = '+'});
    lua_pushinteger(lua, route.steps);
    lua_pushinteger(lua, route.first.x);
    lua_pushinteger(lua, route.first.y);
    return 3;
}

static int angle(lua_State *lua)
{
    const float dx = measure_at(lua, 1), dy = measure_at(lua, 2);
    push_float(lua, angle_of(dx, dy) + 0.0F);
    return 1;
}

static int along(lua_State *lua)
{
    const float heading = check_heading(lua, 1),
                length = lua_isnoneornil(lua, 2) ? 1 : measure_at(lua, 2);
    lua_pushnumber(lua, (double)(angle_cos(heading) * length));
    lua_pushnumber(lua, (double)(angle_sin(heading) * length));
    return 2;
}

static int move(lua_State *lua)
{
    struct actor *actor = actor_of(lua, "move()");
    const struct rule *rule = actor->rule;
    const struct map *map = actor->around->map;
    struct self *self = &actor->self;
    if (rule->on_grid)
        fail(lua, "move() is for a rule with step(me); choose(me) returns dx, dy instead");
    const float dx = measure_at(lua, 1), dy = measure_at(lua, 2), x = self->x + dx,
                y = self->y + dy;
    const float radius =
        rule->radius_param < 0
            ? 0
            : clamp_float(actor->around->param[rule->radius_param], 0, MAX_MAP_SIDE);
    bool clear = x >= 0 && y >= 0 && x < (float)map->width && y < (float)map->height;
    if (clear && rule->kinds->body != BODY_FLIES) {
        charge_ray(lua, map, (struct ray){.dx = dx, dy});
        if (radius > 0)
            charge(lua, (double)((fabsf(dx) + 2 * radius + 1) * (fabsf(dy) + 2 * radius + 1)));
        clear = move_is_clear(map, self->x, self->y, dx, dy, radius);
    }
    self->blocked = !clear;
    if (clear && (dx != 0 || dy != 0)) {
        self->x = x;
        self->y = y;
        if (rule->heading_field < 0)
            self->heading = angle_of(dx, dy) + 0.0F;
    }
    lua_pushboolean(lua, clear);
    return 1;
}

/* Returns the end of one % of a format. Any will do: looking at a run must never make it fail. */
static const char *add_formatted(struct text *text, lua_State *lua, int index, const char *format)
{
    const size_t flags = strspn(format, "-+ #0");
    char *end = NULL;
    const int width = (int)fmin((double)strtol(format + flags, &end, 10), 40);
    const int decimals = *end == '.' ? (int)fmin(fabs((double)strtol(end + 1, &end, 10)), 20) : -1;
    const double number = lua_tonumber(lua, index);
    const bool is_number = lua_type(lua, index) == LUA_TNUMBER && !isnan(number);
    struct text value = describe(lua, index);
    if (is_number && *end == 'f')
        text_set(&value, "%.*f", decimals, number);
    else if (is_number && *end && strchr("eg", *end))
        text_set(&value, "%.*g", decimals, number);
    if (is_number && number >= 0 && memchr(format, '+', flags))
        text_set(&value, "+%s", value.chars);
    text_add(text, "%*s", memchr(format, '-', flags) ? -width : width, value.chars);
    return end + (*end != '\0');
}

static int give_reason(lua_State *lua, bool has_format)
{
    const struct actor *actor = script_of(lua)->actor;
    if (!actor || !actor->probe)
        return 0;
    struct text *why = &actor->probe->why;
    if (strlen(why->chars) == sizeof why->chars - 1)
        return 0;
    actor->probe->decision.why_line = current_line(lua);
    const char *gap = why->chars[0] ? "; " : "";
    int index = 1;
    if (has_format && lua_type(lua, 1) == LUA_TSTRING) {
        const struct text copy = describe(lua, index++);
        text_add(why, "%s", gap);
        for (const char *format = copy.chars; *format;) {
            const bool doubled = strncmp(format, "%%", 2) == 0;
            if (*format == '%' && format[1] && !doubled && index <= lua_gettop(lua)) {
                format = add_formatted(why, lua, index++, format + 1);
            } else {
                text_add(why, "%c", *format);
                format += 1 + doubled;
            }
        }
        gap = " ";
    }
    for (; index <= lua_gettop(lua); index++, gap = " ")
        text_add(why, "%s%s", gap, describe(lua, index).chars);
    return 0;
}

static int why(lua_State *lua)
{
    return give_reason(lua, true);
}

static int print(lua_State *lua)
{
    return give_reason(lua, false);
}

void open_world(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"open", is_open},
        {"free", is_free},
        {"sees", sees},
        {"ray", feel},
        {"route", find_route},
        {"angle", angle},
        {"along", along},
        {"move", move},
        {"why", why},
        {"print", print},
        {0},
    };
    luaL_setfuncs(lua, functions, 0);
    lua_pushnumber(lua, 1.0 / TICKS_PER_SECOND);
    lua_setfield(lua, -2, "dt");
}
