/* The glow worm's rule, for a vector of agents at a time. */
#include "behaviours/glow.h"

#include "base/lanes.h"

enum { PREFETCHED = 512 };

void KERNEL(glow_range)(void *context, int first, int end)
{
    const struct step step = *(const struct step *)context;
    const struct herd herd = *step.herd;
    const struct glow_cache chains = *(const struct glow_cache *)herd.population->cache;
    const float stride = per_tick(step.param[SPEED]), jitter = step.param[JITTER];
    const float near = step.param[NEAR], far = step.param[FAR];
    /* With no `near`, every worm is far enough to approach. */
    const float beyond = near > 0 ? far : -1;
    const int chain = (int)step.param[CHAIN], advance = LANES % chain;
    const float last_x = last_coordinate(step.world->map.width);
    const float last_y = last_coordinate(step.world->map.height);
    const floats target_x = lanes_all((float)step.world->target.x + 0.5F);
    const floats target_y = lanes_all((float)step.world->target.y + 0.5F);
    const struct dice dice = herd_dice(&herd, DRAW_JITTER);
    /* A million worms outgrow the caches, so ids are not read, nor states written, for nothing. */
    const uint32_t first_id = herd.id[first];
    const bool consecutive = herd.id[end - 1] - first_id == (uint32_t)(end - 1 - first);
    ints rank = lanes_from(first) % chain;

    for (int i = first; i < end; i += LANES) {
        const int soon = min_int(i + PREFETCHED, end - 1);
        __builtin_prefetch(herd.x + soon, 1);
        __builtin_prefetch(herd.y + soon, 1);
        __builtin_prefetch(herd.state + soon);

        const ints id = consecutive ? (ints)((words)lanes_from(i - first) + first_id)
                                    : lanes_load_ints(herd.id + i);
        const ints was = lanes_load_ints(herd.state + i);
        const floats x = lanes_load(herd.x + i), y = lanes_load(herd.y + i);
        floats leader_x = target_x, leader_y = target_y;
        if (chain > 1) {
            leader_x = lanes_pick(rank == 0, target_x, lanes_load(chains.ahead_x + i));
            leader_y = lanes_pick(rank == 0, target_y, lanes_load(chains.ahead_y + i));
            rank += advance;
            rank -= (rank >= chain) & chain;
        }
        const floats dx = leader_x - x, dy = leader_y - y;
        const floats distance = lanes_sqrt(dx * dx + dy * dy);
        const ints retreats = (distance < near) | (-was & (distance <= beyond));

        /* 1. Move towards the leader, stopping on it, or away from it. */
        const floats reach = stride / lanes_max(distance, lanes_all(1e-20F));
        const floats share = lanes_pick(retreats, -reach, lanes_min(reach, lanes_all(1)));
        const floats moved_x = x + dx * share, moved_y = y + dy * share;

        /* 2. Jitter, and stay on the map. */
        const struct lanes_pair roll = lanes_dice_pair(dice, id);
        const floats shake_x = roll.first * jitter, shake_y = roll.second * jitter;
        lanes_store(herd.x + i, lanes_clamp(moved_x + shake_x, 0, last_x));
        lanes_store(herd.y + i, lanes_clamp(moved_y + shake_y, 0, last_y));
        if (lanes_bits(retreats != -was))
            lanes_store_ints(herd.state + i, retreats & RETREATING);

        if (step.probed >= i && step.probed < i + LANES) {
            const int lane = step.probed - i;
            step.note[NOTE_DISTANCE] = (double)distance[lane];
            step.note[NOTE_MOVE] = (double)fabsf(distance[lane] * share[lane]);
            step.note[NOTE_JITTER_X] = (double)shake_x[lane];
            step.note[NOTE_JITTER_Y] = (double)shake_y[lane];
        }
    }
}
