#include "base/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

bool file_is_same(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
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
    /* A symbolic link stays one: the file behind it is replaced. */
    if (!realpath(path, draft->path))
        snprintf(draft->path, sizeof draft->path, "%s", path);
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

bool file_can_save(const char *path, struct text *error)
{
    struct draft draft;
    if (!draft_open(&draft, path, error))
        return false;
    fclose(draft.stream);
    unlink(draft.temporary);
    return true;
}
