#include "sim/catches.h"

#include "base/memory.h"

void catches_begin(struct world *world)
{
    world->catches = allocate(1, sizeof *world->catches);
    catches_update(world);
}

void catches_update(struct world *world)
{
    struct catches *catches = world->catches;
    for (int h = 0; catches && h < world->herd_count; h++) {
        const struct herd *herd = &world->herds[h];
        const struct catchers before = catches->present[h];
        struct catchers now = {catches->spare.id, 0, catches->spare.capacity};
        for (int i = 0; herd->kind->body != BODY_DRIFTS && i < herd->count; i++) {
            if (!cell_equal(herd_cell(herd, i), world->target))
                continue;
            now.id = grow(now.id, &now.capacity, now.count + 1, sizeof *now.id);
            now.id[now.count++] = herd->id[i];
            if (find_id(before.id, before.count, herd->id[i]) == NO_AGENT && catches->count++ == 0)
                catches->first_tick = world->tick;
        }
        catches->present[h] = now;
        catches->spare = before;
    }
}
