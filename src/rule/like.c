#include "rule/like.h"

#include "rule/game_run.h"
#include "sim/blockers.h"

#include <string.h>

/* The first kind like a demo rolls that demo's dice, and so moves just as it does. */
static struct world *create_shadow(const struct herd *herd)
{
    const struct world *world = herd->population->world;
    const struct demo *demo = rule_kind_of(herd)->like.demo;
    struct world *shadow = world_create_empty(
        &(struct resolved_setup){.demo = demo, .map = &world->map, .seed = world->seed});
    map_free(&shadow->map); /* it is lent one for each use */
    shadow->whole_steps = world->whole_steps;
    for (const struct herd *earlier = world->herds; earlier < herd; earlier++) {
        const struct demo *other = rule_kind_of(earlier)->like.demo;
        if (other && strcmp(demo_name(other), demo_name(demo)) == 0)
            shadow->herds->salt = herd->salt;
    }
    return shadow;
}

void like_free_shadow(struct world *shadow)
{
    if (shadow)
        shadow->map = (struct map){0};
    world_destroy(shadow);
}

/* Where the game keeps one of the shadow's fields. */
static float *field_for(const struct herd *herd, int field)
{
    const struct rule_kind *kind = rule_kind_of(herd);
    if (!kind->like.rule)
        return herd->field[herd->kind->game_field + GAME_FIELDS + field];
    const int brought = kind->like.field_count;
    return herd->field[field < brought ? field : kind->field_count + field - brought];
}

/* Makes the shadow hold some of a herd's agents, and returns its own herd. */
static struct herd *lend(const struct herd *herd, int first, int count)
{
    const struct world *world = herd->population->world;
    const struct rule_kind *kind = rule_kind_of(herd);
    struct world **slot = &game_run_of(world)->shadows[kind->index];
    struct world *shadow = *slot = *slot ? *slot : create_shadow(herd);
    shadow->tick = world->tick;
    shadow->target = world->target;
    shadow->facing = world->facing;
    shadow->notes_player = world->notes_player;
    shadow->map = *game_map_for(herd);
    shadow->sight = blockers_map(world, BLOCKS_ALL);
    shadow->declared.happened = false;
    shadow->failure.cause.chars[0] = '\0';
    shadow->uses = USES_ANYTHING & ~shadow->populations->behaviour->ignores;
    float *param = &shadow->settings.value[TARGET_SPEED + 1];
    for (int p = 1; shadow->populations->behaviour->params[p].name; p++)
        param[p] = herd->population->param[kind->like.first_param + p - 1];

    struct herd *lent = shadow->herds;
    herd_reserve(lent, count);
    lent->count = count;
    for (int i = 0; i < count; i++) {
        lent->id[i] = (uint32_t)game_field(herd, LIKE_ID_FIELD)[first + i];
        lent->state[i] = herd->state[first + i];
        lent->x[i] = herd->x[first + i];
        lent->y[i] = herd->y[first + i];
        if (lent->heading)
            lent->heading[i] = herd->heading[first + i];
    }
    for (int f = 0; lent->field[f]; f++)
        memcpy(lent->field[f], field_for(herd, f) + first, sizeof(float) * count);
    lent->population->next_id = (uint32_t)game_field(herd, LIKE_ID_FIELD)[herd->count - 1] + 1;
    return lent;
}

static void take_back_fields(const struct herd *herd, int agent, const struct herd *lent, int i)
{
    for (int f = 0; lent->field[f]; f++)
        field_for(herd, f)[agent] = lent->field[f][i];
}

/* A state that the game has added, and set, is kept. */
static void take_back(const struct herd *herd, int agent, const struct herd *lent, int i)
{
    const struct rule_kind *kind = rule_kind_of(herd);
    if (herd->state[agent] < kind->like.state_count)
        herd->state[agent] = lent->state[i];
    herd->x[agent] = lent->x[i];
    herd->y[agent] = lent->y[i];
    take_back_fields(herd, agent, lent, i);
    if (lent->heading && lent->heading[i] != herd->heading[agent]) {
        herd->heading[agent] = lent->heading[i];
        if (kind->heading_field >= kind->like.field_count)
            herd->field[kind->heading_field][agent] = lent->heading[i];
    }
}

/* Passes on what the shadow has used, and whether it has failed. */
static bool report(const struct herd *herd, const struct world *shadow)
{
    struct world *world = herd->population->world;
    struct usage *usage = &world->usage[herd - world->herds];
    usage->uses |= shadow->uses;
    world->uses |= shadow->uses;
    if (rule_kind_of(herd)->like.sees_own_kind)
        usage->herds_seen |= UINT64_C(1) << (herd - world->herds);
    for (int i = 0; shadow->declared.happened && i < herd->count; i++) {
        if ((uint32_t)game_field(herd, LIKE_ID_FIELD)[i] == shadow->declared.id) {
            usage->catches = true;
            game_declare_catch(world, herd, herd->id[i], shadow->declared.reason);
        }
    }
    if (world_has_failed(shadow))
        world->failure = (struct failure){shadow->failure.cause, NULL, 0, 0};
    return !world_has_failed(shadow);
}

bool like_spawn(const struct herd *herd, int agent)
{
    blockers_update(herd->population->world);
    struct herd *lent = lend(herd, agent, 1);
    lent->population->behaviour->spawn(lent, 0);
    take_back(herd, agent, lent, 0);
    return report(herd, lent->population->world);
}

void like_come_to_rest(const struct herd *herd, int agent)
{
    struct herd *lent = lend(herd, agent, 1);
    for (int f = 0; lent->field[f]; f++)
        lent->field[f][0] = 0;
    lent->population->behaviour->spawn(lent, 0);
    take_back_fields(herd, agent, lent, 0);
}

/* The lines that it ran are not the game's, so only its reason and its marks are shown. */
static void explain(struct probe *probe, const struct probe *own, const struct herd *lent)
{
    const struct behaviour *behaviour = lent->population->behaviour;
    const int i = find_id(lent->id, lent->count, own->id);
    if (behaviour->explain && i != NO_AGENT) {
        probe->why = (struct text){0};
        behaviour->explain(lent, i, own->note, &probe->why);
    } else if (own->decision.tick > 0) {
        probe->why = own->why;
        probe->decision = own->decision;
        memset(probe->decision.ran, 0, sizeof probe->decision.ran);
        probe->decision.last_line = probe->decision.why_line = 0;
    }
}

static bool step_shadow(const struct herd *herd, int first, struct herd *lent)
{
    struct observer observer = {game_run_of(herd->population->world)->probe, NULL};
    struct probe *probe = observer.probe;
    const int probed = observed_agent(&observer, herd) - first;
    observer.probe = NULL;
    if (probed < 0 || probed >= lent->count)
        return lent->population->behaviour->step(lent->population, &observer);

    struct probe own = {.kind = lent->kind, .id = lent->id[probed]};
    observer.probe = &own;
    const bool ok = lent->population->behaviour->step(lent->population, &observer);
    explain(probe, &own, lent);
    return ok;
}

static bool step_together(struct herd *herd, int first, int count)
{
    struct world *world = herd->population->world;
    const struct rule_kind *kind = rule_kind_of(herd);
    for (int i = 0; i < count; i++)
        blockers_open_under(herd, first + i);
    struct herd *lent = lend(herd, first, count);
    for (int i = 0; i < count; i++)
        lent->state[i] = lent->state[i] < kind->like.state_count ? lent->state[i] : 0;
    const bool finished = step_shadow(herd, first, lent);
    blockers_close(world);
    world->calls += kind->like.rule ? count : 0;
    if (!report(herd, lent->population->world) || !finished)
        return false;

    int i = 0;
    for (int agent = first; agent < first + count; agent++) {
        if (i < lent->count && lent->id[i] == (uint32_t)game_field(herd, LIKE_ID_FIELD)[agent])
            take_back(herd, agent, lent, i++);
        else
            game_kill(herd, agent);
    }
    for (; i < lent->count; i++) {
        struct self self;
        self_begin(&self, kind, world->target, lent->x[i], lent->y[i]);
        take_back(herd, game_append(herd, &self), lent, i);
    }
    return true;
}

static bool is_in_blocker(const struct herd *herd, int agent)
{
    return !map_open(game_map_for(herd), herd_cell(herd, agent));
}

/* One in a blocker steps alone if it can, so that what is opened for it stays shut to the rest. */
bool like_step(struct herd *herd)
{
    const int count = herd->count;
    for (int first = 0, end; first < count; first = end) {
        end = rule_kind_of(herd)->like.sees_own_kind ? count : first + 1;
        while (end < count && !is_in_blocker(herd, first) && !is_in_blocker(herd, end))
            end++;
        if (!step_together(herd, first, end - first))
            return false;
    }
    return true;
}

bool like_claims(const struct herd *herd, int agent, struct cell cell)
{
    const struct herd *lent = lend(herd, agent, 1);
    return lent->population->behaviour->claims &&
           lent->population->behaviour->claims(lent, 0, cell);
}

/* The game's own calls may read its state and its heading, so those stay. */
void like_forget(const struct herd *herd)
{
    const struct likeness *like = &rule_kind_of(herd)->like;
    if (like->rule || herd->count == 0 || !like->demo->behaviours[0]->forget)
        return;
    struct herd *lent = lend(herd, 0, herd->count);
    lent->population->behaviour->forget(lent);
    for (int i = 0; i < herd->count; i++)
        take_back_fields(herd, i, lent, i);
}
