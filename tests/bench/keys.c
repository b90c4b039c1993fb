/* How long keys wait in the real program while it does its longest work. */
#include "bench.h"
#include "link.h"

#include "base/clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HUGE_SIDE = 4096 };

static const char huge[] = "huge.map", heap[] = "heap.map", fifo[] = "fifo";

static const struct trial {
    const char *what;
    const char *arguments[10];
    const char *keys;  /* that set the work going */
    const char *moved; /* what the arrow key shows; NULL where it keeps its turn behind the work */
} trials[] = {
    {"a long replay, then i",
     {"ecosystem", "town", "-n", "30000", "--paused"},
     ">>>>>>>>>>>>>>>>>>>>>>>>>>>>>>i",
     NULL},
    {"traps on 4096x4096", {"chase", huge, "--paused"}, "t", "target 2001,2000"},
    {"hideouts on 4096x4096", {"chase", huge, "--paused"}, "tt", "target 2001,2000"},
    {"a moved target there, perfect insight",
     {"chase", huge, "--preset", "perfect"},
     "j",
     "target 2001,2001"},
    {"a stroll there, with routes shown", {"chase", huge, "-n", "20"}, "ovZZZZZZZZZZ", NULL},
    {"starting 2,000,000 agents there",
     {"chase", huge, "--set", "wander.count=2000000"},
     "2",
     NULL},
    {"reading that map again", {"chase", huge, "--paused"}, "M", NULL},
    {"a slow tick: 100,000 in one heap",
     {"ecosystem", heap, "-n", "100000", "--set", "darter.breed-energy=1"},
     "",
     "target 6,0"},
    {"2,000,000 chasers",
     {"chase", "town", "-n", "2000000", "--target", "5,5"},
     "++",
     "target 6,5"},
    {"a file that blocks", {"chase", fifo, "--paused"}, "M", "target 6,0"},
};

static void write_map(const char *path, struct map map)
{
    FILE *stream = fopen(path, "w");
    map_print_rows(stream, &map, MARK_STARTS | MARK_TARGET);
    fclose(stream);
    map_free(&map);
}

/* The screen is sent whole, as a change alone may be one digit. */
static double time_key(struct link *link, const char *key, const char *shows)
{
    const double start = clock_now();
    link->mark = link->down.size;
    link_send(link, key);
    if (strncmp(shows, "target ", 7) != 0)
        return link_await(link, shows) ? clock_now() - start : HUGE_VAL;
    while (!link_has_shown(link, shows + 7) && clock_now() < start + 10) {
        link_send(link, "\f");
        link_run(link, 0.01);
    }
    return clock_now() - start;
}

static void begin(struct link *link, const struct trial *trial)
{
    const char *arguments[16] = {getenv("SCURRY"), "--seed", "1"};
    memcpy(arguments + 3, trial->arguments, sizeof trial->arguments);
    link_open(link, (struct link_options){0}, arguments);
    if (trial->arguments[1] == fifo)
        write_map(fifo, map_from("&....@.."));
    link_await(link, "quit");
    link_send(link, trial->keys);
    link_run(link, 0.1);
}

static void try_keys(const struct trial *trial)
{
    static const char *const presses[][2] = {
        {"?", "man scurry"},
        {"g", "Plot"},
        {"e", "Tune"},
        {"s", "Save the scene"},
    };
    struct text detail = {0};
    double worst = 0;
    for (int leaving = 0; leaving < 2; leaving++) {
        struct link link;
        begin(&link, trial);
        double wait = leaving && trial->moved ? time_key(&link, "l", trial->moved) : 0;
        if (wait > 0)
            text_list(&detail, text_of("arrow %.2f", wait).chars);
        worst = fmax(worst, wait);
        for (int i = 0; !leaving && i < COUNT_OF(presses); i++) {
            wait = fmax(wait, time_key(&link, presses[i][0], presses[i][1]));
            worst = fmax(worst, wait);
        }
        if (!leaving)
            text_list(&detail, text_of("panels %.2f", wait).chars);
        wait = time_key(&link, leaving ? "q" : "\003", "\033[?1049l");
        text_list(&detail, text_of("%s %.2f", leaving ? "q" : "Ctrl-C", wait).chars);
        worst = fmax(worst, wait);
        link_await_end(&link);
        link_close(&link);
    }
    print_result(trial->what, worst, "s", "<0.2", detail.chars);
}

void bench_keys(void)
{
    char folder[] = "/tmp/scurry-keys-XXXXXX", *home = getcwd(NULL, 0);
    if (!home || !mkdtemp(folder) || chdir(folder) != 0 || mkfifo(fifo, 0600) != 0)
        abort();
    struct map map = map_rooms(HUGE_SIDE, HUGE_SIDE, 48);
    map_take_mark(&map, (struct cell){2000, 2000}, '@');
    write_map(huge, map);
    write_map(heap, map_from("&....@.."));
    puts("\nFrom a key to the screen on a fast link, 0.1 s into long work; the worst key.");
    for (int i = 0; i < COUNT_OF(trials); i++)
        try_keys(&trials[i]);
    unlink(huge);
    unlink(heap);
    unlink(fifo);
    if (chdir(home) != 0 || rmdir(folder) != 0)
        abort();
    free(home);
}
