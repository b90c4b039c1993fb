#include "live/rescue.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static struct text state_folder(void)
{
    const char *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (state && *state == '/')
        return text_of("%s/scurry", state);
    return text_of("%s/.local/state/scurry", home ? home : ".");
}

static struct text word_path(void)
{
    return text_of("%s/untold", state_folder().chars);
}

/* A failure shows when the file is written. */
static void make_folders(const char *path)
{
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(text_of("%.*s", (int)(slash - path), path).chars, 0700);
}

bool rescue_possible(struct text *error)
{
    make_folders(word_path().chars);
    return file_can_save(word_path().chars, error);
}

bool rescue_slot(struct slot *slot, struct text *outcome)
{
    char when[32];
    struct tm parts;
    strftime(when, sizeof when, "%Y%m%d-%H%M%S", localtime_r(&(time_t){time(NULL)}, &parts));
    const struct text stem = text_of("%s/%s-%s", state_folder().chars, demo_name(slot->demo), when);
    struct text path = text_of("%s.scene", stem.chars);
    for (int copy = 2; file_exists(path.chars); copy++)
        path = text_of("%s-%d.scene", stem.chars, copy);
    make_folders(path.chars);
    if (!history_save(slot->history, path.chars, true, outcome))
        return false;
    *outcome = path;
    return true;
}

void rescue_leave_word(const char *path)
{
    FILE *stream = fopen(word_path().chars, "a");
    if (!stream)
        return;
    fprintf(stream, "%s\n", strrchr(path, '/') + 1);
    fclose(stream);
}

struct text rescue_take_word(void)
{
    struct text paths = {0}, error;
    struct lines names;
    if (!lines_read(&names, word_path().chars, &error))
        return paths;
    for (int i = 0; i < names.count; i++) {
        const struct text path = text_of("%s/%s", state_folder().chars, names.line[i]);
        if (file_exists(path.chars))
            text_list(&paths, path.chars);
    }
    lines_free(&names);
    unlink(word_path().chars);
    return paths;
}
