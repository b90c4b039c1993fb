/* A seeded storm of keys, clicks and resizes against the real program. STORMS says how many. */
#include "harness.h"
#include "link.h"
#include "worlds.h"

#include <sys/wait.h>
#include <unistd.h>

static void blow(struct link *pty, uint64_t *stream)
{
    /* No q; and no slash or tilde, so that whatever is saved stays in the scratch folder. */
    static const char keys[] = "123450\t hjklHJKLvc.,><+--rRpmMzZotguin\r\reewwaxsSyd?\177\fD";
    const int choice = roll_below(stream, 20);
    if (choice == 0)
        link_resize(pty, roll_below(stream, 2) ? 80 : roll_below(stream, 220),
                    roll_below(stream, 2) ? 24 : roll_below(stream, 60));
    else if (choice < 3)
        link_send(pty,
                  text_of("\033[<%d;%d;%dM", 32 * roll_below(stream, 3) + roll_below(stream, 2),
                          roll_below(stream, 100), roll_below(stream, 30))
                      .chars);
    else if (choice < 6)
        link_send(
            pty, text_of("\033[%s%c", choice == 3 ? "1;2" : "", 'A' + roll_below(stream, 4)).chars);
    else if (choice == 6)
        link_send(pty, "\033\033[99~"); /* Esc, with no wait to tell it from a sequence */
    else
        link_send(pty, text_of("%c", keys[roll_below(stream, COUNT_OF(keys) - 1)]).chars);
}

TEST(it_weathers_any_storm)
{
    static const char *const starts[][2] = {
        {"all"}, {"dungeon"}, {"dead-end", "--versus=insight=9"}, {"--play"}};
    const char *wanted = getenv("STORMS"), *home = getenv("HOME");
    require(home && chdir(home) == 0, "no scratch folder");
    for (uint64_t seed = 1; seed <= (wanted ? strtoull(wanted, NULL, 10) : COUNT_OF(starts));
         seed++) {
        const char *const *start = starts[(seed - 1) % COUNT_OF(starts)];
        struct link pty;
        uint64_t stream = seed;
        link_open(&pty, (struct link_options){0},
                  (const char *[]){getenv("SCURRY"), "--seed", "1", "--fps", "240", "--bell",
                                   start[0], start[1], NULL});
        require(link_await(&pty, "help"), "it did not start");
        for (int gust = 0; gust < 300; gust++) {
            for (int i = 0; i < 5; i++)
                blow(&pty, &stream);
            link_send(&pty, "\f");
            pty.mark = pty.down.size;
            require(link_await(&pty, "\033[2J"), "storm %d: no frame after gust %d: %.1500s",
                    (int)seed, gust, pty.down.bytes + pty.mark);
        }
        link_send(&pty, "\033\033\033[99~q");
        require(link_await_end(&pty) && WIFEXITED(pty.status) && WEXITSTATUS(pty.status) == 0,
                "storm %d: %s", (int)seed, pty.down.bytes + max_int(pty.down.size - 1500, 0));
        link_close(&pty);
    }
}

RUN_TESTS(CASE(it_weathers_any_storm))
