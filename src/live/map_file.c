/* The user's level, read again when they ask, or when its file changes. */
#include "live/actions.h"

#include <string.h>

static bool has_same_outside(const struct map *a, const struct map *b)
{
    return a->outside && b->outside ? memcmp(a->outside, b->outside, map_area(a)) == 0
                                    : a->outside == b->outside;
}

static bool is_same_level(const struct map *a, const struct map *b)
{
    return a->width == b->width && a->height == b->height && a->wall_hash == b->wall_hash &&
           has_same_outside(a, b) && cell_equal(a->target, b->target) &&
           a->has_goal == b->has_goal && cell_equal(a->goal, b->goal) &&
           a->start_count == b->start_count &&
           (a->start_count == 0 ||
            memcmp(a->starts, b->starts, sizeof *a->starts * a->start_count) == 0);
}

/* On failure the last good one stays. *note is the reader's. */
static bool read_again(struct workbench *bench, struct text *note)
{
    struct run_options given = bench->given;
    struct strings referred = {0};
    struct scene scene;
    given.level.referred = &referred;
    queue_leave(&bench->queue);
    const bool read = run_options_open(&given, false, &scene, note);
    struct map map = scene.setup.map;
    if (read)
        workbench_place(&given, &map, &(struct text){0});
    queue_return(&bench->queue);
    watch_also(&bench->map_watch, &referred);
    bench->map_is_stale = !read || task_abandoned();
    if (!read && !task_abandoned()) {
        workbench_say(bench, "Not read: %s. The last good level stays.", note->chars);
        workbench_pin_message(bench);
    }
    if (bench->map_is_stale) {
        map_free(&map);
        return false;
    }
    bench->map_version += !is_same_level(&map, &bench->given_map);
    if (!bench->tile_was_given)
        bench->given.scale.tile = (double)map.tile_pixels;
    map_free(&bench->given_map);
    bench->given_map = map;
    return true;
}

static void reload(struct workbench *bench, const struct job *job)
{
    struct text note;
    struct map map;
    if (!bench->given.map) {
        workbench_say(bench, "There is no file to read again. Start with one: scurry %s MAP",
                      demo_name(job->slot->demo));
    } else if (read_again(bench, &note)) {
        map_copy(&map, &bench->given_map);
        restart_on(bench, job->slot, bench->given.map, map, note.chars);
    }
}

const struct job_type reload_job = {"reading the map", reload, AT_ANY_TICK, .optional = true};

/* Moves a demo that is on an older version of the level to the present one, and keeps what the user
 * was looking at. */
static void move_to_present(struct workbench *bench, struct slot *slot, const char *note)
{
    if (slot->map_operand != bench->given.map || slot->map_version == bench->map_version)
        return;
    const struct slot before = *slot;
    const struct cell target = slot->shown->world->target;
    const enum showing showing = bench->analysis.showing;
    struct map map;
    map_copy(&map, &bench->given_map);
    /* One that has not left its mark goes with that, if the file has moved it. A game begins again
     * from the mark. */
    if (bench->play.beat == 0 && map_contains(&map, target) &&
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

const struct job_type catch_up_job = {"restarting", catch_up, AT_ANY_TICK, .optional = true};

static void follow_file(struct workbench *bench, const struct job *job)
{
    struct text note;
    const bool was_stale = bench->map_is_stale;
    if (!read_again(bench, &note))
        return;
    /* What was guessed or left out is told once, and not at every save. */
    const bool is_news = note.chars[0] && strcmp(note.chars, bench->map_note.chars) != 0;
    bench->map_note = note;
    if (is_news)
        workbench_say(bench, "Read again: %s.", note.chars);
    else if (was_stale)
        workbench_say(bench, "%.200s can be read again.", bench->given.map);
    move_to_present(bench, job->slot, is_news ? note.chars : "");
}

void map_file_changed(struct workbench *bench)
{
    static const struct job_type follow_job = {"reading the map", follow_file, AT_ANY_TICK,
                                               .optional = true};
    workbench_request(bench, (struct job){.type = &follow_job});
}
