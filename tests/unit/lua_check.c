/* The findings on seeded dungeons, against a plain search that shares no code with the game. */
#include "harness.h"
#include "worlds.h"

#include "check/judge.h"

#include <string.h>

static const char game[] =
    "about { turns = true } level { walls = '#', player = '@', goal = '>' }\n"
    "var('keys', 0)\n"
    "thing('key', { from = 'k', touch = function() game.keys = game.keys + 1; die() end })\n"
    "thing('gem', { from = '$', needed = true, touch = function() die() end })\n"
    "thing('door', { from = '+', blocks = true, touch = function()\n"
    "  if game.keys > 0 then game.keys = game.keys - 1; die() end end })\n"
    "enemy('guard', { from = 'G', fields = { dir = 1 },\n"
    "  path = function(o) return { { x = o.x, y = o.y }, { x = o.x + 1, y = o.y } } end,\n"
    "  choose = function(me)\n"
    "    if open(me.x + me.dir, me.y) then return me.dir, 0 end\n"
    "    me.dir = -me.dir end })\n";

enum { WIDTH = 9, HEIGHT = 6, AREA = WIDTH * HEIGHT, THINGS = 5, NOBODY = -1, NEVER = 1 << 20 };
enum { STATES = AREA * (1 << THINGS) * WIDTH * 2 };
static const char sorts[THINGS + 1] = "kk++$";

struct dungeon {
    char cells[AREA];
    int player, goal, guard, things[THINGS]; /* each a cell, or NOBODY */
};

struct position_in_play {
    int player, gone, guard, dir; /* `gone` has a bit for each thing; the guard may be NOBODY */
};

static int key_of(struct position_in_play at)
{
    return ((at.player * (1 << THINGS) + at.gone) * WIDTH + max_int(at.guard, 0) % WIDTH) * 2 +
           (at.dir > 0);
}

static int thing_in(const struct dungeon *dungeon, int gone, int cell)
{
    for (int i = 0; i < THINGS; i++)
        if (dungeon->things[i] == cell && !(gone >> i & 1))
            return i;
    return NOBODY;
}

/* One turn. It is false if the player is caught. */
static bool take_turn(const struct dungeon *dungeon, struct position_in_play *at, int step,
                      int *touched)
{
    const int to = at->player + step;
    if (step != 0 && dungeon->cells[to] != '#') {
        const int thing = thing_in(dungeon, at->gone, to);
        const int keys = __builtin_popcount(at->gone & 3) - __builtin_popcount(at->gone & 12);
        if (to == at->guard)
            return false;
        *touched |= thing == NOBODY ? 0 : 1 << thing;
        if (thing == NOBODY || sorts[thing] != '+' || keys > 0) {
            at->gone |= thing == NOBODY ? 0 : 1 << thing;
            at->player = to;
        }
    }
    if (at->guard == NOBODY)
        return true;
    const int ahead = at->guard + at->dir, thing = thing_in(dungeon, at->gone, ahead);
    if (dungeon->cells[ahead] == '#' || (thing != NOBODY && sorts[thing] == '+'))
        at->dir = -at->dir;
    else
        at->guard = ahead;
    return at->guard != at->player;
}

struct reached {
    struct position_in_play states[STATES];
    int turns[STATES]; /* by key_of() */
    int count, win, touched;
};

/* Breadth first. The goal ends a play unless it is NOBODY; no play touches the shunned things. */
static void explore(struct reached *all, const struct dungeon *dungeon,
                    struct position_in_play start, int goal, int shunned)
{
    static const int steps[] = {0, 1, -1, WIDTH, -WIDTH};
    int *turns = memset(all->turns, -1, sizeof all->turns);
    all->count = all->touched = turns[key_of(start)] = 0;
    all->win = NEVER;
    all->states[all->count++] = start;
    for (int i = 0; i < all->count; i++) {
        for (int s = 0; s < COUNT_OF(steps); s++) {
            struct position_in_play next = all->states[i];
            const int turn = turns[key_of(next)] + 1;
            if (!take_turn(dungeon, &next, steps[s], &all->touched) || next.gone & shunned)
                continue;
            if (next.player == goal) {
                all->win = min_int(all->win, turn);
            } else if (turns[key_of(next)] < 0) {
                turns[key_of(next)] = turn;
                all->states[all->count++] = next;
            }
        }
    }
}

static bool can_wait(const struct dungeon *dungeon, struct position_in_play at)
{
    for (int turn = 0, touched = 0; turn < 2 * WIDTH; turn++)
        if (!take_turn(dungeon, &at, 0, &touched))
            return false;
    return true;
}

struct expectation {
    int counts[FINDING_TYPES];
    int win, lock; /* the turns of the fastest win, and of the shortest play into a softlock */
};

static struct expectation plain_findings(const struct dungeon *dungeon)
{
    struct expectation expected = {.lock = NEVER};
    int *counts = expected.counts;
    static struct reached all, quiet;
    const struct position_in_play start = {dungeon->player, 0, dungeon->guard, 1};
    explore(&all, dungeon, start, dungeon->goal, 0);
    const int win = expected.win = all.win;
    explore(&quiet, dungeon, (struct position_in_play){start.player, 0, NOBODY, 1}, dungeon->goal,
            0);
    counts[FINDING_UNWINNABLE] = win == NEVER;
    counts[FINDING_CLEAR] = dungeon->guard != NOBODY && win != NEVER && win <= quiet.win;
    for (int i = 0; quiet.win != NEVER && i < quiet.count; i++) {
        explore(&all, dungeon, quiet.states[i], dungeon->goal, 0);
        if (all.win == NEVER)
            expected.lock = min_int(expected.lock, quiet.turns[key_of(quiet.states[i])]);
    }
    counts[FINDING_SOFTLOCK] = expected.lock != NEVER;
    for (int i = 0; i < THINGS; i++) {
        const int cell = dungeon->things[i];
        counts[FINDING_UNREACHABLE] += cell != NOBODY && !(quiet.touched >> i & 1);
        counts[FINDING_MISPLACED] +=
            cell != NOBODY && sorts[i] != '+' && dungeon->cells[cell] == '#';
    }
    explore(&all, dungeon, start, dungeon->goal, 1 << (THINGS - 1));
    counts[FINDING_SKIPPABLE] = dungeon->things[THINGS - 1] != NOBODY && all.win != NEVER;
    explore(&all, dungeon, start, NOBODY, 0);
    for (int i = 0; i < all.count; i++)
        counts[FINDING_HIDEOUT] |= can_wait(dungeon, all.states[i]);
    struct position_in_play waiting = start;
    bool still = dungeon->guard != NOBODY;
    for (int turn = 0, touched = 0; still && turn < 3; turn++)
        still = take_turn(dungeon, &waiting, 0, &touched) && waiting.guard == start.guard;
    counts[FINDING_STALLED] = still;
    return expected;
}

/* Plays a finding's evidence by the plain rules, and returns whether it shows what is claimed. */
static bool shows(const struct dungeon *dungeon, const struct finding *finding,
                  struct expectation expected)
{
    static struct reached rest;
    const struct evidence *evidence = &finding->evidence;
    struct position_in_play at = {dungeon->player, 0, evidence->quiet ? NOBODY : dungeon->guard, 1};
    int touched = 0, next = 0;
    bool lives = true;
    for (int turn = 0; lives && turn <= evidence->ticks; turn++) {
        const bool moves =
            next < evidence->inputs.count && evidence->inputs.items[next].tick == turn;
        const struct cell step = move_step(moves ? evidence->inputs.items[next++].move : MOVE_WAIT);
        if (moves || turn < evidence->ticks)
            lives = take_turn(dungeon, &at, step.y * WIDTH + step.x, &touched);
    }
    explore(&rest, dungeon, at, dungeon->goal, 0);
    const bool wins = lives && at.player == dungeon->goal;
    switch (finding->type) {
    case FINDING_SOFTLOCK:
        return lives && rest.win == NEVER && evidence->ticks == expected.lock;
    case FINDING_SKIPPABLE:
        return wins && !(touched >> (THINGS - 1));
    case FINDING_CLEAR:
        return wins && evidence->ticks == expected.win;
    case FINDING_UNWINNABLE:
        return lives == evidence->quiet && !wins;
    case FINDING_HIDEOUT:
        return lives && can_wait(dungeon, at);
    default:
        return lives;
    }
}

static int drop(struct dungeon *dungeon, uint64_t *stream, int rows, char mark)
{
    int cell;
    do
        cell = (1 + roll_below(stream, rows)) * WIDTH + 1 + roll_below(stream, WIDTH - 2);
    while (!strchr("#.", dungeon->cells[cell]));
    dungeon->cells[cell] = mark;
    return cell;
}

/* Now and then it is a corridor, in which there may be nowhere to hide. */
static struct dungeon make_dungeon(uint64_t *stream)
{
    const int rows = roll_below(stream, 8) == 0 ? 1 : 2 + roll_below(stream, HEIGHT - 3);
    struct dungeon dungeon;
    for (int i = 0; i < AREA; i++)
        dungeon.cells[i] = i / WIDTH < 1 || i / WIDTH > rows || i % WIDTH % (WIDTH - 1) == 0 ||
                                   (rows > 1 && roll_below(stream, 100) < 35)
                               ? '#'
                               : '.';
    dungeon.player = drop(&dungeon, stream, rows, '@');
    dungeon.goal = drop(&dungeon, stream, rows, '>');
    dungeon.guard = roll_below(stream, 5) > 0 ? drop(&dungeon, stream, rows, 'G') : NOBODY;
    for (int i = 0; i < THINGS; i++)
        dungeon.things[i] = i != (rows == 1 ? 1 : NOBODY) && roll_below(stream, 4) > 0
                                ? drop(&dungeon, stream, rows, sorts[i])
                                : NOBODY;
    return dungeon;
}

static struct setup setup_of(const struct demo *demo, const struct dungeon *dungeon)
{
    struct text rows = {0};
    for (int y = 0; y < HEIGHT; y++)
        text_add(&rows, "%.*s\n", WIDTH, &dungeon->cells[(size_t)y * WIDTH]);
    return game_setup(demo, rows.chars);
}

TEST(findings_equal_those_of_a_plain_search)
{
    enum { TRIALS = 240 };
    /* An each_tick makes the quiet game be searched cell by cell, and not by its touches. */
    const struct demo *demos[] = {
        rule_from("delve", game),
        rule_from("ticking", text_of("%s each_tick(function() end)", game).chars)};
    struct check_options options = {.search.effort = USUAL_EFFORT, .seeds = 1};
    for (int type = 0; type < FINDING_TYPES; type++)
        options.severity[type] = FAILS;
    int present[FINDING_TYPES] = {0};
    uint64_t stream = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        struct dungeon dungeon = make_dungeon(&stream);
        struct setup setup = setup_of(demos[trial % 3 == 0], &dungeon);
        const struct text drawn = text_of("%.*s", AREA, dungeon.cells);
        if (trial % 10 == 0 && dungeon.things[0] != NOBODY) { /* text cannot draw a key in a wall */
            map_set_wall(&setup.map, map_cell(&setup.map, dungeon.things[0]), true);
            dungeon.cells[dungeon.things[0]] = '#';
        }
        int found[FINDING_TYPES] = {0};
        const struct expectation expected = plain_findings(&dungeon);
        struct judgement judgement = {0};
        judge_level(&judgement, &setup, &options);
        for (int i = 0; i < judgement.count; i++) {
            const struct finding *finding = &judgement.findings[i];
            found[finding->type]++;
            require(shows(&dungeon, finding, expected), "no evidence that %s, in trial %d: %s",
                    finding->text, trial, drawn.chars);
        }
        for (int type = 0; type < FINDING_TYPES; type++) {
            require(found[type] == expected.counts[type], "%d %s, not %d, in trial %d: %s",
                    found[type], finding_rows[type].name, expected.counts[type], trial,
                    drawn.chars);
            present[type] += found[type] > 0;
        }
        assert_int_equal(judgement.has_way ? judgement.way.ticks : NEVER, expected.win);
        judgement_free(&judgement);
        map_free(&setup.map);
    }
    for (int type = FINDING_MISPLACED; type < FINDING_TYPES; type++)
        require(type == FINDING_UNSETTLED || (present[type] > 0 && present[type] < TRIALS),
                "%s is in %d", finding_rows[type].name, present[type]);
}

RUN_TESTS(CASE(findings_equal_those_of_a_plain_search))
