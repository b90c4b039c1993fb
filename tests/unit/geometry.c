/* Rays, floods and the neighbour grid. */
#include "harness.h"
#include "worlds.h"

#include "base/dice.h"
#include "map/neighbours.h"
#include "map/ray.h"

TEST(a_ray_catches_a_corner_that_samples_would_miss)
{
    struct map map = map_from(".../.#./...");
    struct cell wall;
    assert_true(ray_blocked(&map, (struct ray){0.5F, 1.501F, 1, -1}, &wall));
    assert_cell(wall, 1, 1);
    assert_false(ray_blocked(&map, (struct ray){0.5F, 1.499F, 1, -1}, &wall));
    assert_true(ray_blocked(&map, (struct ray){0.5F, 0.5F, -0.6F, 0}, &wall));
    assert_near(ray_share_before((struct ray){0.5F, 1.5F, 2, 0}, (struct cell){1, 1}), 0.25, 1e-6);
    map_free(&map);
}

TEST(a_ray_never_slips_between_walls_that_touch)
{
    struct map map = map_from(".#/#.");
    struct cell wall;
    assert_true(ray_blocked(&map, (struct ray){0.5F, 0.5F, 1, 1}, &wall));
    assert_true(ray_blocked(&map, (struct ray){1, 1, -0.5F, -0.5F}, &wall));
    map_free(&map);
}

TEST(a_ray_that_is_plainly_clear_is_never_blocked)
{
    struct map map = map_from("....#/.#.../...../..#..");
    int plain = 0;
    for (uint32_t n = 0; n < 20000; n++) {
        /* Quarters of a cell, so that many run along the grid's lines and through its corners. */
        const struct ray ray = {(float)dice_below(dice_for(1, 0, 0, 0), n, 20) / 4,
                                (float)dice_below(dice_for(1, 0, 0, 1), n, 16) / 4,
                                (float)(dice_below(dice_for(1, 0, 0, 2), n, 17) - 8) / 4,
                                (float)(dice_below(dice_for(1, 0, 0, 3), n, 17) - 8) / 4};
        plain += ray_is_plainly_clear(&map, ray);
        assert_false(ray_is_plainly_clear(&map, ray) && ray_blocked(&map, ray, NULL));
    }
    assert_true(plain > 2000);
    map_free(&map);
}

TEST(floods_measure_routes_and_respect_their_limit)
{
    struct map map = map_from("..#../..#../.....");
    struct flood flood = {0};
    flood_from(&flood, &map, (struct cell){0, 0}, ANY_LENGTH);
    assert_int_equal(flood_length(&flood, &map, (struct cell){4, 0}), 8);
    assert_int_equal(flood_downhill(&flood, &map, (struct cell){4, 0}), SOUTH);
    flood_from(&flood, &map, (struct cell){0, 0}, 7);
    assert_int_equal(flood_length(&flood, &map, (struct cell){4, 0}), NO_ROUTE);
    assert_int_equal(flood_length(&flood, &map, (struct cell){3, 0}), 7);
    map_set_wall(&map, (struct cell){2, 0}, false);
    flood_from(&flood, &map, (struct cell){0, 0}, 7);
    assert_int_equal(flood_length(&flood, &map, (struct cell){4, 0}), 4);
    flood_free(&flood);
    map_free(&map);
}

TEST(the_heart_is_in_the_largest_region)
{
    struct map map = map_from(".#.../.#.../.#...");
    assert_cell(flood_centre(&map), 3, 1);
    map_free(&map);
}

TEST(clearance_is_the_distance_to_the_nearest_wall)
{
    uint64_t stream = 1;
    for (int trial = 0; trial < 30; trial++) {
        struct map map = map_random(&stream, 1 + trial, 30 - trial, trial % 5);
        struct clearance clearance = {0};
        assert_true(clearance_update(&clearance, &map));
        const uint16_t *cells = clearance.cells;
        for (int i = 0; i < map_area(&map); i++) {
            const struct cell cell = map_cell(&map, i);
            int least = 99;
            for (int y = -1; y <= map.height; y++)
                for (int x = -1; x <= map.width; x++)
                    if (!map_open(&map, (struct cell){x, y}))
                        least = min_int(least, max_int(abs(x - cell.x), abs(y - cell.y)));
            assert_int_equal(cells[i] >> CLEARANCE_SHIFT, least);
        }
        clearance_free(&clearance);
        map_free(&map);
    }
}

static int nearest_by_scan(const struct neighbours *set, const struct map *map,
                           struct neighbour from, float range)
{
    int best = NO_NEIGHBOUR;
    float least = range * range;
    for (const struct neighbour *point = set->added; point < set->added + set->count; point++) {
        const struct ray ray = {from.x, from.y, point->x - from.x, point->y - from.y};
        const float square = ray.dx * ray.dx + ray.dy * ray.dy;
        struct cell wall;
        if (point->index != from.index &&
            (square < least || (square == least && best == NO_NEIGHBOUR)) &&
            !ray_blocked(map, ray, &wall)) {
            least = square;
            best = point->index;
        }
    }
    return best;
}

TEST(the_grid_finds_what_a_full_scan_finds)
{
    uint64_t stream = 2;
    struct neighbours set = {0};
    for (int trial = 0; trial < 120; trial++) {
        struct map map = map_random(&stream, 50, 30, trial % 3 * trial % 20);
        struct clearance clearance = {0};
        clearance_update(&clearance, &map);
        const int count = 1 + roll_below(&stream, 300);
        const float spread = trial % 4 == 0 ? 0.1F : 0.99F,
                    grain = trial % 2 ? 2 : 1024; /* heaps, and ties */
        neighbours_reset(&set, count);
        for (int i = 0; i < count; i++) {
            const struct neighbour point = {
                floorf(roll_between(&stream, 0, 50 * spread) * grain) / grain,
                floorf(roll_between(&stream, 0, 30 * spread) * grain) / grain, i};
            neighbours_offer(&set, point,
                             map_open(&map, (struct cell){(int)point.x, (int)point.y}));
        }
        neighbours_sort(&set);
        for (int i = 0; i < set.count; i++) {
            float distance;
            const float range = (float)roll_below(&stream, 24) / 2;
            assert_int_equal(
                neighbours_nearest(&set, &map, &clearance, set.added[i], range, &distance),
                nearest_by_scan(&set, &map, set.added[i], range));
        }
        clearance_free(&clearance);
        map_free(&map);
    }
    neighbours_free(&set);
}

TEST(a_set_too_big_for_the_cache_is_searched_from_anywhere)
{
    enum { POINTS = 100000 };
    uint64_t stream = 3;
    struct map map = map_random(&stream, 50, 30, 0);
    struct clearance clearance = {0};
    clearance_update(&clearance, &map);
    struct neighbours set = {0};
    neighbours_reset(&set, POINTS);
    for (int i = 0; i < POINTS; i++) {
        const float x = roll_between(&stream, 20, 30), y = roll_between(&stream, 10, 20);
        neighbours_offer(&set, (struct neighbour){x, y, i}, true);
    }
    neighbours_sort(&set);
    /* Most of these lie outside the buckets. */
    for (int i = 0; i < 40; i++) {
        const float x = roll_between(&stream, 0, 49.9F), y = roll_between(&stream, 0, 29.9F);
        const struct neighbour seeker = {x, y, NO_NEIGHBOUR};
        float distance;
        neighbours_prefetch(&set, &map, &clearance, seeker);
        assert_int_equal(neighbours_nearest(&set, &map, &clearance, seeker, 16, &distance),
                         nearest_by_scan(&set, &map, seeker, 16));
    }
    neighbours_free(&set);
    clearance_free(&clearance);
    map_free(&map);
}

RUN_TESTS(CASE(a_ray_that_is_plainly_clear_is_never_blocked),
          CASE(a_ray_catches_a_corner_that_samples_would_miss),
          CASE(a_ray_never_slips_between_walls_that_touch),
          CASE(floods_measure_routes_and_respect_their_limit),
          CASE(the_heart_is_in_the_largest_region),
          CASE(clearance_is_the_distance_to_the_nearest_wall),
          CASE(the_grid_finds_what_a_full_scan_finds),
          CASE(a_set_too_big_for_the_cache_is_searched_from_anywhere))
