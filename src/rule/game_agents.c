/* A game's agents: making them of the level's objects, calling them, and ending them. */
#include "rule/game_run.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/parse.h"
#include "base/task.h"
#include "rule/like.h"
#include "rule/script.h"
#include "sim/blockers.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

void id_order_begin(struct id_order *order, const struct world *world, uint64_t mask)
{
    for (order->count = 0; mask; mask &= mask - 1, order->count++) {
        const int h = __builtin_ctzll(mask);
        order->herds[order->count] = &world->herds[h];
        order->next[order->count] = 0;
        order->end[order->count] = world->herds[h].count;
    }
}

struct agent id_order_next(struct id_order *order)
{
    int first = -1;
    for (int h = 0; h < order->count; h++)
        if (order->next[h] < order->end[h] &&
            (first < 0 ||
             order->herds[h]->id[order->next[h]] < order->herds[first]->id[order->next[first]]))
            first = h;
    return first < 0 ? (struct agent){0}
                     : (struct agent){order->herds[first], order->next[first]++};
}

void game_begin_calls(struct game_run *run)
{
    blockers_update(run->world);
    run->indexed = 0;
}

const struct map *game_map_for(const struct herd *herd)
{
    return blockers_map(herd->population->world,
                        herd->kind->body == BODY_FLIES ? BLOCKS_ALL : BLOCKS_WALKERS);
}

bool game_cell_is_taken(const struct actor *actor, struct cell cell, bool or_enemy)
{
    const struct game_run *run = actor->around->game;
    bool taken = false;
    run->usage->uses |= USES_OTHERS;
    for (int h = 0; h < run->world->herd_count; h++) {
        const struct rule_kind *kind = &run->rule->rule_kinds[h];
        if (!kind->solid && !(or_enemy && !kind->kind->is_thing))
            continue;
        run->usage->herds_seen |= UINT64_C(1) << h;
        const struct herd *herd = or_enemy ? game_herd_seen(run, h) : &run->world->herds[h];
        for (int i = 0; !taken && i < herd->count; i++)
            taken = !(kind == actor->kind && i == actor->index) &&
                    (cell_equal(herd_cell(herd, i), cell) ||
                     cell_equal(destination_of(kind, herd, i), cell));
    }
    return taken;
}

void game_kill(const struct herd *herd, int agent)
{
    motion(rule_kind_of(herd), herd, DYING)[agent] = 1;
    game_field(herd, BLOCKS_FIELD)[agent] = BLOCKS_NOTHING;
}

/* One that goes from cell to cell stands on a centre. */
static void put_at(const struct herd *herd, int agent, struct position place)
{
    const struct rule_kind *kind = rule_kind_of(herd);
    const struct cell cell = position_cell(place);
    herd->x[agent] = kind->like.demo ? (float)cell.x + 0.5F
                                     : fminf((float)place.x, nextafterf((float)cell.x + 1, 0));
    herd->y[agent] = kind->like.demo ? (float)cell.y + 0.5F
                                     : fminf((float)place.y, nextafterf((float)cell.y + 1, 0));
    if (kind->on_grid)
        come_to_rest(kind, herd, agent);
    if (kind->like.demo && !kind->like.rule)
        like_come_to_rest(herd, agent);
}

/* Warping onto one of a pair of gates must not send the player straight back. */
static void warp_player(struct world *world, const struct herd *sender, struct cell cell)
{
    world->target = cell;
    for (int i = 0; sender && sender->kind->is_thing && i < sender->count; i++)
        if (game_touches(sender, i))
            game_field(sender, TOUCHING_FIELD)[i] = 1;
}

static void check_step(struct actor *actor)
{
    struct cell *step = &actor->outcome.step;
    step_check(actor);
    const struct cell to = {(int)actor->self.x + step->x, (int)actor->self.y + step->y};
    if (actor->kind->solid && is_step(*step) && game_cell_is_taken(actor, to, false)) {
        actor->self.blocked = true;
        *step = (struct cell){0, 0};
    }
}

static void make_effects(struct game_run *run, struct actor *actor)
{
    const struct herd *herd = actor->herd;
    if (actor->outcome.catches) {
        run->usage->catches = true;
        game_declare_catch(run->world, herd, herd ? actor->self.id : UINT32_MAX,
                           actor->catch_reason);
    }
    if (run->entry == ENTRY_WATCH && (run->warps_self || actor->outcome.moved))
        run->indexed = 0;
    if (herd) {
        self_store(&actor->self, actor->kind, herd, actor->index);
        const enum entry looking = actor->kind->has_entry[ENTRY_WATCH] ? ENTRY_WATCH : ENTRY_DECIDE;
        if (actor->outcome.cone_range > 0 || run->entry == looking)
            keep_cone(actor, herd);
    }
    if (herd && run->warps_self) {
        put_at(herd, actor->index, run->self_to);
        self_load(&actor->self, actor->kind, herd, actor->index);
        actor->outcome.step = (struct cell){0, 0};
    }
    if (run->warps_player)
        warp_player(run->world, herd, run->player_to);
}

/* Its surroundings are those of the player, for a herd of NULL. */
static struct surroundings begin_call(struct game_run *run, enum entry entry,
                                      const struct herd *herd)
{
    struct world *world = run->world;
    struct surroundings around = surroundings_of(world->populations, herd ? herd->salt : 0, entry);
    around.map = herd ? game_map_for(herd) : blockers_map(world, BLOCKS_PLAYER);
    around.sight = blockers_map(world, BLOCKS_ALL);
    around.game = run;
    run->entry = entry;
    run->usage = &world->usage[herd ? herd - world->herds : world->herd_count];
    run->warps_self = run->warps_player = false;
    world->calls++;
    return around;
}

static void begin_without_agent(struct actor *actor, const struct game_run *run,
                                const struct surroundings *around)
{
    actor_begin(actor, &run->rule->nobody, around);
    self_begin(&actor->self, actor->kind, around->target, (float)around->target.x + 0.5F,
               (float)around->target.y + 0.5F);
    actor->index = NO_AGENT;
}

bool game_call(struct game_run *run, enum entry entry, const struct herd *herd, int agent,
               struct actor *actor)
{
    struct world *world = run->world;
    if (entry != ENTRY_DECIDE && entry != ENTRY_WATCH)
        game_begin_calls(run);
    const struct surroundings around = begin_call(run, entry, herd);

    if (herd) {
        actor_begin(actor, rule_kind_of(herd), &around);
        actor->herd = herd;
        actor->index = agent;
        self_load(&actor->self, actor->kind, herd, agent);
        if (run->probe && run->probe->kind == herd->kind && run->probe->id == herd->id[agent])
            actor->probe = run->probe;
        blockers_open_under(herd, agent);
        /* The maps are as the tick began, and since then it may have glided to another cell. */
        if (entry == ENTRY_DECIDE && game_field(herd, BLOCKS_FIELD)[agent] != BLOCKS_NOTHING)
            blockers_open_under(&run->before[actor->kind->index], agent);
    } else {
        begin_without_agent(actor, run, &around);
        blockers_open(world, world->target);
    }
    struct script *script = script_prepare(run->rule, &around, &world->failure);
    const bool ok = script && script_call(script, entry, actor, &world->failure);
    if (ok && entry == ENTRY_DECIDE && actor->kind->on_grid)
        check_step(actor);
    blockers_close(world);
    run->usage->uses |= actor->outcome.uses;
    world->uses |= run->usage->uses;
    if (ok) {
        make_effects(run, actor);
    } else if (herd) {
        world->failure.kind = herd->kind;
        world->failure.id = herd->id[agent];
    }
    actor->around = NULL;
    return ok;
}

/* Fills in an agent that has only its id. */
static void begin_agent(const struct herd *herd, int agent, const struct self *self)
{
    const struct rule_kind *kind = rule_kind_of(herd);
    self_store(self, kind, herd, agent);
    game_field(herd, BLOCKS_FIELD)[agent] = (float)kind->blocks;
    if (kind->like.demo && agent > 0)
        game_field(herd, LIKE_ID_FIELD)[agent] = game_field(herd, LIKE_ID_FIELD)[agent - 1] + 1;
    put_at(herd, agent, (struct position){(double)self->x, (double)self->y});
}

int game_append(struct herd *herd, const struct self *self)
{
    const int agent = herd_append(herd);
    herd->id[agent] = herd->population->next_id++;
    begin_agent(herd, agent, self);
    return agent;
}

static void add_newcomers(struct game_run *run)
{
    for (int i = 0; i < run->newcomer_count; i++)
        game_append(&run->world->herds[run->newcomers[i].herd], &run->newcomers[i].self);
    run->newcomer_count = 0;
}

void game_settle(struct game_run *run)
{
    struct id_list dead = {0};
    for (int h = 0; h < run->world->herd_count; h++) {
        struct herd *herd = &run->world->herds[h];
        const float *dying = motion(&run->rule->rule_kinds[h], herd, DYING);
        for (int i = 0; i < herd->count; i++)
            if (dying[i] != 0)
                id_list_add(&dead, i);
        if (dead.count > 0)
            herd_remove(herd, (const int *)dead.id, dead.count);
        dead.count = 0;
    }
    free(dead.id);
    add_newcomers(run);
}

/* Editors make a new property a text, so one that spells a number or a boolean will do. */
static bool read_property(const struct object_property *property, bool is_boolean, double *value)
{
    *value = property->number;
    if (property->type != VALUE_TEXT)
        return property->type == (is_boolean ? VALUE_BOOLEAN : VALUE_NUMBER);
    if (!is_boolean)
        return parse_double(property->text, value);
    *value = strcasecmp(property->text, "true") == 0;
    return *value != 0 || strcasecmp(property->text, "false") == 0;
}

static bool take_properties(const struct herd *herd, int agent)
{
    const struct rule_kind *kind = rule_kind_of(herd);
    const struct level_object *object = agent_object(herd, agent);
    struct self self;
    self_load(&self, kind, herd, agent);
    if (object->degrees != 0)
        *(kind->heading_field < 0 ? &self.heading : &self.field[kind->heading_field]) =
            heading_from(object->degrees);
    for (int p = 0; p < object->property_count; p++) {
        const struct object_property *property = &object->properties[p];
        int f = 0;
        while (f < kind->field_count && strcasecmp(kind->fields[f].name, property->name) != 0)
            f++;
        double value;
        if (f == kind->field_count) {
            if (strcasecmp(property->name, "heading") == 0 &&
                read_property(property, false, &value) && isfinite(value))
                self.heading = heading_from(value);
        } else if (read_property(property, kind->fields[f].is_boolean, &value) &&
                   fabs(value) <= (double)FLT_MAX) {
            self.field[f] = (float)value + 0.0F;
        } else if (property->type != VALUE_TEXT || *property->text) {
            struct failure *failure = &herd->population->world->failure;
            *failure = (struct failure){.line = kind->kind->line};
            return FAIL_AT(&failure->cause, herd->population->behaviour->source,
                           kind->kind->line - 1,
                           "the field %s holds a %s, but %s has %.60s = %.60s",
                           kind->fields[f].name, kind->fields[f].is_boolean ? "boolean" : "number",
                           object_describe(&herd->population->world->map, herd->kind, object).chars,
                           property->name, property->text);
        }
    }
    self_store(&self, kind, herd, agent);
    return true;
}

static void begin_at(const struct herd *herd, int agent, int object, struct position place)
{
    struct self self;
    self_begin(&self, rule_kind_of(herd), herd->population->world->target, 0, 0);
    begin_agent(herd, agent, &self);
    put_at(herd, agent, place);
    game_field(herd, OBJECT_FIELD)[agent] = (float)(object + 1);
}

/* What it is like has its say first, then its object, and last its own spawn(me). */
static bool spawn(const struct herd *herd, int agent)
{
    const struct rule_kind *kind = rule_kind_of(herd);
    struct actor actor;
    return (!kind->like.demo || like_spawn(herd, agent)) &&
           (!agent_object(herd, agent) || take_properties(herd, agent)) &&
           (!kind->has_entry[ENTRY_SPAWN] ||
            game_call(game_run_of(herd->population->world), ENTRY_SPAWN, herd, agent, &actor));
}

bool game_place_objects(struct world *world)
{
    const float most = world->populations->param[RULE_COUNT];
    int enemies = 0;
    for (int i = 0; i < map_object_count(&world->map); i++) {
        const struct placement *placement = &world->placements[i];
        if (placement->herd == NO_HERD)
            continue;
        struct herd *herd = &world->herds[placement->herd];
        if (!herd->kind->is_thing && most != AUTOMATIC && enemies++ >= (int)most)
            continue;
        const int agent = herd_append(herd);
        herd->id[agent] = placement->id;
        begin_at(herd, agent, i, world->map.contents->objects[i].at);
    }
    struct id_order order;
    id_order_begin(&order, world, (UINT64_C(1) << world->herd_count) - 1);
    for (struct agent agent; (agent = id_order_next(&order)).herd;)
        if (!spawn(agent.herd, agent.index))
            return false;
    game_settle(game_run_of(world));
    return true;
}

/* It may be part of an input, which cannot be left half done. */
static void spawn_late(struct herd *herd, int agent, int object, struct position place)
{
    struct game_run *run = game_run_of(herd->population->world);
    struct task *task = task_current(), never_abandoned = {0};
    task_adopt(&never_abandoned);
    run->newcomer_count = 0;
    begin_at(herd, agent, object, place);
    if (spawn(herd, agent))
        add_newcomers(run);
    task_adopt(task);
}

void game_spawn(struct herd *herd, int agent)
{
    spawn_late(herd, agent, NO_OBJECT,
               (struct position){(double)herd->x[agent], (double)herd->y[agent]});
}

void game_add(struct herd *herd, int object, struct cell cell)
{
    const int agent = herd_append(herd);
    herd->id[agent] = herd->population->next_id++;
    spawn_late(herd, agent, object, (struct position){cell.x + 0.5, cell.y + 0.5});
}

/* Worlds are made on any thread, so these calls have an interpreter of their own. */
static void find_paths(struct game_run *run)
{
    struct world *world = run->world;
    struct script *script = NULL;
    for (int i = 0; i < map_object_count(&world->map) && !world_has_failed(world); i++) {
        const int h = world->placements[i].herd;
        if (h == NO_HERD || !run->rule->rule_kinds[h].has_entry[ENTRY_PATH])
            continue;
        const struct surroundings around = begin_call(run, ENTRY_PATH, NULL);
        if (!script && !((script = script_open(run->rule, &world->failure)) &&
                         script_tell(script, &around, &world->failure)))
            break;

        struct actor actor;
        begin_without_agent(&actor, run, &around);
        actor.kind = &run->rule->rule_kinds[h];
        self_begin(&actor.self, actor.kind, around.target, actor.self.x, actor.self.y);
        actor.index = i;
        script_call(script, ENTRY_PATH, &actor, &world->failure);
    }
    script_close(script);
}

void game_open(struct world *world)
{
    struct game_run *run = game_run_of(world);
    run->world = world;
    run->rule = rule_of(world->populations->behaviour);
    run->before = allocate(world->herd_count, sizeof *run->before);
    for (int h = 0; h < world->herd_count; h++)
        if (game_kind_moves(&run->rule->rule_kinds[h]))
            herd_init(&run->before[h], world->herds[h].kind, world->populations);
    struct task *task = task_current(), never_abandoned = {0};
    task_adopt(&never_abandoned);
    find_paths(run);
    task_adopt(task);
}

void game_free_run(void *cache)
{
    struct game_run *run = cache;
    for (int h = 0; h < run->world->herd_count; h++) {
        herd_free(&run->before[h]);
        neighbours_free(&run->neighbours[h]);
        like_free_shadow(run->shadows[h]);
    }

    free(run->before);
    free(run->newcomers);
}
