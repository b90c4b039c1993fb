#include "sim/blockers.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>

struct barrier {
    struct cell cell;
    enum blocking blocks;
};

struct barriers {
    struct barrier *items;
    int count, capacity;
};

struct blockers {
    struct map maps[BLOCKS_ALL + 1]; /* by the least that they count; the first is not used */
    uint64_t level_hash;             /* of the walls that they were copied from; 0 before that */
    uint64_t agents_hash;            /* of the agents that block; 0 if there are none */
    struct barriers closed, opened;
};

struct blockers *blockers_create(void)
{
    return allocate(1, sizeof(struct blockers));
}

void blockers_free(struct blockers *blockers)
{
    if (!blockers)
        return;
    for (enum blocking least = BLOCKS_PLAYER; least <= BLOCKS_ALL; least++)
        map_free(&blockers->maps[least]);
    free(blockers->closed.items);
    free(blockers->opened.items);
    free(blockers);
}

static void set_barrier(struct blockers *blockers, struct barrier barrier, bool wall)
{
    for (enum blocking least = BLOCKS_PLAYER; least <= barrier.blocks; least++)
        map_set_wall(&blockers->maps[least], barrier.cell, wall);
}

static void list_barrier(struct barriers *list, struct barrier barrier)
{
    list->items = grow(list->items, &list->capacity, list->count + 1, sizeof barrier);
    list->items[list->count++] = barrier;
}

static uint64_t hash_blocking_agents(const struct world *world)
{
    uint64_t hash = 0;
    for (const struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++) {
        for (int i = 0; i < herd->count; i++) {
            const uint64_t blocks = (uint64_t)game_field(herd, BLOCKS_FIELD)[i];
            if (blocks != BLOCKS_NOTHING)
                hash = hash_add(hash, blocks << 62 |
                                          (uint64_t)game_field(herd, OBJECT_FIELD)[i] << 32 |
                                          (uint64_t)map_index(&world->map, herd_cell(herd, i)));
        }
    }
    return hash;
}

static void close_under(struct blockers *blockers, const struct herd *herd, int agent)
{
    const enum blocking blocks = (enum blocking)game_field(herd, BLOCKS_FIELD)[agent];
    for (int i = 0; blocks != BLOCKS_NOTHING && i < agent_cell_count(herd, agent); i++) {
        const struct barrier barrier = {agent_cell(herd, agent, i), blocks};
        if (map_open(&herd->population->world->map, barrier.cell)) {
            list_barrier(&blockers->closed, barrier);
            set_barrier(blockers, barrier, true);
        }
    }
}

void blockers_update(const struct world *world)
{
    struct blockers *blockers = world->blockers;
    if (!blockers)
        return;
    const uint64_t hash = hash_blocking_agents(world);
    const bool same_level = blockers->level_hash == world->map.wall_hash;
    if (hash == blockers->agents_hash && (same_level || hash == 0))
        return;
    blockers->agents_hash = hash;
    blockers->level_hash = world->map.wall_hash;
    while (blockers->closed.count > 0)
        set_barrier(blockers, blockers->closed.items[--blockers->closed.count], false);
    for (enum blocking least = BLOCKS_PLAYER; !same_level && least <= BLOCKS_ALL; least++) {
        map_free(&blockers->maps[least]);
        map_copy(&blockers->maps[least], &world->map);
    }
    for (const struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++)
        for (int i = 0; i < herd->count; i++)
            close_under(blockers, herd, i);
}

const struct map *blockers_map(const struct world *world, enum blocking least)
{
    const struct blockers *blockers = world->blockers;
    return blockers && blockers->agents_hash != 0 ? &blockers->maps[least] : &world->map;
}

void blockers_open(const struct world *world, struct cell cell)
{
    struct blockers *blockers = world->blockers;
    if (blockers->agents_hash == 0 || !map_open(&world->map, cell))
        return;
    struct barrier barrier = {cell, BLOCKS_NOTHING};
    while (barrier.blocks < BLOCKS_ALL && !map_open(&blockers->maps[barrier.blocks + 1], cell))
        barrier.blocks++;
    if (barrier.blocks != BLOCKS_NOTHING) {
        list_barrier(&blockers->opened, barrier);
        set_barrier(blockers, barrier, false);
    }
}

void blockers_open_under(const struct herd *herd, int agent)
{
    for (int i = agent_cell_count(herd, agent); i-- > 0;)
        blockers_open(herd->population->world, agent_cell(herd, agent, i));
}

void blockers_close(const struct world *world)
{
    struct blockers *blockers = world->blockers;
    while (blockers->opened.count > 0)
        set_barrier(blockers, blockers->opened.items[--blockers->opened.count], true);
}
