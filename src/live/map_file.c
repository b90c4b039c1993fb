/* The user's level, read again when they ask, or when its file changes. */
#include "live/actions.h"
#include "map/object_lines.h"

#include <string.h>

static bool has_same_outside(const struct map *a, const struct map *b)
{
    return a->outside && b->outside ? memcmp(a->outside, b->outside, map_area(a)) == 0
                                    : a->outside == b->outside;
}

bool is_same_level(const struct map *a, const struct map *b)
{
    return a->width == b->width && a->height == b->height && a->wall_hash == b->wall_hash &&
           has_same_outside(a, b) && cell_equal(a->target, b->target) && maps_hold_the_same(a, b) &&
           a->start_count == b->start_count &&
           (a->start_count == 0 ||
            memcmp(a->starts, b->starts, sizeof *a->starts * a->start_count) == 0);
}

struct map_reload {
    struct map map;
    struct strings referred; /* the files that the level's own refers to */
};

static bool has_file(struct workbench *bench, struct job *job)
{
    if (!bench->given.map)
        workbench_say(bench, "There is no file to read again. Start with one: scurry %s MAP",
                      demo_name(job->slot->demo));
    return bench->given.map;
}

static void read_level(struct job *job)
{
    struct map_reload *reading = job->state;
    struct run_options given = *job->given;
    struct scene scene;
    given.level.referred = &reading->referred;
    job->succeeded = run_options_open(&given, false, &scene, &job->message);
    reading->map = scene.setup.map;
    if (job->succeeded)
        workbench_place(job->given, &reading->map, &(struct text){0});
}

/* Makes what was read the present version of the level. If it is false, the last good one stays. */
static bool accept_level(struct workbench *bench, const struct job *job)
{
    struct map_reload *reading = job->state;
    struct watched_file *file = &bench->files[LEVEL_FILE];
    struct given_level *level = &bench->level;
    watch_also(&file->watch, &reading->referred);
    file->is_stale = !job->succeeded || task_abandoned();
    if (file->is_stale) {
        if (!task_abandoned())
            watched_file_refuse(bench, LEVEL_FILE, job->message.chars);
        map_free(&reading->map);
        return false;
    }
    level->version += !is_same_level(&reading->map, &level->map);
    if (!level->tile_was_given)
        bench->given.scale.tile = (double)reading->map.tile_pixels;
    map_free(&level->map);
    level->map = reading->map;
    return true;
}

static void restart_on_level(struct workbench *bench, const struct job *job)
{
    struct map map;
    if (!accept_level(bench, job))
        return;
    map_copy(&map, &bench->level.map);
    restart_on(bench, job->slot, bench->given.map, map, job->message.chars);
}

const struct job_type reload_level_job = {
    "reading the map", REPLACES_SEEK,    .replaceable = true,      .prepare = has_file,
    read_level,        restart_on_level, sizeof(struct map_reload)};

/* Restarts a demo that is on an older version of the level, in the same view. A game replays. */
static void move_to_present(struct workbench *bench, struct slot *slot, const char *note)
{
    if (slot->map_operand != bench->given.map || slot->map_version == bench->level.version)
        return;
    if (demo_game(slot->demo)) {
        job_do(bench, &(struct job){&replay_on_level_job, .slot = slot});
        if (*note && slot->map_version == bench->level.version)
            text_add(&bench->messages.current, " Note: %s.", note);
        return;
    }
    const struct slot before = *slot;
    const struct cell target = slot->shown->world->target;
    const enum showing showing = bench->analysis.showing;
    struct map map;
    map_copy(&map, &bench->level.map);
    /* The target stays where it is, unless this is a game or it is still on the file's mark. */
    if (!bench->given.playing && map_contains(&map, target) &&
        !(cell_equal(target, slot->marked_target) && map.target_is_marked))
        map.target = target;
    const struct text news =
        *note ? text_of("Read again: %s", note)
              : text_of("Read %.200s again, %d by %d", bench->given.map, map.width, map.height);
    const bool cursor_fits = map_contains(&map, before.cursor);
    if (!restart_on(bench, slot, bench->given.map, map, news.chars))
        return;
    slot->view.camera = before.view.camera;
    slot->cursor_free = before.cursor_free && cursor_fits;
    if (slot == bench->slot)
        analysis_overlay_show(bench, showing);
}

static void catch_up(struct workbench *bench, const struct job *job)
{
    move_to_present(bench, job->slot, "");
}

const struct job_type catch_up_job = {"restarting", REPLACES_SEEK, .replaceable = true,
                                      .commit = catch_up};

static void follow_level(struct workbench *bench, const struct job *job)
{
    const char *note = job->message.chars;
    const bool was_stale = bench->files[LEVEL_FILE].is_stale;
    if (!accept_level(bench, job))
        return;
    /* What was guessed or left out is told once, and not at every save. */
    const bool is_news = *note && strcmp(note, bench->level.note.chars) != 0;
    bench->level.note = job->message;
    if (is_news)
        workbench_say(bench, "Read again: %s.", note);
    else if (was_stale)
        workbench_say(bench, "%.200s can be read again.", bench->given.map);
    move_to_present(bench, job->slot, is_news ? note : "");
}

const struct job_type follow_level_job = {"reading the map",   REPLACES_SEEK,
                                          .replaceable = true, .work = read_level,
                                          follow_level,        sizeof(struct map_reload)};
