#include "history/history.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "files/rescue.h"
#include "sim/game.h"
#include "sim/spawn.h"
#include "sim/state.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_CHECKS = 64 };

static void verify(struct history *history, struct check check, const char *which)
{
    const uint64_t hash = world_hash(history->world);
    if (hash != check.hash && !history->mismatch.chars[0])
        text_set(&history->mismatch,
                 "the replay differs at the %s of tick %d: expected %016" PRIx64
                 ", got %016" PRIx64,
                 which, check.tick, check.hash, hash);
}

/* Checks come every second at first, and ever less often, so that a long scene stays small. */
static void add_check(struct scene *scene, const struct world *world)
{
    int stride = TICKS_PER_SECOND;
    while (world->tick / stride >= MOST_CHECKS)
        stride *= 2;
    if (world->tick % stride != 0)
        return;
    int kept = 0;
    for (int i = 0; i < scene->check_count; i++)
        if (scene->checks[i].tick % stride == 0)
            scene->checks[kept++] = scene->checks[i];
    scene->check_count = kept;
    scene_add_check(scene, (struct check){world->tick, world_hash(world)});
}

static void apply_due_inputs(struct history *history)
{
    struct replay replay = {history->world, &history->scene.inputs, history->applied};
    struct text refusal;
    if (!replay_apply_due(&replay, &refusal) && !history->mismatch.chars[0])
        text_set(&history->mismatch, "the replay differs at an input of tick %d: %s",
                 history->world->tick, refusal.chars);
    history->applied = replay.next;
}

/* They become inputs like any other, except for those that the world refuses. */
static void follow_script(struct history *history)
{
    const struct inputs *script = history->script;
    const int tick = history->world->tick;
    struct text refusal;
    for (int i = inputs_before(script, tick); i < script->count && script->items[i].tick == tick;
         i++)
        if (!history_input(history, script->items[i], &refusal))
            history->refused_edits += input_is_edit(&script->items[i]);
}

/* The checks, records and inputs of a tick that the world has just reached. */
static void arrive(struct history *history, bool first_time)
{
    struct scene *scene = &history->scene;
    struct world *world = history->world;
    if (first_time) {
        scene->end.tick = world->tick;
        if (history->keeping & KEEP_CHECKS)
            add_check(scene, world);
    }
    for (int i =
             ticks_before(scene->checks, scene->check_count, sizeof *scene->checks, world->tick);
         !first_time && i < scene->check_count && scene->checks[i].tick == world->tick; i++)
        verify(history, scene->checks[i], "check");
    if (history->keeping & KEEP_SERIES)
        series_offer(&history->series, world);
    if (world->tick > 0)
        snapshots_offer(&history->snapshots, world);
    apply_due_inputs(history);
    if (first_time && history->script)
        follow_script(history);
    if (!first_time && world->tick == scene->end.tick)
        verify(history, scene->end, "end check");
}

/* The world must stand at the end. */
static void hash_end(struct history *history)
{
    history->scene.end.hash = world_hash(history->world);
    history->hashed_end = history->scene.end;
    history->hashed_inputs = history->scene.inputs.count;
}

static void hash_end_if_grown(struct history *history)
{
    if (history->hashed_end.tick != history->scene.end.tick ||
        history->hashed_inputs != history->scene.inputs.count)
        hash_end(history);
}

/* Nobody has looked yet at tick 0, where a game waits for its player. It is for small worlds. */
static struct world *peek_at_first_tick(const struct world *world)
{
    enum { MOST_AGENTS = 1000, MOST_CELLS = 256 * 256 };
    if (!world->demo->behaviours[0]->source || world_agent_count(world) > MOST_AGENTS ||
        map_area(&world->map) > MOST_CELLS)
        return NULL;
    struct world *next = world_clone(world);
    if (world_step(next, NULL))
        return next;
    world_destroy(next);
    return NULL;
}

static struct history *create(struct scene *scene, unsigned keeping, bool fresh, struct text *error)
{
    struct history *history = allocate(1, sizeof *history);
    history->scene = *scene;
    *scene = (struct scene){0};
    history->keeping = keeping;
    history->hashed_end = fresh ? (struct check){.tick = -1} : history->scene.end;
    history->hashed_inputs = history->scene.inputs.count;
    struct setup *setup = &history->scene.setup;
    *error = (struct text){0};
    if (habitat_find(&history->habitat, &setup->map) &&
        setup_resolve(setup, &history->habitat, &history->resolved, error))
        history->world = world_create(&history->resolved, error);
    if (!history->world) {
        history_destroy(history);
        return NULL;
    }
    setup->settings = history->resolved.settings;
    if (keeping & KEEP_CATCHES)
        game_begin_tally(history->world);
    if (keeping & KEEP_SERIES)
        history->first_tick = peek_at_first_tick(history->world);
    arrive(history, fresh);
    if (keeping & KEEP_CHECKS)
        hash_end_if_grown(history);
    return history;
}

struct history *history_begin(struct scene *scene, unsigned keeping, struct text *error)
{
    scene->inputs.count = scene->check_count = 0;
    return create(scene, keeping, true, error);
}

struct history *history_replay(struct scene *scene, unsigned keeping, struct text *error)
{
    return create(scene, keeping, false, error);
}

void history_destroy(struct history *history)
{
    if (!history)
        return;
    world_destroy(history->world);
    world_destroy(history->first_tick);
    snapshots_drop_after(&history->snapshots, -1);
    recorder_free(&history->recorder);
    habitat_free(&history->habitat);
    scene_free(&history->scene);
    free(history);
}

bool history_step(struct history *history)
{
    struct world *world = history->world;
    struct probe *probe = history->probe.kind ? &history->probe : NULL;
    if (!(history->keeping & KEEP_TRAILS ? recorder_step(&history->recorder, world, probe)
                                         : world_step(world, &(struct observer){.probe = probe})))
        return false;
    history->goal = max_int(history->goal, world->tick);
    arrive(history, world->tick > history->scene.end.tick);
    return true;
}

static bool restore(struct history *history, const struct snapshot *snapshot)
{
    if (snapshot) {
        state_restore(history->world, snapshot->bytes);
    } else {
        struct world *fresh = world_create(&history->resolved, &history->world->failure.cause);
        if (!fresh)
            return false;
        world_destroy(history->world);
        history->world = fresh;
    }
    history->applied = inputs_before(&history->scene.inputs, history->world->tick);
    apply_due_inputs(history);
    history_inspect(history, history->probe.kind, history->probe.id);
    return true;
}

static bool go_back(struct history *history)
{
    hash_end_if_grown(history);
    history->going_back = false;
    /* A crowd gets no trails, so there is no need to go back far enough to rebuild them. */
    const bool crowd = recorder_load(history->world) > 4 * MOST_RECORDED ||
                       world_agent_count(history->world) > 64 * MOST_RECORDED;
    const int latest_start = history->goal - (crowd ? 1 : MAX_TRAIL_TICKS + 1);
    return history->world->tick <= latest_start ||
           restore(history, snapshots_latest(&history->snapshots, latest_start));
}

void history_seek(struct history *history, int tick)
{
    tick = clamp_int(tick, 0, MAX_TICKS);
    history->going_back |= tick < history->goal;
    history->goal = tick;
}

void history_seek_again(struct history *history)
{
    history->going_back = true;
}

bool history_advance(struct history *history)
{
    return history->going_back ? go_back(history) : history_step(history);
}

bool history_settle(struct history *history)
{
    while (history_seeking(history))
        if (!history_advance(history))
            return false;
    return true;
}

static void drop_after(struct history *history, int tick)
{
    scene_cut(&history->scene, tick);
    snapshots_drop_after(&history->snapshots, tick);
    series_drop_after(&history->series, tick);
}

void history_resume(struct history *history, int applied)
{
    history->applied = applied;
    history->goal = history->world->tick;
    history->going_back = false;
    /* Any future after the last hash is dropped, since its end could no longer be hashed. */
    drop_after(history, max_int(history->goal, history->hashed_end.tick));
}

void history_inspect(struct history *history, const struct kind *kind, uint32_t id)
{
    history->probe = (struct probe){.kind = kind, .id = id};
}

size_t history_set_budget(struct history *history, size_t budget, int fewest)
{
    snapshots_set_budget(&history->snapshots, budget, fewest, history->goal);
    return history->snapshots.size;
}

/* A game's call that fails has done some of its work, which no replay would do. */
static bool apply_or_undo(struct world *world, const struct input *input, struct text *refusal)
{
    char *before = demo_game(world->demo) ? allocate(state_size(world), 1) : NULL;
    if (before)
        state_save(world, before);
    const bool ok = input_apply(world, input, refusal);
    if (before && !ok) {
        const struct failure failure = world->failure;
        state_restore(world, before);
        world->failure = failure;
    }
    free(before);
    return ok;
}

bool history_input(struct history *history, struct input input, struct text *refusal)
{
    input.tick = history->world->tick;
    if (!apply_or_undo(history->world, &input, refusal))
        return false;
    drop_after(history, input.tick);
    inputs_add(&history->scene.inputs, input);
    history->applied++;
    /* Hashing is too slow for every move of the target, but is needed if the hashed end was cut. */
    if (input_is_edit(&input) || history->hashed_end.tick > input.tick)
        hash_end(history);
    return true;
}

void history_drop_future(struct history *history)
{
    drop_after(history, history->world->tick);
    if (history->hashed_end.tick > history->world->tick)
        hash_end(history);
}

void history_follow(struct history *history, const struct inputs *script)
{
    history->script = script;
    follow_script(history);
}

bool history_has_later_edits(const struct history *history)
{
    const struct scene *scene = &history->scene;
    for (int i = scene->inputs.count - 1; i >= 0 && scene->inputs.items[i].tick > history->goal;
         i--)
        if (input_is_edit(&scene->inputs.items[i]))
            return true;
    return false;
}

struct setup history_setup_at_goal(const struct history *history)
{
    const struct scene *scene = &history->scene;
    struct setup setup = scene->setup;
    map_copy(&setup.map, &scene->setup.map);
    for (int i = 0; i < scene->inputs.count && scene->inputs.items[i].tick <= history->goal; i++)
        input_apply_to_setup(&setup, &scene->inputs.items[i]);
    map_drop_buried_starts(&setup.map);
    return setup;
}

struct scene history_scene(struct history *history, bool with_future)
{
    hash_end_if_grown(history);
    struct scene part = history->scene; /* cutting leaves its arrays as they are */
    if (!with_future) {
        scene_cut(&part, history->world->tick);
        part.end.hash = world_hash(history->world);
    }
    return part;
}

bool history_rescue(struct history *history, struct text *outcome)
{
    const struct scene scene = history_scene(history, true);
    return rescue_scene(&scene, outcome);
}

void history_salvage(struct history *history)
{
    struct scene *scene = &history->scene;
    snapshots_drop_after(&history->snapshots, -1);
    /* A check is of the world before its tick's inputs, which can only have moved the target. */
    if (scene->check_count > 0 &&
        scene->checks[scene->check_count - 1].tick > history->hashed_end.tick) {
        history->hashed_end = scene->checks[scene->check_count - 1];
        history->hashed_inputs = inputs_before(&scene->inputs, history->hashed_end.tick);
    }
    scene_cut(scene, history->hashed_end.tick);
    scene->inputs.count = history->hashed_inputs;
    scene->end = history->hashed_end;
}
