/* The jobs that write files: saving a scene or a map, and keeping everything on the way out. */
#include "live/actions.h"

#include "base/file.h"
#include "files/rescue.h"
#include "live/work.h"

#include <string.h>

/* A file that is about to be replaced. Its lines are empty if it is not there, or is not text. */
struct replaced {
    struct lines lines;
    bool is_scene, is_native;
    int levels;
};

static struct replaced read_replaced(const char *path)
{
    struct replaced old = {0};
    struct text error;
    if (!file_has_content(path) ||
        !lines_read(&old.lines, text_of("%s%s", *path == '/' ? "" : "./", path).chars, &error))
        return old;
    old.lines.name = path;
    old.is_scene = scene_claims(&old.lines);
    old.is_native = level_is_native(&old.lines);
    old.levels = old.is_scene ? 0 : level_count(&old.lines);
    return old;
}

static struct text describe_loss(const struct replaced *old, bool by_scene)
{
    if (by_scene ? old->is_scene : old->is_native)
        return (struct text){0};
    struct text loss = by_scene
                           ? text_of(", and is %s", old->levels > 0 ? "a level" : "not a scene")
                       : old->is_scene ? text_of(", and is a scene")
                                       : text_of(", and would become plain rows of # . @ and &");
    if (old->levels > 1)
        text_add(&loss, "; of its %s levels or layers, %s would be left",
                 text_count(old->levels).chars, by_scene ? "none" : "only this one");
    text_add(&loss, "; a copy of it will be kept");
    return loss;
}

static void foresee_loss(struct workbench *bench, const struct job *job)
{
    queue_leave(&bench->queue);
    struct replaced old = read_replaced(job->path.chars);
    lines_free(&old.lines);
    queue_return(&bench->queue);
    if (strcmp(bench->prompt.path.chars, job->path.chars) == 0)
        bench->prompt.loss = describe_loss(&old, job->amount == SCENE_NAME);
}

const struct job_type foresee_loss_job = {"reading", foresee_loss, .timing = FURTHER_ON};

static bool save_map(struct history *history, const char *path, const struct replaced *old,
                     struct text *error)
{
    struct draft draft;
    if (!draft_open(&draft, path, error))
        return false;
    struct setup setup = history_setup_at_goal(history);
    /* The comments in a collection are mostly the titles of its other levels. */
    level_write(draft.stream, &setup.map, old->levels == 1 ? &old->lines : &(struct lines){0});
    map_free(&setup.map);
    return draft_commit(&draft, error);
}

/* *copy is the path of the old file's copy, or empty. */
static bool save_as(struct history *history, const char *path, bool as_scene, struct text *copy,
                    struct text *error)
{
    struct replaced old = read_replaced(path);
    bool ok = file_can_save(path, error);
    if (ok && file_has_content(path) && describe_loss(&old, as_scene).chars[0])
        ok = rescue_file(path, copy) || FAIL(error, "%s", copy->chars);
    if (ok && as_scene) {
        const struct scene scene = history_scene(history, false);
        ok = scene_save(&scene, path, error);
    } else if (ok) {
        ok = save_map(history, path, &old, error);
    }
    lines_free(&old.lines);
    return ok;
}

static void save(struct workbench *bench, const struct job *job)
{
    const char *path = job->path.chars;
    const bool as_scene = job->amount == SCENE_NAME;
    struct text copy = {0}, error;
    queue_leave(&bench->queue);
    const bool saved = save_as(job->slot->history, path, as_scene, &copy, &error);
    queue_return(&bench->queue);
    if (!saved) {
        workbench_say(bench, "Not saved: %s.", error.chars);
        if (bench->quitting)
            workbench_say_at_exit(bench, "%s", error.chars);
        return;
    }
    /* --walls and --level were for the file that has just been replaced. */
    if (run_options_name_file(&bench->given, path)) {
        bench->given.level = (struct level_options){0};
        watch_begin(&bench->map_watch, as_scene ? NULL : path);
    }
    slot_saved(job->slot, as_scene ? UNSAVED_ANYTHING : UNSAVED_WALLS);
    workbench_say(bench, "Saved %s%s%s", path,
                  copy.chars[0] ? "; what it held before is kept in " : "", copy.chars);
    if (copy.chars[0])
        workbench_say_at_exit(bench, "what %s held before is kept in %s", path, copy.chars);
}

const struct job_type save_job = {"saving", save, .timing = AT_GOAL};

static bool save_for_option(struct workbench *bench, struct text *error)
{
    struct slot *slot = bench->slot->history ? bench->slot : bench->last_opened;
    const struct run_options given = bench->given;
    queue_leave(&bench->queue);
    if (history_seeking(slot->history))
        tick_copy_put_back(slot->shown, slot->history);
    /* Leaving a replay early must not cut short the file that it came from. */
    const bool with_future = run_options_name_file(&given, bench->save);
    const struct scene scene = history_scene(slot->history, with_future);
    struct text message;
    const bool saved = rescue_and_save(&scene, bench->save, given.level, false, &message);
    queue_return(&bench->queue);
    if (!saved)
        return FAIL(error, "%s", message.chars);
    if (message.chars[0])
        workbench_say_at_exit(bench, "%s", message.chars);
    if (with_future)
        slot->unsaved = 0;
    slot_saved(slot, UNSAVED_ANYTHING);
    return true;
}

static bool keep_slot(struct workbench *bench, struct slot *slot, struct text *error)
{
    struct text outcome;
    queue_leave(&bench->queue);
    const bool kept = history_rescue(slot->history, &outcome);
    if (kept)
        rescue_remind(outcome.chars);
    queue_return(&bench->queue);
    if (!kept)
        return FAIL(error, "%s", outcome.chars);
    workbench_say_at_exit(bench, "unsaved edits are kept in %s", outcome.chars);
    slot->unsaved = 0;
    return true;
}

/* Everything is written first. If that fails it stays, unless the amount says to leave anyway. */
static void quit(struct workbench *bench, const struct job *job)
{
    struct text error;
    bool ok = !bench->save || save_for_option(bench, &error);
    const bool option_failed = !ok;
    if (!ok && job->amount)
        workbench_say_at_exit(bench, "%s", error.chars);
    for (struct slot *slot = bench->slots; slot < bench->slots + bench->slot_count; slot++) {
        if (!slot->unsaved || (option_failed && !job->amount) || keep_slot(bench, slot, &error))
            continue;
        ok = false;
        if (job->amount)
            workbench_say_at_exit(bench, "%s", error.chars);
    }
    bench->quit = bench->quitting = ok || job->amount;
    bench->lost_work = bench->warned_of_loss = !ok;
    if (bench->quit)
        return;
    bench->queue.hurry_after = 0;
    workbench_say(bench, "Your %s would be lost (%s). Press s to save, or q again to quit.",
                  option_failed ? "scene" : "edits", error.chars);
}

static void request_quit(struct workbench *bench, bool regardless)
{
    static const struct job_type quit_job = {"quitting", quit, .timing = AT_LAST};
    bench->quitting = true;
    work_hurry(bench);
    workbench_request(bench, (struct job){&quit_job, .amount = regardless});
}

ACTION(act_quit)
{
    request_quit(bench, bench->warned_of_loss);
}

void quit_regardless(struct workbench *bench)
{
    request_quit(bench, true);
}
