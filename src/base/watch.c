#include "base/watch.h"

#include "base/clock.h"
#include "base/hash.h"

#include <math.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static const double between_looks = 0.25, to_settle = 0.05;

/* 0 if it is no regular file, as in the moment when an editor replaces it. */
static uint64_t fingerprint(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return 0;
    return hash_add(
        hash_add(hash_add(hash_add(0, status.st_ino), status.st_size), status.st_mtim.tv_sec),
        status.st_mtim.tv_nsec);
}

struct watch watch_begin(const char *path)
{
    const uint64_t now = path ? fingerprint(path) : 0;
    return (struct watch){now ? path : NULL, now, now, clock_now() + between_looks};
}

bool watch_look(struct watch *watch)
{
    if (clock_now() < watch_next_look(watch))
        return false;
    const uint64_t before = watch->seen;
    watch->seen = fingerprint(watch->path);
    const bool settled = watch->seen == before,
               changed = settled && before != 0 && before != watch->taken;
    watch->taken = changed ? before : watch->taken;
    watch->next_look = clock_now() + (settled ? between_looks : to_settle);
    return changed;
}

double watch_next_look(const struct watch *watch)
{
    return watch->path ? watch->next_look : HUGE_VAL;
}
