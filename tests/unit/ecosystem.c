/* The ecosystem's rule, on small cases and as properties. Its long runs are in ecology.c. */
#include "harness.h"
#include "worlds.h"

#include "behaviours/ecosystem.h"

static const char field[] = "........../........../..........";

/* Nothing is there, and nothing moves, unless a test says so. */
static struct history *still_pond(const char *rows, const char *values)
{
    return start_run(
        "ecosystem", map_from(rows),
        text_of("preset=classic darter.count=0 grazer.count=0 spore.count=0 spore.speed=0 "
                "spore.size-min=2 "
                "spore.size-max=2 darter.speed-min=0 darter.speed-max=0 darter.turn-jitter=0%s",
                values)
            .chars,
        1);
}

static void add_darter(struct history *run, float x, float y, float energy)
{
    const int i = place_agent(run, "darter", x, y);
    field_named(herd_named(run, "darter"), "energy")[i] = energy;
}

static float darter_field(const struct history *run, const char *name, int i)
{
    return field_named(herd_named(run, "darter"), name)[i];
}

TEST(a_spore_is_eaten_once_and_by_the_lower_id)
{
    struct history *run = still_pond(field, " spore.rich-chance=1");
    place_agent(run, "spore", 5, 1.5F);
    add_darter(run, 4.6F, 1.5F, 3);
    add_darter(run, 5.1F, 1.5F, 3);
    assert_contains(step_and_ask(run, "darter", 1),
                    "0.10 cells off; but when its turn came the chance was gone.");
    assert_near(darter_field(run, "energy", 0), 3 + 2 * 1.5 - 0.005, 1e-5);
    assert_near(darter_field(run, "energy", 1), 3 - 0.005, 1e-5);
    assert_true(total_named(run, "spores") == 0);
    history_destroy(run);
}

static void check_no_meal(const char *rows, const char *values, float spore_x, float energy,
                          const char *reason)
{
    struct history *run = still_pond(rows, values);
    place_agent(run, "spore", spore_x, 0.5F);
    add_darter(run, 0.9F, 0.5F, energy);
    assert_contains(step_and_ask(run, "darter", 0), reason);
    assert_string_equal(state_of(herd_named(run, "darter"), 0), "roaming");
    assert_true(total_named(run, "spores") == 1);
    history_destroy(run);
}

TEST(it_ignores_food_that_is_wrong_far_hidden_or_too_much)
{
    check_no_meal(field, " spore.rich-chance=0", 1, 3, "sees no rich spore");
    check_no_meal(field, " spore.rich-chance=1", 9.9F, 3, "within 8.125 cells");
    check_no_meal(".#.", " spore.rich-chance=1 darter.bite-distance=3", 2.1F, 3,
                  "sees no rich spore");
    check_no_meal(field, " spore.rich-chance=1", 1, 20, "too full");
}

TEST(a_pair_makes_one_child_in_a_tick)
{
    struct history *run = still_pond(field, "");
    add_darter(run, 5, 1.5F, 19);
    add_darter(run, 5.5F, 1.5F, 19);
    assert_contains(step_and_ask(run, "darter", 1), "they bred, and paid 5 each");
    const struct herd *herd = herd_named(run, "darter");
    assert_true(herd->count == 3 && total_named(run, "births") == 1);
    assert_near(darter_field(run, "energy", 0), 13.995, 1e-5);
    assert_near(darter_field(run, "energy", 1), 13.995, 1e-5);
    assert_near(darter_field(run, "energy", 2), 7.5, 0.5);
    assert_near(herd->x[2], 5, 10.0 / 32);
    history_destroy(run);
}

TEST(a_partner_whose_energy_is_spent_breeds_no_more)
{
    struct history *run = still_pond(field, "");
    add_darter(run, 5, 1.5F, 9);
    add_darter(run, 5.2F, 1.5F, 9);
    add_darter(run, 5.5F, 1.5F, 9);
    run_ticks(run, 1);
    assert_true(total_named(run, "births") == 1);
    assert_near(darter_field(run, "energy", 2), 8.995, 1e-5);
    history_destroy(run);
}

TEST(it_eases_the_short_way_round_to_its_partner)
{
    struct history *run = still_pond(field, "");
    add_darter(run, 5, 0.5F, 9);
    add_darter(run, 3, 2.5F, 9);
    herd_named(run, "darter")->heading[0] = -175;
    run_ticks(run, 1);
    assert_near(darter_field(run, "aim", 0), 135, 1e-3);
    assert_near(herd_named(run, "darter")->heading[0], 185 - 0.12 * 50, 1e-3);
    history_destroy(run);
}

TEST(courting_draws_speeds_apart)
{
    struct history *run = still_pond(field, " darter.speed-max=30");
    for (int i = 0; i < 2; i++) {
        add_darter(run, 1 + 6 * (float)i, 1.5F, 9);
        field_named(herd_named(run, "darter"), "speed")[i] = 10 + (float)i;
    }
    run_ticks(run, 1);
    assert_true(darter_field(run, "speed", 0) < 10 && darter_field(run, "speed", 1) > 11);
    history_destroy(run);
}

TEST(a_corpse_leaves_spores_by_its_size_and_the_run_says_it_died_out)
{
    struct history *run = still_pond("#..#/#..#", " darter.size-min=0.625 darter.size-max=0.625");
    add_darter(run, 1.1F, 1, 0.004F);
    assert_null(world_notice(run->world));
    run_ticks(run, 1);
    const struct herd *spores = herd_named(run, "spore");
    assert_int_equal(spores->count, 15); /* 0.72 of 20 pixels, rounded up */
    for (int i = 0; i < spores->count; i++)
        assert_true(spores->x[i] >= 1 && spores->x[i] <= 1.1F + 30.0F / 32);
    assert_contains(world_notice(run->world), "died out");
    history_destroy(run);
}

TEST(an_edge_wraps_only_where_the_cell_opposite_is_open)
{
    struct history *run = still_pond("..../#...", " darter.speed-min=6 darter.speed-max=6");
    const struct herd *herd = herd_named(run, "darter");
    for (int i = 0; i < 2; i++) {
        add_darter(run, 3.95F, 0.5F + (float)i, 3);
        herd->heading[i] = field_named(herd, "aim")[i] = 0;
    }
    assert_contains(step_and_ask(run, "darter", 1), "A wall turned it aside.");
    assert_near(herd->x[0], 0.05, 1e-5);
    assert_true(herd->x[1] == 3.95F);
    history_destroy(run);
}

TEST(turn_jitter_moves_the_aim_evenly_either_way_and_the_heading_eases_after_it)
{
    enum { TICKS = 2000, JITTER = 20 };
    struct history *run = still_pond(field, " darter.turn-jitter=20 ecosystem.hunger=0");
    add_darter(run, 5, 1.5F, 3);
    const struct herd *herd = herd_named(run, "darter");
    int quarters[4] = {0};
    for (int tick = 0; tick < TICKS; tick++) {
        herd->heading[0] = field_named(herd, "aim")[0] = 30;
        run_ticks(run, 1);
        const float turn = darter_field(run, "aim", 0) - 30;
        assert_near(turn, 0, JITTER);
        assert_near(herd->heading[0], 30 + 0.12F * turn, 1e-3);
        quarters[(turn > -JITTER / 2.0F) + (turn > 0) + (turn > JITTER / 2.0F)]++;
    }
    for (int i = 0; i < COUNT_OF(quarters); i++)
        assert_near(quarters[i], TICKS / 4.0, 80); /* four deviations */
    history_destroy(run);
}

static const char one_cell[] = "###/#.#/###";

TEST(an_organism_slides_along_a_wall_while_its_aim_bounces)
{
    static const struct {
        float x, y, heading, aim, bounced;
        bool slides_x, slides_y;
    } cases[] = {
        {1.99F, 1.5F, 30, 30, 150, false, true},
        {1.01F, 1.5F, -150, -150, -30, false, true},
        {1.5F, 1.99F, 60, 60, -60, true, false},
        {1.5F, 1.01F, -120, -120, 120, true, false},
        {1.99F, 1.99F, 30, 30, -150, false, false},
        /* An aim that already leads away is left alone. */
        {1.99F, 1.5F, 30, 150, 150, false, true},
        {1.5F, 1.99F, 60, -60, -60, true, false},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct history *run = still_pond(one_cell, " darter.speed-min=6 darter.speed-max=6");
        const struct herd *herd = herd_named(run, "darter");
        add_darter(run, cases[i].x, cases[i].y, 3);
        herd->heading[0] = cases[i].heading;
        field_named(herd, "aim")[0] = cases[i].aim;
        run_ticks(run, 1);
        assert_near(darter_field(run, "aim", 0), cases[i].bounced, 1e-3);
        assert_near(herd->heading[0], cases[i].heading + 0.12F * (cases[i].aim - cases[i].heading),
                    1e-3);
        assert_int_equal(herd->x[0] != cases[i].x, cases[i].slides_x);
        assert_int_equal(herd->y[0] != cases[i].y, cases[i].slides_y);
        history_destroy(run);
    }
}

TEST(a_spore_bounces_on_the_axis_that_a_wall_stops)
{
    for (int walls = 0; walls < 4; walls++) {
        const bool east = walls & 1, north = walls & 2;
        struct history *run = still_pond(one_cell, " spore.speed=3 spore.drift=0");
        const struct herd *spores = herd_named(run, "spore");
        place_agent(run, "spore", east ? 1.99F : 1.5F, north ? 1.01F : 1.5F);
        spores->field[SPORE_VX][0] = 2;
        spores->field[SPORE_VY][0] = -3;
        run_ticks(run, 1);
        assert_near(spores->field[SPORE_VX][0], east ? -2 : 2, 0);
        assert_near(spores->field[SPORE_VY][0], north ? 3 : -3, 0);
        history_destroy(run);
    }
}

TEST(it_stops_at_the_limit_and_says_so)
{
    struct history *run =
        start_run("ecosystem", map_from(field), "spore.rain=600 ecosystem.limit=100", 1);
    run_ticks(run, 20);
    assert_int_equal(world_agent_count(run->world), 100);
    assert_contains(world_notice(run->world), "limit");
    history_destroy(run);
}

static double total_energy(const struct history *run)
{
    double sum = 0;
    for (const struct herd *herd = herd_named(run, "darter"); herd <= herd_named(run, "grazer");
         herd++)
        for (int i = 0; i < herd->count; i++)
            sum += (double)field_named(herd, "energy")[i];
    return sum;
}

TEST(births_deaths_and_energy_add_up)
{
    uint64_t stream = 6;
    struct events events = {0};
    int seen[2] = {0};
    for (int trial = 0; trial < 40; trial++) {
        struct history *run = start_run("ecosystem", map_random(&stream, 24, 16, trial % 25),
                                        "ecosystem.limit=300", stream);
        if (trial % 4 != 0)
            scramble_params(run, &stream);
        const double hunger =
            (double)
                run->world->settings.value[demo_find_param(run->world->demo, "ecosystem.hunger")] /
            60;
        for (int tick = 0; tick < 400; tick++) {
            const double before = total_energy(run),
                         organisms = total_named(run, "darters") + total_named(run, "grazers");
            double expected = before - hunger * organisms;
            events.count = 0;
            world_step(run->world, &(struct observer){.events = &events});
            int change = 0;
            for (const struct event *event = events.items; event < events.items + events.count;
                 event++) {
                const bool born = strcmp(event->type->name, "birth") == 0,
                           died = strcmp(event->type->name, "death") == 0;
                expected += (double)event->amount;
                change += born - died;
                seen[0] += born;
                seen[1] += died;
            }
            assert_near(total_energy(run), expected, 1e-3 + 1e-6 * (before + fabs(expected)));
            assert_true(total_named(run, "darters") + total_named(run, "grazers") ==
                        organisms + change);
            assert_true(organisms + change ==
                        12 + total_named(run, "births") - total_named(run, "deaths"));
        }
        history_destroy(run);
    }
    assert_true(seen[0] > 100 && seen[1] > 100);
    free(events.items);
}

TEST(nothing_enters_a_wall_or_slips_through_a_corner)
{
    /* Pockets that touch only at corners, even across the edges: any escape changes the pocket. */
    uint64_t stream = 7;
    for (int trial = 0; trial < 60; trial++) {
        struct history *run = start_run("ecosystem", map_from("&.##../..##../##..##/##..##/######"),
                                        "ecosystem.limit=200", stream);
        struct text refusal;
        history_input(run, (struct input){.type = INPUT_WALL, .cell = {5, 0}}, &refusal);
        history_input(run, (struct input){.type = INPUT_WALL, .cell = {5, 1}}, &refusal);
        scramble_params(run, &stream);
        for (int tick = 0; tick < 200; tick++) {
            run_ticks(run, 1);
            for (const struct herd *herd = run->world->herds; herd->kind; herd++)
                for (int i = 0; i < herd->count; i++)
                    assert_true(herd->x[i] >= 0 && herd->x[i] < 2 && herd->y[i] >= 0 &&
                                herd->y[i] < 2);
        }
        history_destroy(run);
    }
}

TEST(on_random_maps_all_stay_on_floor)
{
    uint64_t stream = 8;
    for (int trial = 0; trial < 60; trial++) {
        struct history *run =
            start_run("ecosystem", map_random(&stream, 1 + trial % 17, 1 + trial % 13, trial % 40),
                      "ecosystem.limit=200", stream);
        scramble_params(run, &stream);
        for (int tick = 0; tick < 200; tick++) {
            run_ticks(run, 1);
            for (const struct herd *herd = run->world->herds; herd->kind; herd++)
                for (int i = 0; i < herd->count; i++)
                    assert_true(herd->x[i] >= 0 && herd->y[i] >= 0 &&
                                map_open(&run->world->map, herd_cell(herd, i)));
        }
        history_destroy(run);
    }
}

RUN_TESTS(CASE(a_spore_is_eaten_once_and_by_the_lower_id),
          CASE(it_ignores_food_that_is_wrong_far_hidden_or_too_much),
          CASE(a_pair_makes_one_child_in_a_tick),
          CASE(a_partner_whose_energy_is_spent_breeds_no_more),
          CASE(it_eases_the_short_way_round_to_its_partner), CASE(courting_draws_speeds_apart),
          CASE(a_corpse_leaves_spores_by_its_size_and_the_run_says_it_died_out),
          CASE(an_edge_wraps_only_where_the_cell_opposite_is_open),
          CASE(turn_jitter_moves_the_aim_evenly_either_way_and_the_heading_eases_after_it),
          CASE(an_organism_slides_along_a_wall_while_its_aim_bounces),
          CASE(a_spore_bounces_on_the_axis_that_a_wall_stops),
          CASE(it_stops_at_the_limit_and_says_so), CASE(births_deaths_and_energy_add_up),
          CASE(nothing_enters_a_wall_or_slips_through_a_corner),
          CASE(on_random_maps_all_stay_on_floor))
