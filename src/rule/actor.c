#include "rule/actor.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "map/ray.h"

#include <stdlib.h>

struct cached_route {
    struct cell to;
    uint64_t wall_hash, used;
    struct flood flood;
};

static struct flood *flood_for(struct route_cache *cache, const struct map *map, struct cell to,
                               bool diagonals)
{
    enum { BUDGET = 64 << 20, BYTES_PER_CELL = 8, FEWEST = 2, MOST = 256 };
    struct cached_route *oldest = cache->items;
    for (int i = 0; i < cache->count; i++) {
        struct cached_route *item = &cache->items[i];
        oldest = item->used < oldest->used ? item : oldest;
        if (cell_equal(item->to, to) && item->wall_hash == map->wall_hash &&
            item->flood.diagonals == diagonals) {
            item->used = ++cache->uses;
            return &item->flood;
        }
    }
    if (cache->count < clamp_int(BUDGET / BYTES_PER_CELL / map_area(map), FEWEST, MOST)) {
        cache->items = grow(cache->items, &cache->capacity, cache->count + 1, sizeof *cache->items);
        oldest = &cache->items[cache->count++];
        oldest->flood = (struct flood){0};
    }
    if (oldest->flood.diagonals != diagonals)
        flood_free(&oldest->flood);
    oldest->flood.diagonals = diagonals;
    oldest->wall_hash = map->wall_hash;
    oldest->to = to;
    oldest->used = ++cache->uses;
    return &oldest->flood;
}

bool route_find(struct route_cache *cache, const struct actor *actor, struct cell from,
                struct cell to, struct route *route)
{
    const struct map *map = actor->around->map;
    *route = (struct route){.steps = NO_ROUTE};
    if (!map_open(map, from) || !map_open(map, to))
        return true;
    if (cache->count > 0 &&
        (cache->items->flood.width != map->width || cache->items->flood.height != map->height))
        route_cache_free(cache);
    struct flood *flood = flood_for(cache, map, to, actor->kind->diagonals);
    if (!flood_until(flood, map, to, from))
        return false;
    route->steps = flood_length(flood, map, from);

    /* Towards it, as the chaser goes: the wider gap first, and north and south win a tie. */
    const struct cell both = {sign_int(to.x - from.x), sign_int(to.y - from.y)};
    const struct cell across = {both.x, 0}, down = {0, both.y};
    const bool wider = abs(to.x - from.x) > abs(to.y - from.y);
    const struct cell tries[] = {both,
                                 wider ? across : down,
                                 wider ? down : across,
                                 {1, 0},
                                 {0, 1},
                                 {-1, 0},
                                 {0, -1},
                                 {1, 1},
                                 {-1, 1},
                                 {-1, -1},
                                 {1, -1}};
    for (int i = !flood->diagonals; route->steps > 0 && i < COUNT_OF(tries); i++) {
        route->first = tries[i];
        if (flood_length(flood, map, (struct cell){from.x + tries[i].x, from.y + tries[i].y}) ==
            route->steps - 1)
            break;
    }
    return true;
}

void route_cache_free(struct route_cache *cache)
{
    for (int i = 0; i < cache->count; i++)
        flood_free(&cache->items[i].flood);
    free(cache->items);
    *cache = (struct route_cache){0};
}

/* Narrows the share of a move during which a body is within `reach` of a centre, on one axis. */
static void narrow_span(double from, double to, double centre, double reach, double span[static 2])
{
    if (from == to) {
        span[1] = fabs(from - centre) < reach ? span[1] : -1;
        return;
    }
    const double near = (centre - reach - from) / (to - from),
                 far = (centre + reach - from) / (to - from);
    span[0] = fmax(span[0], fmin(near, far));
    span[1] = fmin(span[1], fmax(near, far));
}

static double overlap(double x, double y, struct cell cell, double reach)
{
    return reach - fmax(fabs(x - cell.x - 0.5), fabs(y - cell.y - 0.5));
}

bool move_is_clear(const struct map *map, float x, float y, float dx, float dy, float radius)
{
    if (ray_blocked(map, (struct ray){x, y, dx, dy}, NULL))
        return false;
    if (radius <= 0)
        return true;
    const double from_x = (double)x, from_y = (double)y, to_x = (double)(x + dx),
                 to_y = (double)(y + dy);
    const double half = (double)radius, reach = half + 0.5;
    const int left = (int)fmax(floor(fmin(from_x, to_x) - half), -1),
              right = (int)fmin(fmax(from_x, to_x) + half, map->width);
    const int top = (int)fmax(floor(fmin(from_y, to_y) - half), -1),
              bottom = (int)fmin(fmax(from_y, to_y) + half, map->height);
    for (struct cell cell = {left, top}; cell.y <= bottom; cell.y++) {
        for (cell.x = left; cell.x <= right; cell.x++) {
            if (map_open(map, cell))
                continue;
            double span[2] = {0, 1};
            narrow_span(from_x, to_x, cell.x + 0.5, reach, span);
            narrow_span(from_y, to_y, cell.y + 0.5, reach, span);
            /* A body that was made or has grown in a wall may work its way out. */
            const double depth = overlap(from_x, from_y, cell, reach);
            if (depth > 0 ? overlap(to_x, to_y, cell, reach) > depth : span[0] < span[1])
                return false;
        }
    }
    return true;
}

void occupancy_clear(struct occupancy *occupancy, const struct map *map)
{
    if (!occupancy->holder)
        occupancy->holder = allocate(map_area(map), sizeof *occupancy->holder);
    while (occupancy->count > 0)
        occupancy->holder[occupancy->held[--occupancy->count]] = 0;
}

void occupancy_add(struct occupancy *occupancy, int cell_index, int agent)
{
    if (occupancy->holder[cell_index] == 0) {
        occupancy->held = grow(occupancy->held, &occupancy->capacity, occupancy->count + 1,
                               sizeof *occupancy->held);
        occupancy->held[occupancy->count++] = cell_index;
    }
    occupancy->holder[cell_index] =
        occupancy_allows(occupancy, cell_index, agent) ? agent + 1 : SHARED;
}

void occupancy_free(struct occupancy *occupancy)
{
    free(occupancy->holder);
    free(occupancy->held);
}

void actor_mark(struct actor *actor, struct mark mark)
{
    struct decision *decision = actor->probe ? &actor->probe->decision : NULL;
    if (decision && decision->sensed_count < MAX_SENSED)
        decision->sensed[decision->sensed_count++] = mark;
}
