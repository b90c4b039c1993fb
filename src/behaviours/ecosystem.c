/* Spores, and two kinds of organism that feed, breed and die. The rule is in ecosystem_rule.c. */
#include "behaviours/ecosystem.h"

/* One trait's row for each kind: the darter's initial value, and then the grazer's. */
/* clang-format off */
#define TRAIT(index, name, unit, min, max, darter, grazer, step, flags, at_most, help) \
    [DARTER_TRAITS + (index)] = \
        {"darter." name, unit, min, max, darter, step, help, flags, at_most("darter.")}, \
    [GRAZER_TRAITS + (index)] = \
        {"grazer." name, unit, min, max, grazer, step, help, flags, at_most("grazer.")}
/* clang-format on */
#define FREE(kind) NULL
#define UP_TO_SPEED(kind) kind "speed-max"
#define UP_TO_SIZE(kind) kind "size-max"

/* The textbook's numbers, at 32 pixels to a cell. No speed may reach a cell a tick. */
static const struct param params[] = {
    TRAIT(COUNT, "count", "agents", 0, MAX_AGENTS, AUTOMATIC, AUTOMATIC, 1, PARAM_CENSUS, FREE,
          "How many at first; auto is 8 darters and 4 grazers a pond"),
    TRAIT(SPEED_MIN, "speed-min", "cells/s", 0, 30, 3.375F, 2.0625F, 0.25F, 0, UP_TO_SPEED,
          "The slowest that it swims"),
    TRAIT(SPEED_MAX, "speed-max", "cells/s", 0, 30, 6.5625F, 4.875F, 0.25F, 0, FREE,
          "The fastest that it swims"),
    TRAIT(SPEED_JITTER, "speed-jitter", "cells/s", 0, 30, 0.391875F, 0.2625F, 0.05F, 0, FREE,
          "The largest random change of its speed in a tick"),
    TRAIT(TURN_JITTER, "turn-jitter", "degrees", 0, 180, 12, 8, 1, 0, FREE,
          "The largest random change of its aim in a tick"),
    TRAIT(EASE, "ease", "share", 0, 1, 0.12F, 0.06F, 0.01F, 0, FREE,
          "How much of the way to its aim it turns in a tick"),
    TRAIT(SMALLEST, "size-min", "cells", 0, 8, 0.5F, 1, 0.0625F, 0, UP_TO_SIZE,
          "The smallest that it is born; size sets what a corpse leaves"),
    TRAIT(LARGEST, "size-max", "cells", 0, 8, 0.6875F, 1.1875F, 0.0625F, 0, FREE,
          "The largest that it is born"),
    TRAIT(TAIL, "tail", "ticks", 0, MAX_TRAIL_TICKS / 2.0F, 17, 22, 1, PARAM_WHOLE, FREE,
          "The length of its tail, which is drawn twice as long"),
    TRAIT(BREED_ENERGY, "breed-energy", "energy", 0, 1000, 8, 35, 1, 0, FREE,
          "With more energy than this it looks for a partner"),
    TRAIT(BREED_COST, "breed-cost", "energy", 0, 1000, 5, 35, 1, 0, FREE,
          "What each parent pays for a child"),
    TRAIT(BREED_RANGE, "breed-range", "cells", 0, 64, 13.125F, 18.75F, 0.5F, 0, FREE,
          "How far it sees a partner"),
    TRAIT(BREED_DISTANCE, "breed-distance", "cells", 0, 8, 0.625F, 0.625F, 0.125F, 0, FREE,
          "Nearer to its partner than this it breeds"),
    TRAIT(FEED_CAP, "feed-cap", "energy", 0, 1000, 20, 60, 1, 0, FREE,
          "With less energy than this it looks for food"),
    TRAIT(YIELD, "yield", "energy/size", 0, 100, 1.5F, 1, 0.1F, 0, FREE,
          "What it gains for each unit of a spore's size"),
    TRAIT(FEED_RANGE, "feed-range", "cells", 0, 64, 8.125F, 4.6875F, 0.5F, 0, FREE,
          "How far it sees food"),
    TRAIT(BITE_DISTANCE, "bite-distance", "cells", 0, 8, 0.5F, 0.78125F, 0.125F, 0, FREE,
          "Nearer to a spore than this it eats"),
    TRAIT(CLOUD, "cloud", "cells", 0, 8, 0.9375F, 1.09375F, 0.125F, 0, FREE,
          "How far on each axis its corpse's spores scatter"),
    [SPORE_COUNT] = {"spore.count", "agents", 0, MAX_AGENTS, AUTOMATIC, 10,
                     .help = "How many at first; auto is 60 a pond (2,432 cells)",
                     .flags = PARAM_CENSUS},
    [SPORE_SMALLEST] = {"spore.size-min", "size", 0, 100, 1, 0.5F,
                        .help = "The least food in a spore", .at_most = "spore.size-max"},
    [SPORE_LARGEST] = {"spore.size-max", "size", 0, 100, 4, 0.5F,
                       .help = "The most food in a spore"},
    [SPORE_RICH] = {"spore.rich-chance", "share", 0, 1, 0.34F, 0.02F,
                    .help = "The share that are rich, for darters; grazers eat the rest"},
    [SPORE_SPEED] = {"spore.speed", "cells/s", 0, 30, 3, 0.25F, .help = "Its fastest on each axis"},
    [SPORE_DRIFT] = {"spore.drift", "cells/s", 0, 30, 0.375F, 0.025F,
                     .help = "The largest random change of that in a tick"},
    [SPORE_RAIN] = {"spore.rain", "spores/s", 0, 600, 2, 0.5F,
                    .help = "New spores at random cells, for each pond"},
    [ENERGY_MIN] = {"ecosystem.energy-min", "energy", 0, 1000, 7, 0.5F,
                    .help = "The least energy of a new organism",
                    .at_most = "ecosystem.energy-max"},
    [ENERGY_MAX] = {"ecosystem.energy-max", "energy", 0, 1000, 8, 0.5F,
                    .help = "The most energy of a new organism"},
    [HUNGER] = {"ecosystem.hunger", "energy/s", 0, 60, 0.3F, 0.05F,
                .help = "What it costs to stay alive"},
    [BIRTH_SPREAD] = {"ecosystem.birth-spread", "cells", 0, 8, 0.3125F, 0.125F,
                      .help = "How far on each axis a child appears from its parent"},
    [CORPSE] = {"ecosystem.corpse", "spores/cell", 0, 100, 23.04F, 1,
                .help = "The spores that a corpse leaves, by its size"},
    [CROWDING] = {"ecosystem.crowding", "organisms", 0, 10000, 30, 1,
                  .help = "With this many a pond, corpses leave nothing; 0 is off"},
    [LIMIT] = {"ecosystem.limit", "agents", 1, MAX_AGENTS, MAX_AGENTS, 100,
               .help = "With this many, spores included, no more appear", .flags = PARAM_WHOLE},
    [RIPPLE] = {"ecosystem.ripple", "ticks", 0, MAX_TRAIL_TICKS, 50, 5,
                .help = "How long the ripple of an event lasts", .flags = PARAM_WHOLE},
    {0},
};

static const struct preset presets[] = {
    {"balanced", "", "Lives for hours: food falls, and corpses feed less in a crowd"},
    {"classic", "darter.count=8 grazer.count=4 spore.count=60 spore.rain=0 ecosystem.crowding=0",
     "The textbook's numbers, which boom or die out"},
    {0},
};

static const struct state spore_states[] = {
    [PLAIN] = {"plain", GLYPH_DOT, 71, .legend = "spore"},
    [RICH] = {"rich", '*', 221, .legend = "rich"},
    {0},
};

static const struct state darter_states[] = {
    [ROAMING] = {"roaming", GLYPH_ARROW, 213, .legend = "darter"},
    [FEEDING] = {"feeding", GLYPH_ARROW, 213, .legend = NULL},
    [COURTING] = {"courting", GLYPH_ARROW, 219, .legend = NULL},
    {0},
};

static const struct state grazer_states[] = {
    [ROAMING] = {"roaming", 'O', 120, .legend = "grazer"},
    [FEEDING] = {"feeding", 'O', 120, .legend = NULL},
    [COURTING] = {"courting", 'O', 157, .legend = NULL},
    {0},
};

static const struct field spore_fields[] = {
    [SPORE_VX] = {"speed-x", .unit = " cells/s"},
    [SPORE_VY] = {"speed-y", .unit = " cells/s"},
    [SPORE_SIZE] = {"size", .unit = ""},
    {0},
};

static const struct field organism_fields[] = {
    [ENERGY] = {"energy", .unit = ""},
    [SPEED] = {"speed", .unit = " cells/s"},
    [AIM] = {"aim", .unit = ""},
    [SIZE] = {"size", .unit = " cells"},
    {0},
};

static const struct kind kinds[] = {
    [SPORES] =
        {
            .name = "spore",
            .states = spore_states,
            .fields = spore_fields,
            .headless = true,
            .body = BODY_DRIFTS,
            .census = {SPORE_COUNT, 60, ponds_in, .per_n = 5},
            .shades = {71, 65, 239},
        },
    [DARTERS] =
        {
            .name = "darter",
            .states = darter_states,
            .fields = organism_fields,
            .census = {DARTER_TRAITS + COUNT, 8, ponds_in, .per_n = 2.0F / 3},
            .shades = {170, 133, 97},
            .trail = TRAIL_STROKES,
            .trail_param = DARTER_TRAITS + TAIL,
        },
    [GRAZERS] =
        {
            .name = "grazer",
            .states = grazer_states,
            .fields = organism_fields,
            .census = {GRAZER_TRAITS + COUNT, 4, ponds_in, .per_n = 1.0F / 3},
            .shades = {77, 71, 65},
            .trail = TRAIL_BEADS,
            .trail_param = GRAZER_TRAITS + TAIL,
        },
    {0},
};

static const struct column columns[] = {
    {"spores", 0, 221, NULL},         {"darters", 0, 213, NULL},         {"grazers", 0, 120, NULL},
    {"births", 0, 0, "total so far"}, {"deaths", 0, 0, "deaths so far"}, {0},
};

static size_t memory_size(const struct map *map)
{
    (void)map;
    return sizeof(struct ecosystem_memory);
}

static void totals(const struct population *population, double *values)
{
    const struct ecosystem_memory *memory = memory_of(population);
    for (int kind = 0; kind < KINDS; kind++)
        values[kind] = population->herds[kind].count;
    values[KINDS] = (double)memory->births;
    values[KINDS + 1] = (double)memory->deaths;
}

static const char *notice(const struct population *population)
{
    const struct ecosystem_memory *memory = memory_of(population);
    if (memory->deaths > 0 && organism_count(population) == 0)
        return "the ecosystem has died out";
    return memory->hit_limit ? "the ecosystem has reached its limit of agents (ecosystem.limit)"
                             : NULL;
}

static void explain_organism(const struct herd *herd, int i, const double *note, struct text *why)
{
    const float *trait = traits_of(herd);
    const char *food = spore_states[diet_of(herd)].name;
    const enum meeting_outcome outcome = (enum meeting_outcome)note[NOTE_OUTCOME];
    if (herd->state[i] == COURTING) {
        text_set(
            why,
            "Courting: its energy of %.2f is above %g, and so is that of %s %.0f, %.2f cells off",
            note[NOTE_ENERGY], (double)trait[BREED_ENERGY], herd->kind->name, note[NOTE_GOAL],
            note[NOTE_DISTANCE]);
        if (outcome == SUCCEEDED)
            text_add(why, "; they bred, and paid %g each", note[NOTE_AMOUNT]);
    } else if (herd->state[i] == FEEDING) {
        text_set(why,
                 "Feeding: its energy of %.2f is below %g, and the nearest %s spore in sight is "
                 "%.2f cells off",
                 note[NOTE_ENERGY], (double)trait[FEED_CAP], food, note[NOTE_DISTANCE]);
        if (outcome == SUCCEEDED)
            text_add(why, "; it ate that and gained %.2f", note[NOTE_AMOUNT]);
    } else {
        const double breed_range = (double)trait[BREED_RANGE],
                     feed_range = (double)trait[FEED_RANGE];
        text_set(why, "Roaming: with energy %.2f it ", note[NOTE_ENERGY]);
        if (note[NOTE_ENERGY] > (double)trait[BREED_ENERGY])
            text_add(why, "sees no partner within %g cell%s", breed_range, plural(breed_range));
        else
            text_add(why, "cannot breed (that takes over %g)", (double)trait[BREED_ENERGY]);
        if (note[NOTE_ENERGY] < (double)trait[FEED_CAP])
            text_add(why, ", and sees no %s spore within %g cell%s", food, feed_range,
                     plural(feed_range));
        else
            text_add(why, ", and is too full to feed (at %g or more)", (double)trait[FEED_CAP]);
    }
    if (outcome == TOO_LATE)
        text_add(why, "; but when its turn came the chance was gone");
    text_add(why, ".");
}

static void explain(const struct herd *herd, int i, const double *note, struct text *why)
{
    if (kind_of(herd) == SPORES)
        text_set(why, "Drifting at random, by %+.2f, %+.2f cells a second, until a %s eats it.",
                 (double)herd->field[SPORE_VX][i], (double)herd->field[SPORE_VY][i],
                 kinds[herd->state[i] == RICH ? DARTERS : GRAZERS].name);
    else
        explain_organism(herd, i, note, why);
    if (note[NOTE_BLOCKED] != 0)
        text_add(why, " A wall turned it aside.");
}

static void sketch_senses(const struct herd *herd, int i, struct sketch *sketch)
{
    if (!sketch->detailed || kind_of(herd) == SPORES)
        return;
    const float x = herd->x[i], y = herd->y[i], aim = herd->field[AIM][i];
    const float range = traits_of(herd)[herd->state[i] == COURTING ? BREED_RANGE : FEED_RANGE];
    sketch_add(sketch, (struct mark){MARK_RING, herd->kind->shades[2], .x = x, y, .radius = range});
    sketch_add(sketch, (struct mark){MARK_RAY, 250, .x = x, y, x + 2 * angle_cos(aim),
                                     y + 2 * angle_sin(aim)});
}

const struct behaviour ecosystem_behaviour = {
    .name = "ecosystem",
    .motto = "They feed, breed and die",
    .home = "pond",
    .home_floor = 715,
    .stroll_speed = 3,
    .params = params,
    .presets = presets,
    .kinds = kinds,
    .columns = columns,
    .spawn = ecosystem_spawn,
    .step = ecosystem_step,
    .totals = totals,
    .explain = explain,
    .ignores = USES_FACING,
    .sketch = sketch_senses,
    .sketch_legend = "The line is its aim; the ring is how far it sees food, or a partner",
    .notice = notice,
    .memory_size = memory_size,
    .cache_size = sizeof(struct ecosystem_cache),
    .free_cache = ecosystem_free_cache,
};
