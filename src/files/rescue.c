#include "files/rescue.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static struct text in_state_folder(const char *name)
{
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (state && *state == '/')
        return text_of("%s/scurry/%s", state, name);
    return text_of("%s/.local/state/scurry/%s", home ? home : ".", name);
}

/* NAME-TIME.ENDING in the state folder. A folder that cannot be made shows as the file's error. */
static bool reserve(const char *name, const char *ending, struct text *outcome)
{
    char when[32];
    struct tm parts;
    strftime(when, sizeof when, "%Y%m%d-%H%M%S", localtime_r(&(time_t){time(NULL)}, &parts));
    const struct text stem = in_state_folder(text_of("%.100s-%s", name, when).chars);
    for (const char *slash = stem.chars; (slash = strchr(slash + 1, '/'));)
        mkdir(text_of("%.*s", (int)(slash - stem.chars), stem.chars).chars, 0700);
    return file_reserve(stem.chars, ending, outcome);
}

/* Gives up a reserved name whose file could not be written. */
static bool release(const struct text *error, struct text *outcome)
{
    unlink(outcome->chars);
    *outcome = *error;
    return false;
}

bool rescue_scene(const struct scene *scene, struct text *outcome)
{

    struct text error;
    return reserve(demo_name(scene->setup.demo), ".scene", outcome) &&
           (scene_save(scene, outcome->chars, &error) || release(&error, outcome));
}

bool rescue_file(const char *path, struct text *outcome)
{
    const struct file_name name = file_name(path);
    struct text error;
    if (reserve(name.stem.chars, name.ending, outcome) &&
        (file_copy(path, outcome->chars, &error) || release(&error, outcome)))
        return true;
    /* A script may have no home, yet can write where it saves. */
    return file_reserve(path, ".old", outcome) &&
           (file_copy(path, outcome->chars, &error) || release(&error, outcome));
}

/* Locked until it is closed, as several runs may end or start at once. */
static FILE *open_reminders(const char *mode)
{
    FILE *stream = fopen(in_state_folder("untold").chars, mode);
    if (stream)
        flock(fileno(stream), LOCK_EX);
    return stream;
}

void rescue_remind(const char *path)
{
    FILE *stream = open_reminders("a");
    if (!stream)
        return;
    fprintf(stream, "%s\n", strrchr(path, '/') + 1);
    fclose(stream);
}

struct text rescue_take_reminders(void)
{
    struct text paths = {0};
    FILE *stream = open_reminders("r+");
    if (!stream)
        return paths;
    for (char name[NAME_MAX + 2]; fgets(name, sizeof name, stream);) {
        name[strcspn(name, "\n")] = '\0';
        if (file_has_content(in_state_folder(name).chars))
            text_list(&paths, in_state_folder(name).chars);
    }
    const int emptied = ftruncate(fileno(stream), 0);
    (void)emptied; /* if not, they are told again */
    fclose(stream);
    return paths;
}

/* Reads what a file holds, if anything: a scene, a level, or neither. It is false for a level. */
static bool read_old(const char *path, struct level_options level, struct scene *old,
                     struct text *error)
{
    *old = (struct scene){0};
    if (!file_has_content(path))
        return true;
    struct text note;
    const struct text plain = text_of("%s%s", *path == '/' ? "" : "./", path); /* never "-" */
    if (!operand_open(plain.chars, (struct level_options){0}, old, &note) &&
        !operand_open(plain.chars, level, old, &note))
        return true;
    if (old->setup.demo)
        return true;
    scene_free(old);
    return FAIL(error, "--save would write over the map %.400s; give the scene another name", path);
}

bool rescue_allows_save(const char *path, struct level_options level, struct text *error)
{
    struct scene old;
    if (!file_can_save(path, error) || !read_old(path, level, &old, error))
        return false;
    scene_free(&old);
    return true;
}

bool rescue_and_save(const struct scene *scene, const char *path, struct level_options level,
                     bool routine, struct text *message)
{
    struct scene old;
    if (!read_old(path, level, &old, message))
        return false;
    const bool needs_no_copy =
        old.setup.demo ? scene_continues(scene, &old) || (routine && old.inputs.count == 0)
                       : !file_has_content(path);
    scene_free(&old);
    struct text copy;
    if (!needs_no_copy && !rescue_file(path, &copy))
        return FAIL(message, "left %.400s as it is, as no copy could be kept: %s", path,
                    copy.chars);
    if (!scene_save(scene, path, message)) {
        if (!needs_no_copy)
            unlink(copy.chars);
        return false;
    }
    *message = needs_no_copy ? (struct text){0}
                             : text_of("what %.400s held before is kept in %s", path, copy.chars);
    return true;
}
