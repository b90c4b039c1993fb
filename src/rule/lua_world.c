/* What a call can sense of the map, how it moves, and how it gives its reasons. */
#include "rule/interpreter.h"

#include "base/angle.h"
#include "base/numbers.h"
#include "map/ray.h"

#include "rule/game_run.h"
#include "rule/motion.h"
#include <stdlib.h>
#include <string.h>

enum { SEEN = 114, HIDDEN = 167, FELT = 220, UNFELT = 244, ROUTE_END = 75, MARKED = 213 };

void refuse_top_level(lua_State *lua, const char *what)
{
    fail(lua,
         "%s has no meaning at the top level, before there is a world; use it inside spawn, "
         "choose or step",
         what);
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

/* `otherwise` is for an argument that is left out; NAN if it must be given. */
ALWAYS_INLINE float measure_or(lua_State *lua, int index, float otherwise)
{
    /* What is no number reads as 0, so any other value needs no more checking. */
    const double farthest = 1e7, value = lua_tonumber(lua, index);
    if (__builtin_expect(value != 0 && fabs(value) <= farthest, true))
        return (float)value;
    if (!isnan(otherwise) && lua_isnoneornil(lua, index))
        return otherwise;
    return (float)(check_number(lua, index) == 0 ? value : copysign(farthest, value));
}

ALWAYS_INLINE float measure_at(lua_State *lua, int index)
{
    return measure_or(lua, index, NAN);
}

float check_measure(lua_State *lua, int index)
{
    return measure_at(lua, index);
}

/* A rule often moves and then looks along one heading, so the last one's vector is kept. */
ALWAYS_INLINE struct bearing check_bearing(lua_State *lua, int index)
{
    struct bearing *last = &script_of(lua)->bearing;
    const double degrees = check_number(lua, index);
    if (degrees == last->degrees)
        return *last;
    if (!isfinite(degrees))
        refuse_number(lua, index);
    const float heading = heading_from(degrees);
    return *last = (struct bearing){degrees, angle_cos(heading), angle_sin(heading)};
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
    struct actor *actor = actor_of(lua, "free()");
    actor->outcome.uses |= USES_OTHERS;
    const struct surroundings *around = actor->around;
    const struct cell cell = check_cell(lua, 1);
    lua_pushboolean(
        lua, map_open(around->map, cell) &&
                 !(around->game && game_cell_is_taken(actor, cell, true)) &&
                 (!around->crowd || occupancy_allows(crowd_occupancy(around->crowd),
                                                     map_index(around->map, cell), actor->index)));
    return 1;
}

/* No ray gets farther than across the map. */
static void charge_ray(lua_State *lua, const struct map *map, struct ray ray)
{
    const float cells = fabsf(ray.dx) + fabsf(ray.dy);
    if (cells > 8)
        charge(lua, (double)fminf(cells, (float)(map->width + map->height)));
}

static float follow_ray(lua_State *lua, const struct map *map, struct ray ray, struct mark mark,
                        uint8_t blocked_colour)
{
    struct actor *actor = script_of(lua)->actor;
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

/* The share of a ray that lies before a wall; more than 1 if it meets none. Dots are a look. */
ALWAYS_INLINE float cast(lua_State *lua, const struct actor *actor, struct ray ray,
                         struct mark mark, uint8_t blocked_colour)
{
    const struct surroundings *around = actor->around;
    const struct map *map = mark.shape == MARK_DOTS && around->sight ? around->sight : around->map;
    if (!(ray.x >= 0 && ray.y >= 0 && map_contains(map, (struct cell){(int)ray.x, (int)ray.y})))
        return 0;
    return !actor->probe && ray_is_plainly_clear(map, ray)
               ? 2
               : follow_ray(lua, map, ray, mark, blocked_colour);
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

static int spots(lua_State *lua)
{
    struct actor *actor = agent_of(lua, "spots()");
    const struct self *self = &actor->self;

    const double range = check_number(lua, 1), degrees = check_number(lua, 2);
    const float dx = (float)actor->around->target.x + 0.5F - self->x,
                dy = (float)actor->around->target.y + 0.5F - self->y;
    const float heading = self_heading(actor->kind, self);
    actor->outcome.uses |= USES_PLAYER;
    if (range > (double)actor->outcome.cone_range) {
        actor->outcome.cone_range = (float)fmin(range, 2 * MAX_MAP_SIDE);
        actor->outcome.cone_degrees = (float)fmax(fmin(degrees, 360), 0);
    }
    const bool within = cone_holds(range, degrees, heading, dx, dy);
    lua_pushboolean(lua, within && cast(lua, actor, (struct ray){self->x, self->y, dx, dy},
                                        (struct mark){MARK_DOTS, .colour = SEEN}, HIDDEN) > 1);
    return 1;
}

static int mark_place(lua_State *lua)
{
    actor_mark(actor_of(lua, "mark()"), (struct mark){MARK_HEAD, MARKED, measure_at(lua, 1),
                                                      measure_at(lua, 2), .glyph = 'x'});
    return 0;
}

int catch_player(lua_State *lua)
{
    struct actor *actor = actor_of(lua, "catch()");
    if (actor->around->game)
        game_to_change(lua, "catch()");
    if (!actor->outcome.catches)
        snprintf(actor->catch_reason, sizeof actor->catch_reason, "%s", luaL_optstring(lua, 1, ""));
    actor->outcome.catches = true;
    return 0;
}

static const char *const target_members[] = {"x", "y", "dx", "dy"};

static void push_target_member(lua_State *lua, struct actor *actor, int member)
{
    const struct surroundings *around = actor->around;
    const float values[] = {(float)around->target.x + 0.5F, (float)around->target.y + 0.5F,
                            (float)around->facing.x, (float)around->facing.y};
    actor->outcome.uses |= member < 2 ? USES_PLAYER : USES_FACING;
    push_float(lua, values[member]);
}

/* Its upvalue is what reads any other name. */
static int read_target(lua_State *lua)
{
    struct actor *actor = script_of(lua)->actor;
    for (int i = 0; actor && lua_type(lua, 2) == LUA_TSTRING && i < COUNT_OF(target_members); i++) {
        if (strcmp(lua_tostring(lua, 2), target_members[i]) == 0) {
            push_target_member(lua, actor, i);
            return 1;
        }
    }
    reveal_target(lua, 1);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, 2, 1);
    return 1;
}

void open_target(lua_State *lua, int contents)
{
    lua_getmetatable(lua, contents);
    lua_getfield(lua, -1, "__index");
    lua_pushcclosure(lua, read_target, 1);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 1);
}

bool is_target(lua_State *lua, int index)
{
    const void *table = lua_topointer(lua, index), *const *own = script_of(lua)->target_tables;
    return table == own[0] || table == own[1];
}

void reveal_target(lua_State *lua, int index)
{
    const struct script *script = script_of(lua);
    if (!script->actor || !is_target(lua, index))
        return;
    lua_newtable(lua);
    for (int i = 0; i < COUNT_OF(target_members); i++) {
        push_target_member(lua, script->actor, i);
        lua_setfield(lua, -2, target_members[i]);
    }
    lua_replace(lua, index);
}

static int feel(lua_State *lua)
{
    struct actor *actor = actor_of(lua, "ray()");
    const float x = measure_at(lua, 1), y = measure_at(lua, 2);
    const struct bearing unit = check_bearing(lua, 3);
    const float length = clamp_float(measure_at(lua, 4), 0, 2 * MAX_MAP_SIDE);
    const float share = cast(lua, actor, (struct ray){x, y, unit.x * length, unit.y * length},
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
    const struct bearing unit = check_bearing(lua, 1);
    const float length = measure_or(lua, 2, 1);
    lua_pushnumber(lua, (double)(unit.x * length));
    lua_pushnumber(lua, (double)(unit.y * length));
    return 2;
}

static int move(lua_State *lua)
{
    struct actor *actor = agent_of(lua, "move()");
    const struct rule_kind *kind = actor->kind;
    const struct map *map = actor->around->map;
    struct self *self = &actor->self;
    if (kind->like.demo)
        fail(lua, "%s moves like %s, and cannot call move()", kind->kind->name,
             demo_name(kind->like.demo));
    if (kind->on_grid)
        fail(lua, "move() is for a rule with step(me); choose(me) returns dx, dy instead");
    const float dx = measure_at(lua, 1), dy = measure_at(lua, 2), x = self->x + dx,
                y = self->y + dy;
    const float radius =
        kind->kind->has_radius
            ? clamp_float(actor->around->param[kind->kind->radius_param], 0, MAX_MAP_SIDE)
            : 0;
    bool clear = x >= 0 && y >= 0 && x < (float)map->width && y < (float)map->height;
    if (clear && kind->kind->body != BODY_FLIES &&
        (radius > 0 || !ray_is_plainly_clear(map, (struct ray){self->x, self->y, dx, dy}))) {
        charge_ray(lua, map, (struct ray){.dx = dx, dy});
        if (radius > 0)
            charge(lua, (double)((fabsf(dx) + 2 * radius + 1) * (fabsf(dy) + 2 * radius + 1)));
        clear = move_is_clear(map, self->x, self->y, dx, dy, radius);
    }
    self->blocked = !clear;
    if (clear && (dx != 0 || dy != 0)) {
        actor->outcome.moved = true;
        self->x = x;
        self->y = y;
        if (kind->heading_field < 0)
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
        {"spots", spots},
        {"catch", catch_player},
        {"ray", feel},
        {"route", find_route},
        {"angle", angle},
        {"along", along},
        {"move", move},
        {"why", why},
        {"mark", mark_place},
        {"print", print},
        {0},
    };
    luaL_setfuncs(lua, functions, 0);
    lua_pushnumber(lua, 1.0 / TICKS_PER_SECOND);
    lua_setfield(lua, -2, "dt");
}
