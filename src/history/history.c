#include "history/history.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_CHECKS = 64 };

static struct setup setup_of(const struct history *history)
{
    const struct scene *scene = &history->scene;
    return (struct setup){scene->demo, &scene->map, &history->habitat, scene->seed,
                          scene->settings};
}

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
    const struct scene *scene = &history->scene;
    struct world *world = history->world;
    const int first = history->applied;
    while (history->applied < scene->input_count &&
           scene->inputs[history->applied].tick == world->tick)
        history->applied++;
    struct text refusal;
    if (history->applied > first &&
        !input_apply_all(world, &scene->inputs[first], history->applied - first, &refusal) &&
        !history->mismatch.chars[0])
        text_set(&history->mismatch, "the replay differs at an input of tick %d: %s", world->tick,
                 refusal.chars);
}

/* All that is owed to a world which has just reached a tick, for the first time or again. */
static void arrive(struct history *history, bool first_time)
{
    struct scene *scene = &history->scene;
    struct world *world = history->world;
    if (first_time) {
        scene->end.tick = world->tick;
        if (history->keeping & KEEP_CHECKS)
            add_check(scene, world);
    }
    for (int i = 0; !first_time && i < scene->check_count && scene->checks[i].tick <= world->tick;
         i++)
        if (scene->checks[i].tick == world->tick)
            verify(history, scene->checks[i], "check");
    if (history->keeping & KEEP_SERIES)
        series_offer(&history->series, world);
    if (world->tick > 0)
        snapshots_offer(&history->snapshots, world);
    apply_due_inputs(history);
    if (!first_time && world->tick == scene->end.tick)
        verify(history, scene->end, "end check");
}

/* The world must stand at the end. */
static void seal(struct history *history)
{
    history->scene.end.hash = world_hash(history->world);
    history->sealed = history->scene.end;
    history->sealed_inputs = history->scene.input_count;
}

static void seal_if_grown(struct history *history)
{
    if (history->sealed.tick != history->scene.end.tick ||
        history->sealed_inputs != history->scene.input_count)
        seal(history);
}

static struct history *create(struct scene *scene, unsigned keeping, bool fresh, struct text *error)
{
    struct history *history = allocate(1, sizeof *history);
    history->scene = *scene;
    *scene = (struct scene){0};
    history->keeping = keeping;
    history->sealed = fresh ? (struct check){.tick = -1} : history->scene.end;
    history->sealed_inputs = history->scene.input_count;
    habitat_find(&history->habitat, &history->scene.map);
    struct setup setup = setup_of(history);
    if (!setup_resolve(&setup, error)) {
        history_destroy(history);
        return NULL;
    }
    history->scene.settings = setup.settings;
    history->world = world_create(&setup);
    arrive(history, fresh);
    if (keeping & KEEP_CHECKS)
        seal_if_grown(history);
    return history;
}

struct history *history_begin(struct scene *scene, unsigned keeping, struct text *error)
{
    scene->input_count = scene->check_count = 0;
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
    snapshots_drop_after(&history->snapshots, -1);
    recorder_free(&history->recorder);
    habitat_free(&history->habitat);
    scene_free(&history->scene);
    free(history);
}

void history_step(struct history *history)
{
    struct world *world = history->world;
    struct probe *probe = history->probe.kind ? &history->probe : NULL;
    if (history->keeping & KEEP_TRAILS)
        recorder_step(&history->recorder, world, probe);
    else
        world_step(world, &(struct observer){.probe = probe});
    history->goal = max_int(history->goal, world->tick);
    arrive(history, world->tick > history->scene.end.tick);
}

void history_settle(struct history *history)
{
    while (history_seeking(history))
        history_step(history);
}

static void restore(struct history *history, const struct snapshot *snapshot)
{
    if (snapshot) {
        snapshot_restore(snapshot, history->world);
    } else {
        const struct setup setup = setup_of(history);
        world_destroy(history->world);
        history->world = NULL;
        history->world = world_create(&setup);
    }
    const struct scene *scene = &history->scene;
    history->applied = 0;
    while (history->applied < scene->input_count &&
           scene->inputs[history->applied].tick < history->world->tick)
        history->applied++;
    apply_due_inputs(history);
    history->probe.why = (struct text){0};
}

void history_rewind(struct history *history, int tick)
{
    seal_if_grown(history);
    history->goal = max_int(tick, 0);
    /* A crowd has no trails, and does not thin to a recorded size within their length. */
    const bool crowd = recorder_load(history->world) > 4 * MOST_RECORDED ||
                       world_agent_count(history->world) > 64 * MOST_RECORDED;
    const int latest_start = history->goal - (crowd ? 1 : MAX_TRAIL_TICKS + 1);
    if (history->world->tick > latest_start)
        restore(history, snapshots_latest(&history->snapshots, latest_start));
}

bool history_input(struct history *history, struct input input, struct text *refusal)
{
    history_settle(history);
    input.tick = history->world->tick;
    if (!input_apply(history->world, &input, refusal))
        return false;
    scene_cut(&history->scene, input.tick);
    snapshots_drop_after(&history->snapshots, input.tick);
    series_drop_after(&history->series, input.tick);
    scene_add_input(&history->scene, input);
    history->applied++;
    /* A hash is too dear to take for every move of the target, unless the seal has been cut off. */
    if (input_is_edit(&input) || history->sealed.tick > input.tick)
        seal(history);
    return true;
}

bool history_save(struct history *history, const char *path, bool with_future, struct text *error)
{
    if (!with_future)
        history_settle(history);
    seal_if_grown(history);
    struct scene part = history->scene; /* shares its arrays, which cutting leaves as they are */
    if (!with_future) {
        scene_cut(&part, history->world->tick);
        part.end.hash = world_hash(history->world);
    }
    struct draft draft;
    if (!draft_open(&draft, path, error))
        return false;
    scene_write(draft.stream, &part);
    return draft_commit(&draft, error);
}

void history_salvage(struct history *history)
{
    snapshots_drop_after(&history->snapshots, -1);
    scene_cut(&history->scene, history->sealed.tick);
    history->scene.input_count = history->sealed_inputs;
    history->scene.end = history->sealed;
}
