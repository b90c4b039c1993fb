#include "history/snapshots.h"

#include "sim/state.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void drop(struct snapshots *snapshots, int index)
{
    struct snapshot *item = &snapshots->items[index];
    snapshots->size -= item->size;
    free(item->bytes);
    memmove(item, item + 1, sizeof *item * (--snapshots->count - index));
}

/* The one whose loss leaves the smallest gap for its distance from the present. */
static int least_missed(const struct snapshots *snapshots, int present)
{
    int choice = 0;
    double least = HUGE_VAL;
    for (int i = 0; i < snapshots->count; i++) {
        const int tick = snapshots->items[i].tick;
        const int before = i > 0 ? snapshots->items[i - 1].tick : 0; /* the start can be remade */
        const int after =
            i + 1 < snapshots->count ? snapshots->items[i + 1].tick : tick + SNAPSHOT_TICKS;
        const double loss = (double)(after - before) / (abs(present - tick) + SNAPSHOT_TICKS);
        if (loss < least) {
            least = loss;
            choice = i;
        }
    }
    return choice;
}

void snapshots_set_budget(struct snapshots *snapshots, size_t budget, int fewest, int present)
{
    snapshots->budget = budget;
    snapshots->fewest = fewest;
    while (snapshots->size > budget && snapshots->count > fewest)
        drop(snapshots, least_missed(snapshots, present));
}

static int count_until(const struct snapshots *snapshots, int tick)
{
    int count = snapshots->count;
    while (count > 0 && snapshots->items[count - 1].tick > tick)
        count--;
    return count;
}

const struct snapshot *snapshots_latest(const struct snapshots *snapshots, int tick)
{
    const int count = count_until(snapshots, tick);
    return count > 0 ? &snapshots->items[count - 1] : NULL;
}

static bool has_room(const struct snapshots *snapshots, size_t size)
{
    return snapshots->count < snapshots->fewest ||
           (snapshots->count < MOST_SNAPSHOTS && snapshots->size + size <= snapshots->budget);
}

void snapshots_offer(struct snapshots *snapshots, const struct world *world)
{
    if (world->tick % SNAPSHOT_TICKS != 0)
        return;
    if (count_until(snapshots, world->tick) > count_until(snapshots, world->tick - 1))
        return;
    const size_t size = state_size(world);
    while (snapshots->count > 0 && !has_room(snapshots, size))
        drop(snapshots, least_missed(snapshots, world->tick));
    /* Short of memory, rewinding gets slower; that is no reason to stop the run. */
    char *bytes = has_room(snapshots, size) ? malloc(size) : NULL;
    if (!bytes)
        return;
    state_save(world, bytes);

    const int index = count_until(snapshots, world->tick);
    struct snapshot *item = &snapshots->items[index];
    memmove(item + 1, item, sizeof *item * (snapshots->count++ - index));
    *item = (struct snapshot){world->tick, size, bytes};
    snapshots->size += size;
}

void snapshots_drop_after(struct snapshots *snapshots, int tick)
{
    while (snapshots->count > count_until(snapshots, tick))
        drop(snapshots, snapshots->count - 1);
}
