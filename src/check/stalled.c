/* Patrols that stand still, while the player waits at the start. */
#include "check/trial.h"

#include "base/intern.h"
#include "base/memory.h"
#include "sim/placement.h"
#include "sim/tick.h"

enum { STALL_TICKS = 30 * TICKS_PER_SECOND };

/* The watch ends when no patrol has come to a new cell for the first of these, or at the second. */
enum { SETTLED_TICKS = 4 * STALL_TICKS, MOST_WATCHED_TICKS = 60 * STALL_TICKS };

/* An enemy that has a path, and since when it has been in its cell. */
struct patrol {
    struct agent start;
    struct cell cell;
    int since;
};

/* The cells that each patrol has been in. */
struct visits {
    struct intern_set set;
    int last_new; /* the tick of the latest */
};

/* A path that never leaves one cell is a sentry's post. */
static bool leads_anywhere(const struct placement *placement)
{
    for (int i = 1; i < placement->path_count; i++)
        if (floor(placement->path[i].x) != floor(placement->path->x) ||
            floor(placement->path[i].y) != floor(placement->path->y))
            return true;
    return false;
}

/* Returns whether it is still to be watched. */
static bool watch_patrol(struct level_trial *trial, const struct world *world,
                         struct patrol *patrol, struct visits *visits)
{
    const struct herd *herd = patrol->start.herd;
    const struct agent now = world_find(world, herd->kind, herd->id[patrol->start.index]);
    if (!now.herd)
        return false;
    const struct cell cell = herd_cell(now.herd, now.index);
    if (!cell_equal(cell, patrol->cell)) {
        *patrol = (struct patrol){patrol->start, cell, world->tick};
        const int visit[] = {(int)now.herd->id[now.index], cell.x, cell.y},
                  known = visits->set.count;
        if (intern(&visits->set, visit, sizeof visit) == known)
            visits->last_new = world->tick;
    }
    if (world->tick - patrol->since < STALL_TICKS)
        return true;
    trial_add(trial, FINDING_STALLED, &patrol->cell,
              text_of("%s has a path, but stays at %s for half a minute, from %s on",
                      describe_agent(trial, patrol->start).chars,
                      describe_cell(trial, patrol->cell).chars,
                      describe_time(world->demo, patrol->since).chars),
              evidence_of(trial, NULL, world->tick, false));
    return false;
}

void find_stalled(struct level_trial *trial)
{
    const struct world *start = trial->world;
    struct patrol *patrols = allocate(world_agent_count(start), sizeof *patrols);
    int count = 0;
    for (const struct herd *herd = start->herds; herd < start->herds + start->herd_count; herd++)
        for (int i = 0; !herd->kind->is_thing && i < herd->count; i++)
            if (agent_object(herd, i) &&
                leads_anywhere(&start->placements[agent_object_index(herd, i)]))
                patrols[count++] = (struct patrol){{herd, i}, herd_cell(herd, i), 0};
    struct world *world = count > 0 ? trial_open_world(trial, false) : NULL;
    struct visits visits = {0};
    while (world && count > 0 && world->tick < visits.last_new + SETTLED_TICKS &&
           world->tick < MOST_WATCHED_TICKS) {
        if (!world_step(world, NULL))
            trial_fail(trial, &world->failure.cause);
        if (trial->failed || game_outcome(world) != PLAYING)
            break;
        int kept = 0;
        for (int i = 0; i < count; i++)
            if (watch_patrol(trial, world, &patrols[i], &visits))
                patrols[kept++] = patrols[i];
        count = kept;
    }
    world_destroy(world);
    intern_set_free(&visits.set);
    free(patrols);
}
