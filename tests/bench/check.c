/* scurry check on a project of many levels, and on one level with many pickups. */
#include "bench.h"

#include "check/judge.h"
#include "view/canvas.h"

#include <math.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Each guard walks to and fro, and looks ahead. */
static const char game[] =
    "level { player = '@', goal = '>' } var('keys', 0) var('coins', 0)\n"
    "thing('key', { from = 'k', touch = function() game.keys = game.keys + 1; die() end })\n"
    "thing('coin', { from = 'c', extra = true,\n"
    "  touch = function() game.coins = game.coins + 1; die() end })\n"
    "thing('door', { from = '+', blocks = true, touch = function()\n"
    "  if game.keys > 0 then game.keys = game.keys - 1; die() end end })\n"
    "enemy('guard', { from = 'G', speed = 3, fields = { leg = 1 },\n"
    "  path = function(o) return { { x = o.x, y = o.y }, { x = o.x + 4, y = o.y } } end,\n"
    "  choose = function(me)\n"
    "    if me.x == me.path[me.leg].x then me.leg = 3 - me.leg end\n"
    "    return me.path[me.leg].x > me.x and 1 or -1, 0 end,\n"
    "  watch = function(me) if spots(4, 90) then catch('seen') end end })\n";

enum { MOST_SIDE = 60 };

struct plan {
    int width, height, across, down; /* in cells, and in rooms */
    int doors, guards, coins;
};

struct drawing {
    struct plan plan;
    char cells[MOST_SIDE * (MOST_SIDE + 1) + 1];
    uint64_t stream;
};

static char *cell_at(struct drawing *drawing, struct cell cell)
{
    return &drawing->cells[cell.y * (drawing->plan.width + 1) + cell.x];
}

/* The floor of a room. They are numbered along a snake. */
static struct rect room_of(struct plan plan, int room)
{
    const int row = room / plan.across;
    const int column = row % 2 ? plan.across - 1 - room % plan.across : room % plan.across;
    const int width = (plan.width - 1) / plan.across, height = (plan.height - 1) / plan.down;
    return (struct rect){1 + column * width, 1 + row * height, width - 1, height - 1};
}

static void drop(struct drawing *drawing, int room, char mark)
{
    const struct rect rect = room_of(drawing->plan, room);
    char *cell;
    do
        cell = cell_at(drawing,
                       (struct cell){rect.left + roll_below(&drawing->stream,
                                                            rect.width - (mark == 'G' ? 4 : 0)),
                                     rect.top + roll_below(&drawing->stream, rect.height)});
    while (*cell != '.');
    *cell = mark;
}

/* A chain of rooms. Each door's key lies in any room before it. */
static struct drawing draw_level(struct plan plan, uint64_t seed)
{
    struct drawing drawing = {plan, .stream = seed};
    const int rooms = plan.across * plan.down;
    for (int i = 0; i < plan.height * (plan.width + 1); i++)
        drawing.cells[i] = i % (plan.width + 1) == plan.width ? '\n' : '#';
    for (int room = 0, doors = 0; room < rooms; room++) {
        const struct rect rect = room_of(plan, room), last = room_of(plan, max_int(room - 1, 0));
        for (int y = 0; y < rect.height; y++)
            memset(cell_at(&drawing, (struct cell){rect.left, rect.top + y}), '.', rect.width);
        const struct cell gap =
            rect.top == last.top
                ? (struct cell){max_int(rect.left, last.left) - 1,
                                rect.top + roll_below(&drawing.stream, rect.height)}
                : (struct cell){rect.left + roll_below(&drawing.stream, rect.width), rect.top - 1};
        const bool locked = room * (plan.doors + 1) / rooms > doors;
        if (room > 0)
            *cell_at(&drawing, gap) = locked ? '+' : '.';
        if (locked)
            drop(&drawing, roll_below(&drawing.stream, room), 'k');
        doors += locked;
    }
    drop(&drawing, 0, '@');
    drop(&drawing, rooms - 1, '>');
    for (int i = 0; i < plan.guards; i++)
        drop(&drawing, 1 + i * (rooms - 1) / plan.guards, 'G');
    for (int i = 0; i < plan.coins; i++)
        drop(&drawing, roll_below(&drawing.stream, rooms), 'c');
    return drawing;
}

/* One hall, with every key in it and every door off it, so that they can be used in any order. */
static struct drawing draw_hub(struct plan plan, uint64_t seed)
{
    struct plan hall = {plan.width, plan.height - 2, 1, 1, .coins = plan.coins};
    struct drawing drawing = draw_level(hall, seed);
    *strchr(drawing.cells, '>') = '.';
    for (int i = 0; i < 2 * (plan.width + 1); i++)
        *cell_at(&drawing, (struct cell){i, hall.height}) =
            i % (plan.width + 1) == plan.width ? '\n' : '#';
    for (int i = 0; i < plan.doors; i++) {
        *cell_at(&drawing, (struct cell){2 + 9 * i, hall.height - 1}) = '+';
        *cell_at(&drawing, (struct cell){2 + 9 * i, hall.height}) = i == 0 ? '>' : '.';
        drop(&drawing, 0, 'k');
    }
    for (int i = 0; i < plan.guards; i++)
        drop(&drawing, 0, 'G');
    return drawing;
}

static const struct plan usual = {40, 25, 4, 3, .doors = 3, .guards = 4};

/* Returns the effort in all, and counts the levels that fail. */
static double judge(const struct demo *demo, struct plan plan, int levels, int *failures)
{
    struct check_options options = {.search.effort = USUAL_EFFORT, .seeds = 1};
    for (int type = 0; type < FINDING_TYPES; type++)
        options.severity[type] = finding_rows[type].usual;
    double effort = 0;
    for (int i = 0; i < levels; i++) {
        struct setup setup =
            game_setup(demo, (plan.across == 1 ? draw_hub : draw_level)(plan, i).cells);
        struct judgement judgement = {0};
        judge_level(&judgement, &setup, &options);
        effort += judgement.effort;
        *failures += judgement.fails;
        judgement_free(&judgement);
        map_free(&setup.map);
    }
    return effort;
}

static void save(const char *path, const char *text)
{
    FILE *stream = fopen(path, "w");
    if (!stream || fputs(text, stream) == EOF || fclose(stream) != 0)
        abort();
}

/* Each mark is an entity of that name. */
static void write_ldtk_level(FILE *stream, int number)
{
    struct drawing drawing = draw_level(usual, number);
    const int width = usual.width, area = width * usual.height;
    fprintf(stream,
            "{\"identifier\":\"L%d\",\"pxWid\":%d,\"pxHei\":%d,\"layerInstances\":["
            "{\"__type\":\"Entities\",\"__gridSize\":1,\"entityInstances\":[",
            number, width, usual.height);
    for (int i = 0, count = 0; i < area; i++) {
        const char mark = *cell_at(&drawing, (struct cell){i % width, i / width});
        if (!strchr("#.", mark))
            fprintf(stream, "%s{\"__identifier\":\"%c\",\"px\":[%d,%d],\"width\":1,\"height\":1}",
                    count++ > 0 ? "," : "", mark, i % width, i / width);
    }
    fprintf(stream,
            "]},{\"__type\":\"IntGrid\",\"__identifier\":\"Walls\",\"__gridSize\":1,"
            "\"__cWid\":%d,\"__cHei\":%d,\"intGridCsv\":[",
            width, usual.height);
    for (int i = 0; i < area; i++)
        fprintf(stream, "%d%s", *cell_at(&drawing, (struct cell){i % width, i / width}) == '#',
                i + 1 < area ? "," : "]}]}");
}

static void save_project(const char *path, int levels, int copies)
{
    FILE *stream = fopen(path, "w");
    if (!stream)
        abort();
    for (int i = 0; i < levels * copies; i++) {
        fputs(i == 0 ? "{\"jsonVersion\":\"1.5\",\"levels\":[" : ",\n", stream);
        write_ldtk_level(stream, i % levels);
    }
    if (fputs("]}\n", stream) == EOF || fclose(stream) != 0)
        abort();
}

/*
 * The real program, on a folder that has a file for each level, or one LDtk project. More levels
 * are copies, since the hardest sets the peak of memory.
 */
static struct rusage check_folder(int levels, int copies, bool as_project)
{
    char folder[] = "/tmp/scurry-bench-XXXXXX";
    struct rusage usage = {0};
    if (!mkdtemp(folder))
        abort();
    const struct text rule = text_of("%s/keep.lua", folder);
    save(rule.chars, game);
    const struct text project = text_of("%s/keep.ldtk", folder);
    if (as_project)
        save_project(project.chars, levels, copies);
    for (int i = 0; !as_project && i < levels * copies; i++)
        save(text_of("%s/%d.txt", folder, i).chars, draw_level(usual, i % levels).cells);
    fflush(stdout);
    const char *program = getenv("SCURRY");
    const pid_t child = fork();
    if (child == 0) {
        if (program && freopen("/dev/null", "w", stdout) && freopen("/dev/null", "w", stderr))
            execl(program, "scurry", "check", rule.chars, folder, (char *)NULL);
        _exit(EXIT_BAD_INPUT);
    }
    int status;
    if (wait4(child, &status, 0, &usage) != child || status != 0)
        print_result("  runs that did not pass", 1, "", "<0", "");
    for (int i = 0; i < levels * copies; i++)
        unlink(text_of("%s/%d.txt", folder, i).chars);
    unlink(project.chars);
    unlink(rule.chars);
    rmdir(folder);
    return usage;
}

void bench_check(void)
{
    puts(
        "\ncheck, on levels of 40 by 25 with 3 keys, 3 doors and 4 patrols. Times are of the CPU.");
    const struct rusage few = check_folder(100, 1, false), many = check_folder(100, 10, false);
    const struct demo *demo = rule_from("keep", game);
    int failures = 0;
    print_result("100 levels", judge(demo, usual, 100, &failures), "effort", "<30",
                 text_of("%.3g s, %ld MiB", seconds_of(few), few.ru_maxrss / 1024).chars);
    print_result("1,000 levels: time", seconds_of(many) / seconds_of(few), "times", "<13", "");
    print_result("  memory", (double)many.ru_maxrss / (double)few.ru_maxrss, "times", "<1.25", "");
    print_result("one LDtk project of 200, over one of 20",
                 seconds_of(check_folder(20, 10, true)) / seconds_of(check_folder(20, 1, true)),
                 "times", "<13", "");
    const struct plan rich = {60, 60, 4, 4, .doors = 6, .guards = 4, .coins = 40};
    print_result("60 by 60, 6 keys and doors, 40 coins", judge(demo, rich, 1, &failures), "effort",
                 "<10", "");
    const struct plan hub = {60, 60, 1, 1, .doors = 6, .guards = 4, .coins = 40};
    print_result("  all in one hall", judge(demo, hub, 1, &failures), "effort", "<10", "");
    print_result("levels that fail or are not settled", failures, "", "<0", "");
}
