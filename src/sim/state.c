#include "sim/state.h"

#include "base/numbers.h"
#include "sim/placement.h"

#include <string.h>

/* The plain members, which are copied as one. */
struct header {
    int tick;
    struct cell target, facing;
    struct stroll stroll;
    struct catch declared;
    bool won;
    int open_count;
    uint64_t wall_hash;
    uint32_t next_ids[MAX_BEHAVIOURS];
    int counts[MAX_HERDS];
};

struct state_block {
    void *bytes;
    size_t size;
};

enum { WALLS, MOST_BLOCKS = 3 + MAX_BEHAVIOURS + MAX_HERDS * MAX_ARRAYS };

static struct header header_of(const struct world *world)
{
    struct header header = {
        world->tick,     world->target, world->facing,         world->stroll,
        world->declared, world->won,    world->map.open_count, .wall_hash = world->map.wall_hash};
    for (int p = 0; p < world->population_count; p++)
        header.next_ids[p] = world->populations[p].next_id;
    for (int h = 0; h < world->herd_count; h++)
        header.counts[h] = world->herds[h].count;
    return header;
}

/* Also makes room for the agents. Returns the first block that may differ. */
static int take_header(struct world *world, const struct header *header)
{
    const bool same_walls = world->map.wall_hash == header->wall_hash;
    world->tick = header->tick;
    world->target = header->target;
    world->facing = header->facing;
    world->stroll = header->stroll;
    world->declared = header->declared;
    world->won = header->won;
    world->map.open_count = header->open_count;
    world->map.wall_hash = header->wall_hash;
    world->failure.cause.chars[0] = '\0';
    for (int p = 0; p < world->population_count; p++)
        world->populations[p].next_id = header->next_ids[p];
    for (int h = 0; h < world->herd_count; h++) {
        herd_reserve(&world->herds[h], header->counts[h]);
        world->herds[h].count = header->counts[h];
    }
    return WALLS + same_walls;
}

/* Everything that is not in the header. Returns how many. */
static int list_blocks(const struct world *world, struct state_block blocks[static MOST_BLOCKS])
{
    int count = 0;
    blocks[count++] = (struct state_block){world->map.wall, map_area(&world->map)};
    float *settings = world->populations->world->settings.value; /* its own, but writable */
    blocks[count++] = (struct state_block){settings, sizeof(float) * world->param_count};
    blocks[count++] =
        (struct state_block){world->variables, sizeof(double) * world->variable_count};
    for (int p = 0; p < world->population_count; p++)
        blocks[count++] =
            (struct state_block){world->populations[p].memory, world->populations[p].memory_size};
    for (const struct herd *herd = world->herds; herd < world->herds + world->herd_count; herd++)
        for (int array = 0; array < herd->array_count; array++)
            blocks[count++] =
                (struct state_block){herd_array(herd, array), sizeof(float) * herd->count};
    return count;
}

size_t state_size(const struct world *world)
{
    struct state_block blocks[MOST_BLOCKS];
    size_t size = sizeof(struct header);
    for (int i = 0, count = list_blocks(world, blocks); i < count; i++)
        size += blocks[i].size;
    return size;
}

void state_save(const struct world *world, char *bytes)
{
    const struct header header = header_of(world);
    memcpy(bytes, &header, sizeof header);
    bytes += sizeof header;
    struct state_block blocks[MOST_BLOCKS];
    for (int i = 0, count = list_blocks(world, blocks); i < count; bytes += blocks[i++].size)
        memcpy(bytes, blocks[i].bytes, blocks[i].size);
}

void state_restore(struct world *world, const char *bytes)
{
    struct header header;
    memcpy(&header, bytes, sizeof header);
    bytes += sizeof header;
    const int first = take_header(world, &header);
    struct state_block blocks[MOST_BLOCKS];
    for (int i = 0, count = list_blocks(world, blocks); i < count; bytes += blocks[i++].size)
        if (i >= first)
            memcpy(blocks[i].bytes, bytes, blocks[i].size);
}

void state_copy(struct world *to, const struct world *from)
{
    const struct header header = header_of(from);
    const int first = take_header(to, &header);
    struct state_block sources[MOST_BLOCKS], targets[MOST_BLOCKS];
    const int count = min_int(list_blocks(from, sources), list_blocks(to, targets));
    for (int i = first; i < count; i++)
        memcpy(targets[i].bytes, sources[i].bytes, targets[i].size);
}

struct world *world_clone(const struct world *world)
{
    struct world *clone = world_create_empty(&(struct resolved_setup){
        world->demo, &world->map, world->habitat, world->seed, world->settings, world->facing,
        world->beat, world->single_precision});
    state_copy(clone, world);
    placements_copy_paths(clone, world);
    return clone;
}
