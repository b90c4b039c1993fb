#include "rule/stepping.h"
#include "sim/step.h"

#include <string.h>

struct surroundings surroundings_of(const struct population *population, uint64_t salt,
                                    enum entry entry)
{
    const struct world *world = population->world;
    const struct dice dice = dice_for(world->seed, salt, world->tick, entry);
    return (struct surroundings){&world->map,
                                 population->param,
                                 world->target,
                                 world->facing,
                                 world->tick,
                                 .dice_key = (uint64_t)dice.first << 32 | dice.second,
                                 .single_precision = world->single_precision,
                                 .notes_player = world->notes_player,
                                 .sight = world->sight};
}

void self_begin(struct self *self, const struct rule_kind *kind, struct cell target, float x,
                float y)
{
    const bool arrived =
        kind->states_follow_moves && cell_equal((struct cell){(int)x, (int)y}, target);
    self->id = 0;
    self->state = arrived ? STATE_ARRIVED : 0;
    self->blocked = false;
    self->x = x;
    self->y = y;
    self->heading = 0;
    memcpy(self->field, kind->initial, sizeof(float) * kind->field_count);
}

static float speed_of(const struct rule_kind *kind, const float *param, float own)
{
    return clamp_float(own < 0 ? param[kind->speed_param] : own, 0, TICKS_PER_SECOND);
}

void step_check(struct actor *actor)
{
    struct cell *step = &actor->outcome.step;
    const struct cell to = {(int)actor->self.x + step->x, (int)actor->self.y + step->y};
    const struct map *map = actor->around->map;
    actor->self.blocked =
        is_step(*step) &&
        !(actor->kind->kind->body == BODY_FLIES ? map_contains(map, to) : map_open(map, to));
    if (actor->self.blocked ||
        speed_of(actor->kind, actor->around->param, actor->outcome.speed) == 0)
        *step = (struct cell){0, 0};
}

void step_take(const struct rule_kind *kind, struct self *self, struct call_outcome outcome,
               bool on_target)
{
    if (is_step(outcome.step))
        self->heading = angle_of((float)outcome.step.x, (float)outcome.step.y) + 0.0F;
    if (kind->states_follow_moves && !outcome.state_set)
        self->state = is_step(outcome.step) ? STATE_MOVING
                      : on_target           ? STATE_ARRIVED
                                            : STATE_STUCK;
}

static struct cell step_of(const struct rule_kind *kind, const struct herd *herd, int i)
{
    return (struct cell){(int)motion(kind, herd, STEP_X)[i], (int)motion(kind, herd, STEP_Y)[i]};
}

/* Progress is in sixtieths of a step, so that round speeds take whole numbers of ticks. */
static void place(const struct rule_kind *kind, const struct herd *herd, int i, float progress)
{
    const struct cell step = step_of(kind, herd, i);
    const float from_x = motion(kind, herd, FROM_X)[i], from_y = motion(kind, herd, FROM_Y)[i];
    float share = per_tick(progress);
    /* A diagonal goes through a corner, where rounding could leave it in a third cell. */
    const float corner = 0.001F;
    if (step.x != 0 && step.y != 0 && fabsf(share - 0.5F) < corner)
        share = share < 0.5F ? 0.5F - corner : 0.5F + corner;
    motion(kind, herd, PROGRESS)[i] = progress;
    herd->x[i] = from_x + 0.5F + (float)step.x * share;
    herd->y[i] = from_y + 0.5F + (float)step.y * share;
}

struct cell destination_of(const struct rule_kind *kind, const struct herd *herd, int i)
{
    if (!kind->on_grid)
        return herd_cell(herd, i);
    const struct cell step = step_of(kind, herd, i);
    return (struct cell){(int)motion(kind, herd, FROM_X)[i] + step.x,
                         (int)motion(kind, herd, FROM_Y)[i] + step.y};
}

void come_to_rest(const struct rule_kind *kind, const struct herd *herd, int i)
{
    motion(kind, herd, FROM_X)[i] = floorf(herd->x[i]);
    motion(kind, herd, FROM_Y)[i] = floorf(herd->y[i]);
    motion(kind, herd, STEP_X)[i] = motion(kind, herd, STEP_Y)[i] = 0;
    place(kind, herd, i, 0);
}

bool glide(const struct rule_kind *kind, const struct herd *herd, int i, float *carried)
{
    *carried = 0;
    if (!is_step(step_of(kind, herd, i)))
        return true;
    const float speed = speed_of(kind, herd->population->param, motion(kind, herd, STEP_SPEED)[i]);
    const float progress = motion(kind, herd, PROGRESS)[i] + speed;
    place(kind, herd, i, fminf(progress, TICKS_PER_SECOND));
    if (progress < TICKS_PER_SECOND)
        return false;
    *carried = (progress - TICKS_PER_SECOND) / speed;
    come_to_rest(kind, herd, i);
    return true;
}

void set_out(const struct rule_kind *kind, const struct herd *herd, int i, struct self *self,
             const struct call_outcome *outcome, float carried)
{
    const struct world *world = herd->population->world;
    step_take(kind, self, *outcome, cell_equal(herd_cell(herd, i), world->target));
    self_store(self, kind, herd, i);
    motion(kind, herd, STEP_X)[i] = (float)outcome->step.x;
    motion(kind, herd, STEP_Y)[i] = (float)outcome->step.y;
    motion(kind, herd, STEP_SPEED)[i] = outcome->speed;
    if (!is_step(outcome->step))
        return;
    const float lead = carried * speed_of(kind, herd->population->param, outcome->speed);
    place(kind, herd, i, world->whole_steps ? TICKS_PER_SECOND : fminf(lead, TICKS_PER_SECOND - 1));
    if (world->whole_steps)
        come_to_rest(kind, herd, i);
}

bool rule_claims(const struct herd *herd, int i, struct cell cell)
{
    const struct rule_kind *kind = rule_kind_of(herd);
    if (kind->on_grid)
        return cell_equal(cell, destination_of(kind, herd, i));
    const float reach = 0.5F + herd_radius(herd);
    return fabsf(herd->x[i] - (float)cell.x - 0.5F) < reach &&
           fabsf(herd->y[i] - (float)cell.y - 0.5F) < reach;
}

/* They are kept only to be drawn. */
void forget_cones(struct herd *herd)
{
    for (int i = 0; i < herd->count; i++)
        herd->field[herd->kind->cone_field][i] = herd->field[herd->kind->cone_field + 1][i] = 0;
}
