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

static void foresee_loss(struct job *job)
{
    struct replaced old = read_replaced(job->path.chars);
    lines_free(&old.lines);
    job->message = describe_loss(&old, job->as_scene);
}

static void show_loss(struct workbench *bench, const struct job *job)
{
    if (strcmp(bench->prompt.path.chars, job->path.chars) == 0)
        bench->prompt.loss = job->message;
}

const struct job_type foresee_loss_job = {"reading", DURING_SEEK, .work = foresee_loss, show_loss};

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

/* If it succeeds, the message is the path of the old file's copy, or empty. */
static void save(struct job *job)
{
    struct history *history = job->slot->history;
    const char *path = job->path.chars;
    struct replaced old = read_replaced(path);
    bool ok = file_can_save(path, &job->message);
    if (ok && file_has_content(path) && describe_loss(&old, job->as_scene).chars[0])
        ok = rescue_file(path, &job->message);
    if (ok && job->as_scene) {
        const struct scene scene = history_scene(history, false);
        ok = scene_save(&scene, path, &job->message);
    } else if (ok) {
        ok = save_map(history, path, &old, &job->message);
    }
    lines_free(&old.lines);
    job->succeeded = ok;
}

static void report_save(struct workbench *bench, const struct job *job)
{
    const char *path = job->path.chars, *message = job->message.chars;
    if (!job->succeeded) {
        workbench_say(bench, "Not saved: %s.", message);
        if (workbench_quitting(bench))
            workbench_say_at_exit(bench, "%s", message);
        return;
    }
    /* --walls and --level were for the file that has just been replaced. */
    if (run_options_name_file(&bench->given, path)) {
        bench->given.level = (struct level_options){0};
        watch_begin(&bench->files[LEVEL_FILE].watch, job->as_scene ? NULL : path);
    }
    slot_saved(job->slot, job->as_scene ? UNSAVED_ANYTHING : UNSAVED_WALLS);
    const bool loses_objects = !job->as_scene && demo_game(job->slot->demo);
    workbench_say(bench, "Saved %s%s%s%s", path,
                  loses_objects ? " without the game's objects, which only a scene (s) holds" : "",
                  *message ? "; what it held before is kept in " : "", message);
    if (*message)
        workbench_say_at_exit(bench, "what %s held before is kept in %s", path, message);
}

const struct job_type save_job = {"saving", AFTER_SEEK, .work = save, report_save};

/* What --save asks for. */
struct final_save {
    const char *path; /* may be NULL */
    struct slot *slot;
    bool with_future;
};

static bool prepare_final_save(struct workbench *bench, struct job *job)
{
    *(struct final_save *)job->state = (struct final_save){
        bench->quitting.save, .slot = bench->slot->history ? bench->slot : bench->last_opened};
    return true;
}

static void make_final_save(struct job *job)
{
    struct final_save *final = job->state;
    struct history *history = final->slot->history;
    if (!final->path)
        return;
    if (history_seeking(history))
        tick_copy_put_back(final->slot->shown, history);
    /* Leaving a replay early must not cut short the file that it came from. */
    final->with_future = run_options_name_file(job->given, final->path);
    const struct scene scene = history_scene(history, final->with_future);
    job->succeeded = rescue_and_save(&scene, final->path, job->given->level, false, &job->message);
}

/* It goes on after a failure, whose cause is then in *error. */
static bool rescue_all_edits(struct workbench *bench, bool report_failures, struct text *error)
{
    bool ok = true;
    for (struct slot *slot = bench->slots; slot < bench->slots + bench->slot_count; slot++) {
        struct text outcome;
        if (!slot->unsaved)
            continue;
        if (workbench_rescue(bench, slot, &outcome)) {
            rescue_remind(outcome.chars);
            workbench_say_at_exit(bench, "unsaved edits are kept in %s", outcome.chars);
            continue;
        }
        ok = FAIL(error, "%s", outcome.chars);
        if (report_failures)
            workbench_say_at_exit(bench, "%s", outcome.chars);
    }
    return ok;
}

/* If anything cannot be written, it warns and stays, unless it is to quit at any cost. */
static void quit(struct workbench *bench, const struct job *job)
{
    const struct final_save *final = job->state;
    const bool scene_lost = final->path && !job->succeeded;
    struct text error = job->message;
    if (job->message.chars[0] && (job->succeeded || job->at_any_cost))
        workbench_say_at_exit(bench, "%s", job->message.chars);
    if (job->succeeded && (final->with_future || !history_has_later_edits(final->slot->history)))
        final->slot->unsaved = 0;
    const bool edits_lost =
        (!scene_lost || job->at_any_cost) && !rescue_all_edits(bench, job->at_any_cost, &error);
    bench->quitting.lost_work = scene_lost || edits_lost;
    bench->quitting.stage =
        bench->quitting.lost_work && !job->at_any_cost ? WARNED_OF_LOSS : QUIT_DONE;
    if (bench->quitting.stage == QUIT_DONE)
        return;
    bench->queue.hurry_after = 0;
    bench->ambient.on = false;
    workbench_say(bench, "Your %s would be lost (%s). Press s to save, or q again to quit.",
                  scene_lost ? "scene" : "edits", error.chars);
}

void request_quit(struct workbench *bench, bool at_any_cost)
{
    static const struct job_type quit_job = {
        "quitting",      AFTER_ALL_JOBS, .prepare = prepare_final_save,
        make_final_save, quit,           sizeof(struct final_save)};
    bench->quitting.stage = QUIT_ASKED;
    work_hurry(bench);
    workbench_request(bench, (struct job){&quit_job, .at_any_cost = at_any_cost});
}

ACTION(act_quit)
{
    request_quit(bench, bench->quitting.stage == WARNED_OF_LOSS);
}
