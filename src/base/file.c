#include "base/file.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *file_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

struct file_name file_name(const char *path)
{
    const char *name = file_base_name(path);
    const char *dot = strrchr(name, '.'), *ending = dot ? dot : name + strlen(name);
    return (struct file_name){text_of("%.*s", (int)(ending - name), name), ending};
}

bool file_exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

bool file_has_content(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
}

bool file_is_same(const char *a, const char *b)
{
    struct stat first, second;
    return (strcmp(a, "-") == 0 ? fstat(STDIN_FILENO, &first) : stat(a, &first)) == 0 &&
           stat(b, &second) == 0 && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool file_same_place(const char *a, const char *b)
{
    if (!a || !b)
        return false;
    const char *name_a = file_base_name(a), *name_b = file_base_name(b);
    return file_is_same(a, b) || (strcmp(name_a, name_b) == 0 &&
                                  file_is_same(text_of("%.*s.", (int)(name_a - a), a).chars,
                                               text_of("%.*s.", (int)(name_b - b), b).chars));
}

static bool refuse(const char *path, const char *cause, struct text *error)
{
    return FAIL(error, "cannot save %.400s: %s; try another name or folder", path, cause);
}

static mode_t new_file_mode(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* A symbolic link stays one: the file is written where it points, even if nothing is there yet. */
static bool follow_links(char path[static PATH_MAX])
{
    enum { MOST_LINKS = 40 };
    for (int links = 0; links < MOST_LINKS; links++) {
        char target[PATH_MAX];
        const ssize_t length = readlink(path, target, sizeof target - 1);
        if (length <= 0)
            return true;
        const char *slash = strrchr(path, '/');
        const size_t folder = *target != '/' && slash ? (size_t)(slash + 1 - path) : 0;
        if (folder + length >= PATH_MAX)
            return false;
        memcpy(path + folder, target, length);
        path[folder + length] = '\0';
    }
    return false;
}

bool draft_open(struct draft *draft, const char *path, struct text *error)
{
    draft->name = path;
    struct stat old;
    const bool replacing = stat(path, &old) == 0;
    if (replacing && !S_ISREG(old.st_mode))
        return refuse(path, "it is not a regular file", error);
    if (replacing && access(path, W_OK) != 0)
        return refuse(path, strerror(errno), error);
    if (*path == '\0' || strlen(path) >= sizeof draft->path)
        return refuse(path, "the name is empty or too long", error);
    snprintf(draft->path, sizeof draft->path, "%s", path);
    if (!follow_links(draft->path))
        return refuse(path, strerror(ELOOP), error);
    snprintf(draft->temporary, sizeof draft->temporary, "%s.XXXXXX", draft->path);

    const int descriptor = mkstemp(draft->temporary);
    if (descriptor < 0)
        return refuse(path, strerror(errno), error);
    fchmod(descriptor, replacing ? old.st_mode & 0777 : new_file_mode());
    draft->stream = fdopen(descriptor, "w");
    if (draft->stream)
        return true;
    refuse(path, strerror(errno), error);
    close(descriptor);
    unlink(draft->temporary);
    return false;
}

bool draft_commit(struct draft *draft, struct text *error)
{
    int failure = 0;
    if (fflush(draft->stream) != 0 || ferror(draft->stream) || fsync(fileno(draft->stream)) != 0)
        failure = errno ? errno : EIO;
    if (fclose(draft->stream) != 0 && !failure)
        failure = errno;
    if (!failure && rename(draft->temporary, draft->path) != 0)
        failure = errno;
    if (!failure)
        return true;
    unlink(draft->temporary);
    return refuse(draft->name, strerror(failure), error);
}

void draft_discard(struct draft *draft)
{
    fclose(draft->stream);
    unlink(draft->temporary);
}

bool file_can_save(const char *path, struct text *error)
{
    struct draft draft;
    if (!draft_open(&draft, path, error))
        return false;
    draft_discard(&draft);
    return true;
}

bool file_copy(const char *from, const char *to, struct text *error)
{
    FILE *source = fopen(from, "rb");
    if (!source)
        return FAIL(error, "cannot copy %.400s: %s", from, strerror(errno));
    struct draft draft;
    bool ok = draft_open(&draft, to, error);
    char block[16384];
    for (size_t size; ok && (size = fread(block, 1, sizeof block, source)) > 0;)
        fwrite(block, 1, size, draft.stream);
    if (ok && ferror(source)) {
        ok = FAIL(error, "cannot copy %.400s: %s", from, strerror(errno));
        draft_discard(&draft);
    }
    fclose(source);
    return ok && draft_commit(&draft, error);
}

bool file_reserve(const char *stem, const char *ending, struct text *outcome)
{
    for (int copy = 1;; copy++) {
        *outcome =
            copy == 1 ? text_of("%s%s", stem, ending) : text_of("%s-%d%s", stem, copy, ending);
        if (strlen(outcome->chars) == sizeof outcome->chars - 1)
            return refuse(stem, strerror(ENAMETOOLONG), outcome);
        const int descriptor = open(outcome->chars, O_WRONLY | O_CREAT | O_EXCL, 0666);
        if (descriptor >= 0) {
            close(descriptor);
            return true;
        }
        if (errno != EEXIST)
            return refuse(outcome->chars, strerror(errno), outcome);
    }
}
