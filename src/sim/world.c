#include "sim/world.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "sim/blockers.h"
#include "sim/game.h"
#include "sim/placement.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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
        herd_init(&world->herds[world->herd_count++], kind, population);
        population->herd_count++;
    }
}

static void open_game(struct world *world, const struct game *game)
{
    for (int i = 0; i < game->variable_count; i++)
        world->variables[i] = game->variables[i].initial;
    world->whole_steps = game->by_turns;
    world->beat = game->by_turns ? 1 : world->beat;
    world->usage = allocate(world->herd_count + 1, sizeof *world->usage);
    world->blockers = blockers_create();
    placements_make(world);
    game->open(world);
}

struct world *world_create_empty(const struct resolved_setup *setup)
{
    struct world *world = allocate(1, sizeof *world);
    world->demo = setup->demo;
    world->habitat = setup->habitat;
    world->seed = setup->seed;
    world->beat = setup->beat > 0 ? setup->beat : USUAL_BEAT;
    world->single_precision = setup->single_precision;
    world->target = setup->map->target;
    world->facing = setup->facing;
    world->settings = setup->settings;
    map_copy(&world->map, setup->map);
    int kinds = 0;
    for (int b = 0; setup->demo->behaviours[b]; b++)
        for (const struct kind *kind = setup->demo->behaviours[b]->kinds; kind->name; kind++)
            kinds++;
    world->herds = allocate(kinds + 1, sizeof *world->herds);
    for (int b = 0; setup->demo->behaviours[b]; b++)
        add_population(world, setup->demo->behaviours[b]);
    const struct game *game = demo_game(setup->demo);
    world->param_count = demo_param_count(world->demo);
    world->variable_count = game ? game->variable_count : 0;
    world->variables = allocate(world->variable_count, sizeof *world->variables);
    if (game)
        open_game(world, game);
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
    for (int h = 0; world->tally && h < world->herd_count; h++) {
        free(world->tally->present[h].id);
        free(world->tally->declared[h].id);
    }
    free(world->tally ? world->tally->spare.id : NULL);
    free(world->tally);
    free(world->herds);
    free(world->variables);
    placements_free(world);
    free(world->usage);
    blockers_free(world->blockers);
    clearance_free(&world->clearance);
    flood_free(&world->routes);
    flood_free(&world->stroll_routes);
    map_free(&world->map);
    free(world);
}

void world_move_target(struct world *world, struct cell cell)
{
    if (!cell_equal(cell, world->target))
        world->facing =
            (struct cell){sign_int(cell.x - world->target.x), sign_int(cell.y - world->target.y)};
    world->target = cell;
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
    for (int i = 0; i < world->variable_count; i++) {
        uint64_t bits;
        memcpy(&bits, &world->variables[i], sizeof bits);
        hash = hash_add(hash, bits);
    }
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
        const struct behaviour *behaviour = population->behaviour;
        const char *notice = behaviour->notice ? behaviour->notice(population) : NULL;
        if (notice)
            return notice;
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
            const bool dull = herd->kind->body == BODY_DRIFTS || herd->kind->is_thing ||
                              herd_state(herd, i)->on_target;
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
