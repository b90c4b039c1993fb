#include "base/watch.h"

#include "base/clock.h"
#include "base/hash.h"

#include <math.h>
#include <stdlib.h>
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

static uint64_t fingerprint_all(const struct watch *watch)
{
    uint64_t all = watch->paths.count > 0 ? fingerprint(watch->paths.items[0]) : 0;
    for (int i = 1; all != 0 && i < watch->paths.count; i++)
        all = hash_add(all, fingerprint(watch->paths.items[i]));
    return all;
}

void watch_end(struct watch *watch)
{
    strings_free(&watch->paths);
}

void watch_begin(struct watch *watch, const char *path)
{
    watch_end(watch);
    if (path && fingerprint(path))
        strings_add(&watch->paths, path);
    watch->taken = watch->seen = fingerprint_all(watch);
    watch->next_look = clock_now() + between_looks;
}

void watch_also(struct watch *watch, struct strings *referred)
{
    const bool unchanged = fingerprint_all(watch) == watch->taken;
    while (watch->paths.count > 1)
        free(watch->paths.items[--watch->paths.count]);
    for (int i = 0; watch->paths.count > 0 && i < referred->count; i++)
        strings_add(&watch->paths, referred->items[i]);
    strings_free(referred);
    if (unchanged)
        watch->taken = watch->seen = fingerprint_all(watch);
}

bool watch_look(struct watch *watch)
{
    if (clock_now() < watch_next_look(watch))
        return false;
    const uint64_t before = watch->seen;
    watch->seen = fingerprint_all(watch);
    const bool settled = watch->seen == before,
               changed = settled && before != 0 && before != watch->taken;
    watch->taken = changed ? before : watch->taken;
    watch->next_look = clock_now() + (settled ? between_looks : to_settle);
    return changed;
}

double watch_next_look(const struct watch *watch)
{
    return watch->paths.count > 0 ? watch->next_look : HUGE_VAL;
}
