/* The real program behind the links of tests/support/link.c. */
#include "bench.h"
#include "link.h"

#include "base/clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_LINKS = MOST_DEMOS + 1 };

/* The demos run side by side, each on a link of its own. */
static struct link links[MOST_LINKS];
static int link_count;

/* The word, and then the end of the frame that it is in. */
static const char *const paused_frame[] = {"PAUSED", "\033[5n", NULL};

static void pump_all(void)
{
    for (int i = 0; i < link_count; i++)
        link_carry(&links[i]);
    usleep(500);
}

static void run_all(double seconds)
{
    for (const double end = clock_now() + seconds; clock_now() < end;)
        pump_all();
}

static bool is_installed(const char *program)
{
    for (const char *path = getenv("PATH"); path && *path;
         path += strcspn(path, ":") + (strchr(path, ':') != NULL))
        if (access(text_of("%.*s/%s", (int)strcspn(path, ":"), path, program).chars, X_OK) == 0)
            return true;
    return false;
}

static void open_all(struct link_options options, bool with_cmatrix)
{
    for (link_count = 0; link_count < demo_count() + (with_cmatrix && is_installed("cmatrix"));
         link_count++) {
        if (link_count == demo_count())
            link_open(&links[link_count], options, (const char *[]){"cmatrix", NULL});
        else
            link_open(&links[link_count], options,
                      (const char *[]){getenv("SCURRY"), demo_name(demo_at(link_count)), "--seed",
                                       "1", NULL});
    }
}

static void close_all(void)
{
    while (link_count > 0)
        link_close(&links[--link_count]);
}

/* Sends a key to the first `count` links, keeping each one's longest wait for the texts in turn. */
static void time_key(const char *key, const char *const *texts, int count, double *worst)
{
    const double start = clock_now(), longest_wait = 90;
    int seen[MOST_LINKS] = {0};
    for (int i = 0; i < count; i++) {
        links[i].mark = links[i].down.size;
        link_send(&links[i], key);
    }
    for (int waiting = count; waiting > 0 && clock_now() < start + longest_wait;) {
        pump_all();
        for (int i = 0; i < count; i++) {
            if (!texts[seen[i]])
                continue;
            worst[i] = fmax(worst[i], clock_now() - start);
            while (texts[seen[i]] && link_has_shown(&links[i], texts[seen[i]]))
                seen[i]++;
            waiting -= !texts[seen[i]];
        }
    }
}

static void print_worst(const char *what, const double *times, int count, const char *bar)
{
    struct text detail = {0};
    double worst = 0;
    for (int i = 0; i < count; i++) {
        worst = i < demo_count() ? fmax(worst, times[i]) : worst;
        text_list(&detail,
                  text_of("%s %.2f", i < demo_count() ? demo_name(demo_at(i)) : "cmatrix", times[i])
                      .chars);
    }
    print_result(what, worst, "s", bar, detail.chars);
}

static void time_pauses(double *worst)
{
    for (int press = 0; press < 8; press++) {
        time_key(" ", paused_frame, link_count, worst);
        for (int i = 0; i < link_count; i++)
            link_send(&links[i], " ");
        run_all(0.7);
    }
}

/* Twelve guards, in 256 colours and in 24-bit. */
void bench_cones(void)
{
    double keys[2] = {0};
    puts("\nCones of sight behind 16 kB/s with a 50 ms round trip, after 10 s.");
    for (link_count = 0; link_count < 2; link_count++)
        link_open(&links[link_count],
                  (struct link_options){.rate = 16000,
                                        .round_trip = 0.05,
                                        .environment = {link_count ? "COLORTERM=truecolor" : NULL}},
                  (const char *[]){getenv("SCURRY"), "guard", "-n", "12", "--seed", "1", NULL});
    run_all(10);
    time_pauses(keys);
    print_result("key to whole frame, 80x24, worst of 8", fmax(keys[0], keys[1]), "s", "<0.25",
                 text_of("256 colours %.2f, 24-bit %.2f", keys[0], keys[1]).chars);
    close_all();
}

static void try_slow_link(const char *what, struct link_options options, const char *bar,
                          bool keys_too)
{
    double keys[MOST_LINKS] = {0}, quits[MOST_LINKS] = {0};
    options.rate = 16000;
    options.round_trip = 0.05;
    open_all(options, !options.silent);
    run_all(10);
    time_key("q", (const char *[]){LINK_PROMPT, NULL}, link_count, quits);
    print_worst(what, quits, link_count, bar);
    close_all();
    if (!keys_too)
        return;
    open_all(options, false);
    run_all(10);
    time_pauses(keys);
    print_worst("key to whole frame, 80x24, worst of 8", keys, link_count, "<0.4");
    close_all();
}

/* tmux keeps our questions to itself, so frames are counted in its copy of the pane's output. */
static int frames_in(const char *path)
{
    static const char question[] = "\033[5n";
    const int length = (int)strlen(question);
    FILE *copy = fopen(path, "r");
    int frames = 0, matched = 0, since_last = 0;
    for (int byte; copy && (byte = fgetc(copy)) != EOF;) {
        since_last++;
        matched = byte == question[matched] ? matched + 1 : byte == question[0];
        if (matched == length) {
            frames += since_last > length;
            matched = since_last = 0;
        }
    }
    if (copy)
        fclose(copy);
    return frames;
}

static struct text tmux_file(const char *folder, int link, const char *kind)
{
    return text_of("%s/%d.%s", folder, link, kind);
}

/* Each demo gets a server of its own, which ends with its client. $MAP replaces its map. */
static void open_all_in_tmux(struct link_options options, const char *folder)
{
    for (link_count = 0; link_count < demo_count(); link_count++) {
        const struct text socket = tmux_file(folder, link_count, "socket");
        const struct text copy = text_of("cat >%s", tmux_file(folder, link_count, "copy").chars);
        const struct text command = text_of("exec \"$SCURRY\" %s --seed 1 ${MAP:+\"$MAP\"}",
                                            demo_name(demo_at(link_count)));
        link_open(&links[link_count], options,
                  (const char *[]){"tmux", "-S", socket.chars, "-f", "/dev/null", "new-session",
                                   "sh", "-c", command.chars, ";", "set", "destroy-unattached",
                                   "on", ";", "pipe-pane", copy.chars, NULL});
    }
}

static void print_tmux_rates(const char *folder, const char *size, const char *frame_bar)
{
    const double seconds = 5;
    double frames[MOST_LINKS] = {0}, bytes[MOST_LINKS] = {0}, fewest = HUGE_VAL, most = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        for (int i = 0; i < link_count; i++) {
            frames[i] += sign * frames_in(tmux_file(folder, i, "copy").chars) / seconds;
            bytes[i] += sign * links[i].down.size / seconds / 1000;
        }
        run_all(sign < 0 ? seconds : 0);
    }
    struct text frame_detail = {0}, byte_detail = {0};
    for (int i = 0; i < link_count; i++) {
        fewest = fmin(fewest, frames[i]);
        most = fmax(most, bytes[i]);
        text_list(&frame_detail, text_of("%s %.1f", demo_name(demo_at(i)), frames[i]).chars);
        text_list(&byte_detail, text_of("%s %.1f", demo_name(demo_at(i)), bytes[i]).chars);
    }
    print_result(text_of("frames, %s", size).chars, fewest, "/s", frame_bar, frame_detail.chars);
    print_result(text_of("tmux sends, %s", size).chars, most, "kB/s", "<16", byte_detail.chars);
}

static void try_tmux(int columns, int rows, const char *key_bar, const char *frame_bar)
{
    const struct text size = text_of("%dx%d", columns, rows);
    char folder[] = "/tmp/scurry-bench-XXXXXX";
    if (!is_installed("tmux") || !mkdtemp(folder)) {
        print_result("tmux is needed: make deps bench", (double)NAN, "", key_bar, "");
        return;
    }
    open_all_in_tmux((struct link_options){columns, rows, .rate = 16000, .round_trip = 0.05,
                                           .environment = {"SSH_CONNECTION=client 1 server 22"}},
                     folder);
    run_all(10);
    print_tmux_rates(folder, size.chars, frame_bar);
    double keys[MOST_LINKS] = {0};
    for (int press = 0; press < 8; press++) {
        time_key(" ", (const char *[]){"PAUSED", NULL}, link_count, keys);
        for (int i = 0; i < link_count; i++)
            link_send(&links[i], " ");
        run_all(1.3);
    }
    print_worst(text_of("key to screen, %s, worst of 8", size.chars).chars, keys, link_count,
                key_bar);
    close_all();
    for (int i = 0; i < demo_count(); i++) {
        unlink(tmux_file(folder, i, "socket").chars);
        unlink(tmux_file(folder, i, "copy").chars);
    }
    rmdir(folder);
}

void bench_tmux(void)
{
    puts("\nUnder tmux in an SSH session, behind 16 kB/s with a 50 ms round trip, after 10 s.");
    try_tmux(80, 24, "<0.6", "15");
    try_tmux(200, 50, "<1", "");
}

/* How often the process has gone to sleep, or -1 where the system does not say. */
static long count_sleeps(pid_t pid)
{
    static const char label[] = "voluntary_ctxt_switches:";
    FILE *status = fopen(text_of("/proc/%ld/status", (long)pid).chars, "r");
    long count = -1;
    for (char line[256]; status && fgets(line, sizeof line, status);)
        if (strncmp(line, label, strlen(label)) == 0)
            count = strtol(line + strlen(label), NULL, 10);
    if (status)
        fclose(status);
    return count;
}

static void try_fast_link(double round_trip)
{
    static const char *const byte_bars[] = {"<15", "<15", "<14", "<25", "<60"};
    const double seconds = 10;
    struct link before[MOST_LINKS];
    open_all((struct link_options){.round_trip = round_trip}, false);
    run_all(4);
    for (int i = 0; round_trip == 0 && i < link_count; i++)
        if (strcmp(demo_name(demo_at(i)), "glow") == 0)
            print_result("glow writes, in its first 4 s", links[i].down.size / 4000.0, "kB/s",
                         "<25", "");
    memcpy(before, links, sizeof before);
    run_all(seconds);
    double fewest = HUGE_VAL;
    for (int i = 0; i < link_count; i++) {
        fewest = fmin(fewest, (links[i].frames - before[i].frames) / seconds);
        if (round_trip == 0)
            print_result(text_of("%s writes", demo_name(demo_at(i))).chars,
                         (links[i].down.size - before[i].down.size) / seconds / 1000, "kB/s",
                         i < COUNT_OF(byte_bars) ? byte_bars[i] : "", "");
    }
    print_result(text_of("frames, %.0f ms round trip, fewest", round_trip * 1000).chars,
                 round(fewest), "/s", "30", text_of("%.1f", fewest).chars);
    if (round_trip == 0) {
        time_key(" ", paused_frame, link_count, (double[MOST_LINKS]){0});
        run_all(0.5);
        long bytes = 0, wakings = 0;
        for (int sign = -1; sign <= 1; sign += 2) {
            for (int i = 0; i < link_count; i++) {
                bytes += sign * links[i].down.size;
                wakings += sign * count_sleeps(links[i].pid);
            }
            run_all(sign < 0 ? 3 : 0);
        }
        print_result("paused for 3 s, bytes", (double)bytes, "", "<0", "");
        print_result("paused for 3 s, wake-ups",
                     count_sleeps(getpid()) < 0 ? (double)NAN : (double)wakings, "", "<0", "");
    }
    close_all();
}

void bench_link(void)
{
    puts("\nBehind 16 kB/s with a 50 ms round trip, after 10 s of running; the worst demo.");
    try_slow_link("q to the prompt, 80x24", (struct link_options){0}, "<0.5", true);
    try_slow_link("q to the prompt, 200x50", (struct link_options){.columns = 200, .rows = 50},
                  "<1", false);
    try_slow_link("q to the prompt, 80x24, 24-bit",
                  (struct link_options){.environment = {"COLORTERM=truecolor"}}, "<0.5", true);
    try_slow_link(
        "q to the prompt, 200x50, 24-bit",
        (struct link_options){.columns = 200, .rows = 50, .environment = {"COLORTERM=truecolor"}},
        "<1", false);
    try_slow_link("q to the prompt, 80x24, 24-bit if asked",
                  (struct link_options){.colour_reply = "\033P1$r48:2::1:2:3m\033\\"}, "<0.5",
                  true);
    try_slow_link("q to the prompt, a silent terminal",
                  (struct link_options){.silent = true, .environment = {"SSH_TTY=/dev/pts/0"}},
                  "<2", false);
    puts("\nOn a fast link at 80x24, over 10 s.");
    try_fast_link(0);
    try_fast_link(0.1);
}
