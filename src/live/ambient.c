#include "live/ambient.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "live/actions.h"
#include "map/landscape.h"
#include "rule/rule.h"

#include <math.h>
#include <string.h>

enum {
    ACT_TICKS = 45 * TICKS_PER_SECOND,
    LONE_ACT_TICKS = 180 * TICKS_PER_SECOND,
    LOOK_TICKS = 3 * TICKS_PER_SECOND / 2,
    TITLE_TICKS = 4 * TICKS_PER_SECOND,
    MOST_LOOKED_AT = 1000,
};

struct act {
    const char *demo, *preset;
    enum landscape landscape;
    int cells_each;     /* of floor, for each agent; 0 leaves the count to the demo */
    const char *values; /* as in a preset; they give way to any that the user has asked for */
};

/* A demo that the user names gets its first row here, or the last row if it has none. */
static const struct act programme[] = {
    {"glow", "restless", LANDSCAPE_LAKE, 26,
     "glow.far=16 glow.near=2 glow.patience=3 glow.speed=5 glow.jitter=0.16"},
    {"flock", NULL, LANDSCAPE_LAKE, 14, ""},
    {"wander", NULL, LANDSCAPE_CAVE, 45, ""},
    {"ghosts", NULL, LANDSCAPE_RUINS, 80, ""},
    {"ecosystem", NULL, LANDSCAPE_LAKE, 0, ""},
    {"zombie", NULL, LANDSCAPE_RUINS, 45, ""},
    {"glow", "chain", LANDSCAPE_LAKE, 22, ""},
    {"outbreak", NULL, LANDSCAPE_LAKE, 7, ""},
    {"chase", NULL, LANDSCAPE_RUINS, 55, "chase.speed=4 chase.trail=90"},
    {"coward", NULL, LANDSCAPE_CAVE, 45, ""},
    {"guard", NULL, LANDSCAPE_RUINS, 90, ""},
    {"monster", NULL, LANDSCAPE_CAVE, 45, ""},
    {"all", NULL, LANDSCAPE_CAVE, 130, ""},
    {NULL, NULL, LANDSCAPE_RUINS, 0, ""},
};

void ambient_make_room(void)
{
    const struct demo *demo = NULL;
    for (const struct act *act = programme; act->demo && !demo; act++)
        demo = demo_find(act->demo) ? NULL : rule_open(act->demo, &(struct text){0});
    if (demo)
        demo_register(demo, &(struct text){0});
}

/* Loads a bundled rule into the last slot, which they share. It is false in a build without Lua. */
static bool load_demo(struct workbench *bench, const char *name)
{
    if (demo_find(name))
        return true;
    struct slot *slot = &bench->slots[bench->slot_count - 1];
    const struct demo *demo = rule_source(slot->demo) ? rule_open(name, &(struct text){0}) : NULL;
    if (!demo)
        return false;
    if (slot == bench->slot)
        bench->slot = bench->last_opened = bench->slots;
    demo_unregister(slot->demo);
    demo_register(demo, &(struct text){0});
    slot_free(slot);
    slot->demo = demo;
    return true;
}

static const struct act *act_of(const struct demo *demo)
{
    const struct act *act = programme;
    while (act->demo && strcmp(act->demo, demo_name(demo)) != 0)
        act++;
    return act;
}

static void fill_setup(const struct workbench *bench, const struct act *act, struct setup *setup)
{
    const struct run_options *given = &bench->given;
    const struct demo *demo = setup->demo;
    const struct cell window = bench->ambient.window;
    const bool named = !bench->touring;
    const char *preset = named && given->preset ? given->preset : act->preset;
    setup->seed = given->seed + (uint64_t)bench->ambient.acts;
    setup->preset = demo_find_preset(demo, preset);
    landscape_make(&setup->map, act->landscape, clamp_int(window.x / 2, 1, MAX_MAP_SIDE),
                   clamp_int(window.y, 1, MAX_MAP_SIDE), setup->seed);
    map_set_label(setup->map.name, "ambient");
    run_options_settings(given, demo, preset, true, &setup->settings, &(struct text){0});
    if (given->assignment_count == 0 && preset == act->preset)
        settings_assign_all(&setup->settings, demo, act->values);
    if (given->has_count)
        settings_set_count(&setup->settings, demo, given->count);
    else if (act->cells_each > 0)
        settings_set_count(&setup->settings, demo,
                           clamp_int(setup->map.open_count / act->cells_each, 2, MOST_LOOKED_AT));
    if (!run_options_assigns(given, demo_param(demo, TARGET_SPEED)))
        setup->settings.value[TARGET_SPEED] = fmaxf(demo_stroll_speed(demo), 3);
}

static bool is_act_over(const struct workbench *bench, int tick)
{
    return bench->ambient.acts == 0 || tick >= (bench->touring ? ACT_TICKS : LONE_ACT_TICKS);
}

/* Begins the next act, or else the same one again in a window of another size. */
static void begin_act(struct workbench *bench, const struct job *job)
{
    struct ambient *ambient = &bench->ambient;
    const bool next = is_act_over(bench, job->slot->shown->world->tick);
    if (!ambient->on)
        return;
    const struct act *act = bench->touring ? &programme[ambient->place] : act_of(bench->slot->demo);
    for (bool moves_on = bench->touring && next && ambient->acts > 0; moves_on;) {
        ambient->place = (ambient->place + 1) % (COUNT_OF(programme) - 1);
        act = &programme[ambient->place];
        moves_on = !load_demo(bench, act->demo);
    }
    struct slot *slot =
        bench->touring ? &bench->slots[demo_index(demo_find(act->demo))] : bench->slot;
    struct setup setup = {.demo = slot->demo};
    fill_setup(bench, act, &setup);
    ambient->fitted = ambient->window;
    ambient->acts += next;
    ambient->next_look = ambient->sighting_count = 0;
    workbench_present(bench, slot, &setup);
}

static bool has_merged(const struct herd *herd, int agent)
{
    for (int i = 0; i < agent; i++)
        if (herd->x[i] == herd->x[agent] && herd->y[i] == herd->y[agent])
            return true;
    return false;
}

static bool has_rested(const struct ambient *ambient, const struct herd *herd, int agent)
{
    const struct sighting *seen = ambient->sightings;
    for (int i = 0; i < ambient->sighting_count; i++)
        if (seen[i].id == herd->id[agent])
            return seen[i].x == herd->x[agent] && seen[i].y == herd->y[agent];
    return false;
}

static void add_somewhere(struct history *history, const struct kind *kind, uint32_t salt)
{
    const struct world *world = history->world;
    const struct dice dice = dice_for(world->seed, hash_string("ambient"), world->tick, 0);
    const struct cell cell =
        cell_widen(world->habitat->cells[dice_below(dice, salt, world->habitat->count)]);
    history_input(history, (struct input){.type = INPUT_ADD, .kind = kind, .cell = cell},
                  &(struct text){0});
}

/* Agents that merge or rest begin again elsewhere, by inputs, so rewinding is exact. */
static void revive(struct ambient *ambient, struct history *history, const struct herd *herd)
{
    const int count = min_int(herd->count, MOST_LOOKED_AT);
    /* Some rules rest on purpose, so only a few of those go at a time. */
    for (int i = count - 1, resters = divide_up(count, 4); i >= 0; i--) {
        const struct input removal = {.type = INPUT_REMOVE, .kind = herd->kind, .id = herd->id[i]};
        if ((has_merged(herd, i) || (has_rested(ambient, herd, i) && resters-- > 0)) &&
            history_input(history, removal, &(struct text){0}))
            add_somewhere(history, herd->kind, removal.id);
    }
    ambient->sighting_count = min_int(herd->count, MOST_LOOKED_AT);
    ambient->sightings = grow(ambient->sightings, &ambient->sighting_capacity,
                              ambient->sighting_count, sizeof *ambient->sightings);
    for (int i = 0; i < ambient->sighting_count; i++)
        ambient->sightings[i] = (struct sighting){herd->id[i], herd->x[i], herd->y[i]};
}

static void look_after(struct workbench *bench, const struct job *job)
{
    struct history *history = job->slot->history;
    const struct world *world = history->world;
    if (!bench->ambient.on)
        return;
    bench->ambient.next_look = world->tick + LOOK_TICKS;
    revive(&bench->ambient, history, world->herds);
    for (int h = 0; h < world->herd_count; h++)
        if (world->herds[h].count == 0 && world->herds[h].kind->body != BODY_DRIFTS)
            add_somewhere(history, world->herds[h].kind, (uint32_t)h);
}

void ambient_tend(struct workbench *bench)
{

    static const struct job_type act_job = {"starting", REPLACES_SEEK, .commit = begin_act},
                                 look_job = {"reviving", AFTER_SEEK, .commit = look_after};
    const struct ambient *ambient = &bench->ambient;
    if (!ambient->on || ambient->window.x == 0 || !queue_is_empty(&bench->queue))
        return;
    const int tick = bench->slot->shown->world->tick;
    if (is_act_over(bench, tick) || !cell_equal(ambient->window, ambient->fitted))
        workbench_request(bench, (struct job){.type = &act_job});
    else if (tick >= ambient->next_look)
        workbench_request(bench, (struct job){.type = &look_job});
}

struct text ambient_title(const struct world *world)
{
    return world->tick < TITLE_TICKS
               ? text_of("%s: %s", demo_name(world->demo), demo_motto(world->demo))
               : (struct text){0};
}
