/* The keys that change a world, or start a new one. */
#include "live/actions.h"

#include "live/puzzles.h"

static void toggle_wall(struct workbench *bench, const struct job *job)
{
    const struct world *world = job->slot->history->world;
    const struct cell cell = slot_cursor(job->slot, world);
    workbench_input(bench, job->slot,
                    (struct input){.type = map_open(&world->map, cell) ? INPUT_WALL : INPUT_FLOOR,
                                   .cell = cell},
                    "");
}

/* It is of the nearest agent's behaviour, and in a game of its kind too. */
static void add_agent(struct workbench *bench, const struct job *job)
{
    const struct world *world = job->slot->history->world;
    const struct cell cell = slot_cursor(job->slot, world);
    const struct agent nearest = world_nearest(world, cell, true);
    const struct kind *kind =
        nearest.herd && demo_game(world->demo)
            ? nearest.herd->kind
            : (nearest.herd ? nearest.herd->population : world->populations)->behaviour->kinds;
    workbench_input(bench, job->slot, (struct input){.type = INPUT_ADD, .kind = kind, .cell = cell},
                    text_of("Added one %s at %d,%d.", kind->name, cell.x, cell.y).chars);
}

static void remove_agent(struct workbench *bench, const struct job *job)
{
    const struct world *world = job->slot->history->world;
    const struct cell cell = job->slot->cursor = slot_cursor(job->slot, world);
    const struct agent agent = world_nearest(world, cell, false);
    if (!agent.herd) {
        workbench_say(bench, "There is no agent to remove.");
        return;
    }
    const struct input input = {
        .type = INPUT_REMOVE, .kind = agent.herd->kind, .id = agent.herd->id[agent.index]};
    workbench_input(bench, job->slot, input,
                    text_of("Removed %s %u.", input.kind->name, input.id).chars);
}

const struct job_type wall_job = {"wall", AFTER_SEEK, .commit = toggle_wall},
                      add_job = {"add", AFTER_SEEK, .commit = add_agent},
                      remove_job = {"remove", AFTER_SEEK, .commit = remove_agent};

/* What a restart begins from, unless it changes some of it. The caller frees its map. */
static struct setup setup_as_edited(const struct slot *slot)
{
    struct setup setup = history_setup_at_goal(slot->history);
    setup.settings = slot_with_wanted(slot, setup.settings);
    return setup;
}

static void restart(struct workbench *bench, const struct job *job)
{
    struct setup setup = setup_as_edited(job->slot);
    for (const uint64_t old_seed = setup.seed; job->type == &reseed_job && setup.seed == old_seed;)
        setup.seed = fresh_seed();
    workbench_restart(bench, job->slot, &setup, UNSAVED_WALLS | UNSAVED_TUNING, "");
}

static const char *preset_after(const struct demo *demo, const char *preset)
{
    int next = 0;
    while (preset && demo_preset(demo, next++) != preset)
        continue;
    return demo_preset(demo, demo_preset(demo, next) ? next : 0);
}

static void change_preset(struct workbench *bench, const struct job *job)
{
    const struct demo *demo = job->slot->demo;
    struct setup setup = setup_as_edited(job->slot);
    for (int i = 0; i <= job->repeats; i++)
        setup.preset = preset_after(demo, setup.preset);

    const float stroll = setup.settings.value[TARGET_SPEED];
    struct text error;
    run_options_settings(&bench->given, demo, setup.preset, true, &setup.settings, &error);
    setup.settings.value[TARGET_SPEED] = stroll;
    const char *help = demo_is_mix(demo)
                           ? "for each behaviour that has it"
                           : behaviour_preset(demo->behaviours[0], setup.preset)->help;
    workbench_restart(bench, job->slot, &setup, UNSAVED_WALLS,
                      text_of("Preset %s: %s.", setup.preset, help).chars);
}

bool restart_on(struct workbench *bench, struct slot *slot, const char *operand, struct map map,
                const char *note)
{
    struct setup setup = setup_as_edited(slot);
    map_free(&setup.map);
    setup.map = map;
    struct text error;
    if (demo_game(slot->demo) && !run_options_fit(&bench->given, &setup, &error)) {
        workbench_say(bench, "Not restarted: %s.", error.chars);
        map_free(&setup.map);
        return false;
    }
    const struct text news = *note
                                 ? text_of("%s.", note)
                                 : text_of("Map %.200s, %d by %d.", operand, map.width, map.height);
    if (!workbench_restart(bench, slot, &setup, UNSAVED_TUNING,
                           bench->given.playing && map.bundled ? "" : news.chars))
        return false;
    slot->map_operand = operand;
    slot->map_version = bench->level.version;
    slot->marked_target = bench->level.map.target;
    return true;
}

/* The bundled maps, or in a game the puzzles, in turn; then NULL, for MAP if that is a file. */
static const char *map_after(const struct workbench *bench, const struct demo *demo,
                             const char *now)
{
    const bool has_file = bench->level.map.width > 0 && !bench->level.map.bundled;
    const bool puzzles = (bench->given.playing || demo_game(demo)) && puzzle_after(demo, NULL);
    const char *next = puzzles ? puzzle_after(demo, now) : plain_map_after(now);
    if (next || has_file)
        return next;
    return puzzles ? puzzle_after(demo, NULL) : plain_map_after(NULL);
}

static void change_map(struct workbench *bench, const struct job *job)
{
    const struct map *now = &job->slot->history->scene.setup.map;
    const char *next = now->bundled ? now->name : NULL;
    /* After a demo's last puzzle, --play by itself goes on to the next demo. */
    if (bench->touring && bench->given.playing && !puzzle_after(job->slot->demo, next)) {
        act_next_demo(bench, 0, (struct key){0});
        return;
    }
    for (int i = 0; i <= job->repeats; i++)
        next = map_after(bench, job->slot->demo, next);
    struct map map;
    struct text misfit;
    if (next) {
        if (!open_bundled_for(job->slot->demo, next, &map, &misfit)) {
            workbench_say(bench, "%s", misfit.chars);
            return;
        }
        /* A puzzle keeps its own marks. */
        run_options_place(bench->given.playing ? &(struct run_options){0} : &bench->given, &map,
                          &misfit);
    } else {
        map_copy(&map, &bench->level.map);
    }
    restart_on(bench, job->slot, next ? next : bench->given.map, map, "");
}

const struct job_type restart_job = {"restarting", REPLACES_SEEK, .replaceable = true,
                                     .commit = restart},
                      reseed_job = {"restarting", REPLACES_SEEK, .replaceable = true,
                                    .commit = restart},
                      preset_job = {"next preset", REPLACES_SEEK, .replaceable = true,
                                    .commit = change_preset},
                      map_job = {"next map", REPLACES_SEEK, .replaceable = true,
                                 .commit = change_map};
