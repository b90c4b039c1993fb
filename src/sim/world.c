#include "sim/world.h"

#include "base/memory.h"
#include "sim/stroll.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

enum { DRAW_CELL = -1, DRAW_ACROSS = -2, DRAW_DOWN = -3 };

int herd_add(struct herd *herd, float x, float y)
{
    const int agent = herd_append(herd);
    herd->id[agent] = herd->population->next_id++;
    herd->x[agent] = x;
    herd->y[agent] = y;
    herd->population->behaviour->spawn(herd, agent);
    return agent;
}

static struct small_cell random_cell(const struct herd *herd, uint32_t id)
{
    const struct habitat *habitat = herd->population->world->habitat;
    return habitat->cells[dice_below(herd_dice(herd, DRAW_CELL), id, habitat->count)];
}

/* Scenery lies anywhere in its cell; the rest start at the centre. */
static void add_in_cell(struct herd *herd, struct cell cell)
{
    const float inside = 0.999F; /* so that rounding cannot carry it into the next cell */
    const uint32_t id = herd->population->next_id;
    const bool anywhere = herd->kind->body == BODY_DRIFTS;
    herd_add(
        herd,
        (float)cell.x + (anywhere ? dice_unit(herd_dice(herd, DRAW_ACROSS), id) * inside : 0.5F),
        (float)cell.y + (anywhere ? dice_unit(herd_dice(herd, DRAW_DOWN), id) * inside : 0.5F));
}

void herd_scatter(struct herd *herd)
{
    const struct cell cell = cell_widen(random_cell(herd, herd->population->next_id));
    if (map_open(&herd->population->world->map, cell))
        add_in_cell(herd, cell);
    else
        herd->population->next_id++; /* or the next try in this tick would roll the same cell */
}

/* One stable pass of a radix sort, by column or by row. */
static void sort_cells(struct small_cell *to, const struct small_cell *from, int count, bool by_row,
                       int size)
{
    int *start = allocate(size + 1, sizeof *start);
    for (int i = 0; i < count; i++)
        start[(by_row ? from[i].y : from[i].x) + 1]++;
    for (int line = 0; line < size; line++)
        start[line + 1] += start[line];
    for (int i = 0; i < count; i++)
        to[start[by_row ? from[i].y : from[i].x]++] = from[i];
    free(start);
}

/* Ids go in reading order, so that a step reads the map in order and not all over memory. */
static void fill_at_random(struct herd *herd, int count)
{
    const struct map *map = &herd->population->world->map;
    struct small_cell *cells = allocate(2 * (size_t)count, sizeof *cells);
    for (int i = 0; i < count; i++)
        cells[i] = random_cell(herd, herd->population->next_id + i);
    sort_cells(cells + count, cells, count, false, map->width);
    sort_cells(cells, cells + count, count, true, map->height);
    for (int i = 0; i < count; i++)
        add_in_cell(herd, cell_widen(cells[i]));
    free(cells);
}

static void fill_herd(struct herd *herd)
{
    const struct map *map = &herd->population->world->map;
    const int count = (int)herd->population->param[herd->kind->census.param];
    herd_reserve(herd, count);
    if (map->start_count == 0 || herd->kind->body == BODY_DRIFTS)
        fill_at_random(herd, count);
    else
        for (int i = 0; i < count; i++)
            add_in_cell(herd, map->starts[i % map->start_count]);
}

static void add_population(struct world *world, const struct behaviour *behaviour)
{
    struct population *population = &world->populations[world->population_count];
    *population = (struct population){
        .behaviour = behaviour,
        .world = world,
        .param = &world->settings.value[demo_first_param(world->demo, world->population_count)],
        .herds = &world->herds[world->herd_count],
        .memory_size = behaviour->memory_size ? behaviour->memory_size(&world->map) : 0,
        .cache = allocate(1, behaviour->cache_size),
    };
    population->memory = allocate(1, population->memory_size);
    world->population_count++;
    for (const struct kind *kind = behaviour->kinds; kind->name; kind++) {
        assert(world->herd_count < MAX_HERDS);
        struct herd *herd = &world->herds[world->herd_count++];
        population->herd_count++;
        herd_init(herd, kind, population);
        fill_herd(herd);
    }
}

struct world *world_create(const struct setup *setup)
{
    struct world *world = allocate(1, sizeof *world);
    world->demo = setup->demo;
    world->habitat = setup->habitat;
    world->seed = setup->seed;
    world->target = setup->map->target;
    world->settings = setup->settings;
    map_copy(&world->map, setup->map);
    for (int b = 0; setup->demo->behaviours[b]; b++)
        add_population(world, setup->demo->behaviours[b]);
    return world;
}

void world_destroy(struct world *world)
{
    if (!world)
        return;
    for (int h = 0; h < world->herd_count; h++)
        herd_free(&world->herds[h]);
    for (int p = 0; p < world->population_count; p++) {
        struct population *population = &world->populations[p];
        if (population->behaviour->free_cache)
            population->behaviour->free_cache(population->cache);
        free(population->cache);
        free(population->memory);
    }
    nearby_free(&world->nearby);
    flood_free(&world->routes);
    flood_free(&world->stroll_routes);
    map_free(&world->map);
    free(world);
}

void world_step(struct world *world, struct witness *witness)
{
    struct witness nobody = {0};
    witness = witness ? witness : &nobody;
    world->tick++;
    struct probe *probe = witness->probe;
    if (probe)
        *probe = (struct probe){.kind = probe->kind, .id = probe->id};
    const bool takes_turn = probe && world_find(world, probe->kind, probe->id).herd;

    stroll_step(world);
    for (int p = 0; p < world->population_count; p++)
        world->populations[p].behaviour->step(&world->populations[p], witness);

    const struct agent agent =
        takes_turn ? world_find(world, probe->kind, probe->id) : (struct agent){0};
    if (agent.herd)
        agent.herd->population->behaviour->explain(agent.herd, agent.index, probe->note,
                                                   &probe->why);
}

/* Only what differs from its initial value counts, so a new parameter leaves old hashes alone. */
static uint64_t hash_settings(const struct world *world)
{
    uint64_t sum = 0;
    const struct param *param;
    for (int i = 0; (param = demo_param(world->demo, i)); i++)
        if (world->settings.value[i] != param->initial)
            sum += hash_words(hash_string(param->name), &world->settings.value[i], 1);
    return sum;
}

uint64_t world_hash(const struct world *world)
{
    const int32_t place[] = {world->tick, world->target.x, world->target.y};
    uint64_t hash = hash_words(hash_add(world->map.wall_hash, hash_settings(world)), place, 3);
    for (int h = 0; h < world->herd_count; h++)
        hash = herd_hash(&world->herds[h], hash);
    return hash;
}

int world_totals(const struct world *world, double values[static MAX_COLUMNS])
{
    int count = 0;
    for (int p = 0; p < world->population_count; p++) {
        const struct population *population = &world->populations[p];
        population->behaviour->totals(population, values + count);
        for (const struct column *column = population->behaviour->columns; column->name; column++)
            count++;
    }
    return count;
}

const char *world_notice(const struct world *world)
{
    for (int p = 0; p < world->population_count; p++) {
        const struct population *population = &world->populations[p];
        if (population->behaviour->notice && population->behaviour->notice(population))
            return population->behaviour->notice(population);
    }
    return NULL;
}

int world_agent_count(const struct world *world)
{
    int count = 0;
    for (int h = 0; h < world->herd_count; h++)
        count += world->herds[h].count;
    return count;
}

struct agent world_find(const struct world *world, const struct kind *kind, uint32_t id)
{
    for (int h = 0; h < world->herd_count; h++) {
        const struct herd *herd = &world->herds[h];
        const int index = herd->kind == kind ? find_id(herd->id, herd->count, id) : NO_AGENT;
        if (index != NO_AGENT)
            return (struct agent){herd, index};
    }
    return (struct agent){0};
}

struct agent world_nearest(const struct world *world, struct cell cell, bool lively)
{
    struct agent nearest = {0};
    double least = HUGE_VAL;
    for (int h = 0; h < world->herd_count; h++) {
        const struct herd *herd = &world->herds[h];
        for (int i = 0; i < herd->count; i++) {
            const bool dull = herd->kind->body == BODY_DRIFTS || herd_state(herd, i)->on_target;
            const double handicap = lively && dull ? 2.0 * ANY_LENGTH : 0;
            const double dx = (double)herd->x[i] - cell.x - 0.5,
                         dy = (double)herd->y[i] - cell.y - 0.5;
            if (dx * dx + dy * dy + handicap < least) {
                least = dx * dx + dy * dy + handicap;
                nearest = (struct agent){herd, i};
            }
        }
    }
    return nearest;
}
