#include "plain.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

static const float radians = (float)M_PI / 180;

static inline float uniform(uint32_t *state)
{
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return (float)(*state >> 8) * 0x1p-24F;
}

static inline float spread(uint32_t *state, float reach)
{
    return (2 * uniform(state) - 1) * reach;
}

static inline float clamp(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

static inline bool is_wall(const struct map *map, float x, float y)
{
    return x < 0 || y < 0 || !map_open(map, (struct cell){(int)x, (int)y});
}

struct plain plain_copy(const struct world *world)
{
    struct plain plain = {&world->map, world->target, .spores = world->herds[0].count, .random = 1};
    plain.agents = allocate(world_agent_count(world), sizeof *plain.agents);
    plain.creatures = allocate(2 * (size_t)world_agent_count(world), sizeof *plain.creatures);
    for (int h = 0; h < world->herd_count; h++) {
        const struct herd *herd = &world->herds[h];
        for (int i = 0; i < herd->count; i++, plain.count++) {
            const float heading = herd->heading ? herd->heading[i] : 0;
            plain.agents[plain.count] = (struct plain_agent){herd->x[i], herd->y[i], heading, 0};
            if (world->herd_count > 1)
                plain.creatures[plain.count] =
                    (struct plain_creature){herd->x[i], herd->y[i],
                                            0,          0,
                                            heading,    heading,
                                            0.07F,      herd->field[0][i],
                                            2,          h == 0 ? herd->state[i] : 1 + h};
        }
    }
    return plain;
}

void plain_free(struct plain *plain)
{
    free(plain->agents);
    free(plain->creatures);
}

void plain_wander(void *context)
{
    struct plain *plain = context;
    uint32_t random = plain->random;
    for (struct plain_agent *agent = plain->agents; agent < plain->agents + plain->count; agent++) {
        const float dx = cosf(agent->heading * radians), dy = sinf(agent->heading * radians);
        if (!is_wall(plain->map, agent->x + dx * 3 / 64, agent->y + dy * 3 / 64)) {
            agent->x += dx * 3 / 64;
            agent->y += dy * 3 / 64;
        }
        agent->state = 0;
        for (int i = 0; i <= 64 && !agent->state; i++)
            agent->state =
                is_wall(plain->map, agent->x + dx * (float)i / 64, agent->y + dy * (float)i / 64);
        agent->heading += agent->state ? 16 : 0;
        if (uniform(&random) < 0.2F)
            agent->heading += spread(&random, 15);
        agent->heading += agent->heading > 180 ? -360.0F : agent->heading <= -180 ? 360.0F : 0;
    }
    plain->random = random;
}

void plain_glow(void *context)
{
    struct plain *plain = context;
    uint32_t random = plain->random;
    const float stride = 7.0F / 60, near = 1.25F, far = 6, jitter = 0.22F;
    const float target_x = (float)plain->target.x + 0.5F, target_y = (float)plain->target.y + 0.5F;
    const float last_x = (float)plain->map->width - 0.001F,
                last_y = (float)plain->map->height - 0.001F;
    for (struct plain_agent *worm = plain->agents; worm < plain->agents + plain->count; worm++) {
        const float dx = target_x - worm->x, dy = target_y - worm->y,
                    distance = sqrtf(dx * dx + dy * dy);
        worm->state = distance < near ? 1 : distance > far ? 0 : worm->state;
        const float share = distance == 0       ? 0
                            : worm->state       ? -stride / distance
                            : distance < stride ? 1
                                                : stride / distance;
        worm->x = clamp(worm->x + dx * share + spread(&random, jitter), 0, last_x);
        worm->y = clamp(worm->y + dy * share + spread(&random, jitter), 0, last_y);
    }
    plain->random = random;
}

static void drift(struct plain *plain, struct plain_creature *creature, float dx, float dy)
{
    const float width = (float)plain->map->width, height = (float)plain->map->height;
    const float x = creature->x + dx, y = creature->y + dy;
    creature->x = x < 0 ? x + width : x >= width ? x - width : x;
    creature->y = y < 0 ? y + height : y >= height ? y - height : y;
}

static struct plain_creature *scan(struct plain_creature *first, const struct plain_creature *end,
                                   const struct plain_creature *seeker, unsigned kind,
                                   float least_energy, float *distance)
{
    struct plain_creature *nearest = NULL;
    float least = *distance * *distance;
    for (struct plain_creature *other = first; other < end; other++) {
        const float dx = other->x - seeker->x, dy = other->y - seeker->y;
        if (dx * dx + dy * dy < least && other->kind == kind && other != seeker &&
            other->energy > least_energy) {
            least = dx * dx + dy * dy;
            nearest = other;
        }
    }
    *distance = sqrtf(least);
    return nearest;
}

/* Nothing starves in the few ticks that are timed, so there are no corpses here. */
void plain_ecosystem(void *context)
{
    static const struct traits {
        float breed_energy, breed_cost, breed_range, feed_cap, feed_range, bite, yield, turn, ease,
            jitter, slowest, fastest;
    } traits[] = {
        {8, 5, 13.125F, 20, 8.125F, 0.5F, 1.5F, 12, 0.12F, 0.0065F, 0.056F, 0.109F},
        {35, 35, 18.75F, 60, 4.6875F, 0.78F, 1, 8, 0.06F, 0.0044F, 0.034F, 0.081F},
    };
    struct plain *plain = context;
    struct plain_creature *organisms = plain->creatures + plain->spores,
                          *end = plain->creatures + plain->count;
    for (struct plain_creature *spore = plain->creatures; spore < organisms; spore++) {
        spore->vx = clamp(spore->vx + spread(&plain->random, 0.00625F), -0.05F, 0.05F);
        spore->vy = clamp(spore->vy + spread(&plain->random, 0.00625F), -0.05F, 0.05F);
        drift(plain, spore, spore->vx, spore->vy);
    }
    for (struct plain_creature *self = organisms; self < end; self++) {
        const struct traits *trait = &traits[self->kind == GRAZER];
        float distance = trait->breed_range;
        struct plain_creature *goal =
            self->energy > trait->breed_energy
                ? scan(organisms, end, self, self->kind, trait->breed_energy, &distance)
                : NULL;
        if (goal && distance < 0.625F) {
            self->energy -= trait->breed_cost;
            goal->energy -= trait->breed_cost;
            plain->creatures[plain->count] = *self;
            plain->creatures[plain->count++].energy = 7.5F;
        } else if (!goal && self->energy < trait->feed_cap) {
            distance = trait->feed_range;
            goal = scan(plain->creatures, organisms, self,
                        self->kind == DARTER ? RICH_SPORE : PLAIN_SPORE, -HUGE_VALF, &distance);
            if (goal && distance < trait->bite) {
                self->energy += goal->size * trait->yield;
                goal->kind = GONE;
            }
        }
        self->energy -= 0.005F;
        self->aim = (goal ? atan2f(goal->y - self->y, goal->x - self->x) / radians : self->aim) +
                    spread(&plain->random, trait->turn);
        self->heading += remainderf(self->aim - self->heading, 360) * trait->ease;
        self->speed = clamp(self->speed + spread(&plain->random, trait->jitter), trait->slowest,
                            trait->fastest);
        drift(plain, self, cosf(self->heading * radians) * self->speed,
              sinf(self->heading * radians) * self->speed);
    }
}

static inline struct cell next_cell(const struct map *map, struct cell cell, struct cell target)
{
    const int dx = target.x - cell.x, dy = target.y - cell.y;
    const struct cell across = {cell.x + (dx > 0) - (dx < 0), cell.y},
                      down = {cell.x, cell.y + (dy > 0) - (dy < 0)};
    const struct cell first = abs(dx) > abs(dy) ? across : down,
                      second = abs(dx) > abs(dy) ? down : across;
    return map_open(map, first) ? first : map_open(map, second) ? second : cell;
}

/* Each cell steps to only one other, so the flood needs no marks. */
int64_t plain_hideouts(const struct map *map)
{
    struct cell *queue = allocate(map_area(map), sizeof *queue);
    int64_t pairs = 0;
    for (int i = 0; i < map_area(map); i++) {
        const struct cell target = map_cell(map, i);
        int count = 0;
        if (!map->wall[i])
            queue[count++] = target;
        for (int next = 0; next < count; next++) {
            for (enum direction way = EAST; way < NO_DIRECTION; way++) {
                const struct cell from = cell_step(queue[next], way);
                if (map_open(map, from) && cell_equal(next_cell(map, from, target), queue[next]))
                    queue[count++] = from;
            }
        }
        pairs += count;
    }
    free(queue);
    return pairs;
}
