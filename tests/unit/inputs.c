/* Many inputs in one tick. */
#include "harness.h"
#include "worlds.h"

static bool has_walker(const struct world *world, struct cell cell)
{
    for (const struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++) {
        const struct behaviour *behaviour = herd->population->behaviour;
        for (int i = 0; herd->kind->body == BODY_WALKS && i < herd->count; i++)
            if (cell_equal(herd_cell(herd, i), cell) ||
                (behaviour->claims && behaviour->claims(herd, i, cell)))
                return true;
    }
    return false;
}

/* Makes up inputs and applies them one by one. Returns the first refusal, if any. */
static struct text apply_singly(struct world *world, struct input *inputs, int count,
                                uint64_t *stream)
{
    struct text first = {0};
    for (int i = 0; i < count; i++) {
        const bool repeats = i > 0 && roll_below(stream, 8) == 0;
        inputs[i] = repeats ? inputs[roll_below(stream, i)] : random_input(world, stream);
        const bool blocked = inputs[i].type == INPUT_WALL && has_walker(world, inputs[i].cell);
        struct text refusal = {0};
        if (!input_apply(world, &inputs[i], &refusal) && !first.chars[0])
            first = refusal;
        assert_int_equal(strstr(refusal.chars, "in the way") != NULL, blocked);
    }
    return first;
}

TEST(together_they_do_what_they_do_one_by_one)
{
    uint64_t stream = 11;
    int refused = 0, accepted = 0;
    for (int trial = 0; trial < 100; trial++) {
        const char *demo = demo_name(demo_at(trial % demo_count()));
        struct history *singly = start_run(demo, map_open_field(9, 7), "", trial),
                       *together = start_run(demo, map_open_field(9, 7), "", trial);
        for (int tick = 0; tick < 20; tick++) {
            struct input inputs[80];
            const int count = 1 + roll_below(&stream, tick % 2 ? COUNT_OF(inputs) : 4);
            const struct text expected = apply_singly(singly->world, inputs, count, &stream);
            struct text refusal = {0};
            const bool ok = input_apply_all(together->world, inputs, count, &refusal);
            assert_string_equal(refusal.chars, expected.chars);
            assert_int_equal(ok, !expected.chars[0]);
            assert_true(world_hash(together->world) == world_hash(singly->world));
            accepted += ok;
            refused += !ok;
            world_step(singly->world, NULL);
            world_step(together->world, NULL);
        }
        history_destroy(singly);
        history_destroy(together);
    }
    assert_true(accepted > 100 && refused > 100);
}

TEST(a_removal_makes_room_at_the_limit)
{
    struct history *run = start_run("glow", map_open_field(9, 7), "glow.count=2000000", 1);
    const struct kind *worm = run->world->herds->kind;
    const struct input remove = {.type = INPUT_REMOVE, .kind = worm, .id = 7},
                       add = {.type = INPUT_ADD, .kind = worm};
    struct text refusal;
    assert_true(input_apply_all(run->world, (struct input[]){remove, add}, 2, &refusal));
    assert_false(input_apply(run->world, &add, &refusal));
    assert_contains(refusal.chars, "the limit is 2,000,000 agents");
    history_destroy(run);
}

RUN_TESTS(CASE(together_they_do_what_they_do_one_by_one), CASE(a_removal_makes_room_at_the_limit))
