#include "link.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PARCEL_BYTES = 64, PATIENCE_SECONDS = 20 };

static void post(struct pipeline *line, const char *bytes, int size, double rate, double delay)
{
    line->bytes = grow(line->bytes, &line->capacity, line->size + size + 1, 1);
    for (int i = 0; i < size; i++)
        line->bytes[line->size + i] = (char)(bytes[i] ? bytes[i] : 0x7f); /* keeps it one string */
    line->bytes[line->size + size] = '\0';
    line->busy_until = fmax(line->busy_until, clock_now());
    while (size > 0) {
        const int part = rate > 0 ? min_int(size, PARCEL_BYTES) : size;
        size -= part;
        line->size += part;
        line->busy_until += rate > 0 ? part / rate : 0;
        line->parcels = grow(line->parcels, &line->parcel_capacity, line->parcel_count + 1,
                             sizeof *line->parcels);
        line->parcels[line->parcel_count++] = (struct parcel){line->busy_until + delay, line->size};
    }
}

static double next_due(const struct pipeline *line)
{
    return line->next_parcel < line->parcel_count ? line->parcels[line->next_parcel].due : HUGE_VAL;
}

static void become_program(const struct link *link, const char *const *arguments)
{
    static const char *const unwanted[] = {"SSH_CONNECTION", "SSH_CLIENT", "SSH_TTY", "TMUX", "STY",
                                           "NO_COLOR",       "COLORTERM"};
    /* Whoever runs the tests may have set some aside, as nohup does. */
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    setsid();
    if (!link->options.no_hang_up_signal)
        ioctl(link->slave, TIOCSCTTY, 0);
    for (int stream = 0; stream <= STDERR_FILENO; stream++)
        dup2(link->slave, stream);
    setenv("TERM", "xterm-256color", 1);
    for (int i = 0; i < COUNT_OF(unwanted); i++)
        unsetenv(unwanted[i]);
    for (const char *const *setting = link->options.environment; *setting; setting++) {
        if (strchr(*setting, '='))
            putenv(strdup(*setting));
        else
            unsetenv(*setting);
    }
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (link->options.memory_limit)
        setrlimit(RLIMIT_AS,
                  &(struct rlimit){link->options.memory_limit, link->options.memory_limit});
    char *copies[32] = {0};
    for (int i = 0; i < COUNT_OF(copies) - 1 && arguments[i]; i++)
        copies[i] = strdup(arguments[i]);
    if (copies[0])
        execvp(copies[0], copies);
    _exit(127);
}

void link_open(struct link *link, struct link_options options, const char *const *arguments)
{
    *link = (struct link){.options = options, .master = posix_openpt(O_RDWR | O_NOCTTY)};
    if (link->master < 0 || grantpt(link->master) != 0 || unlockpt(link->master) != 0) {
        perror("cannot make a pty");
        abort();
    }
    fcntl(link->master, F_SETFD, FD_CLOEXEC);
    fcntl(link->master, F_SETFL, O_NONBLOCK);
    link->slave = open(ptsname(link->master), O_RDWR | O_NOCTTY | O_CLOEXEC);
    link_resize(link, options.columns ? options.columns : 80, options.rows ? options.rows : 24);
    tcgetattr(link->slave, &link->mode_before);
    post(&link->down, "", 0, 0, 0);
    link->pid = fork();
    if (link->pid == 0)
        become_program(link, arguments);
}

void link_close(struct link *link)
{
    if (!link->ended) {
        kill(link->pid, SIGKILL);
        waitpid(link->pid, NULL, 0);
    }
    link_hang_up(link);
    close(link->slave);
    free(link->down.bytes);
    free(link->down.parcels);
    free(link->up.bytes);
    free(link->up.parcels);
}

void link_send(struct link *link, const char *keys)
{
    post(&link->up, keys, (int)strlen(keys), 0, link->options.round_trip / 2);
}

void link_resize(struct link *link, int columns, int rows)
{
    ioctl(link->master, TIOCSWINSZ,
          &(struct winsize){.ws_row = (unsigned short)rows, .ws_col = (unsigned short)columns});
}

void link_hang_up(struct link *link)
{
    if (link->master >= 0)
        close(link->master);
    link->master = -1;
}

static void answer_questions(struct link *link)
{
    static const char question[] = "\033[5n";
    const int length = (int)strlen(question);
    for (; link->scanned + length <= link->down.arrived; link->scanned++) {
        const char *here = link->down.bytes + link->scanned;
        if (link->options.colour_reply && strncmp(here, "\033P$q", length) == 0)
            link_send(link, link->options.colour_reply);
        if (strncmp(here, question, length) != 0)
            continue;
        link->frames += link->scanned < length || strncmp(here - length, question, length) != 0;
        if (!link->options.silent)
            link_send(link, "\033[0n");
    }
}

void link_carry(struct link *link)
{
    const bool ends = !link->ended && waitpid(link->pid, &link->status, WNOHANG) == link->pid;
    char buffer[16384];
    for (ssize_t count;
         link->master >= 0 && (count = read(link->master, buffer, sizeof buffer)) > 0;)
        post(&link->down, buffer, (int)count, link->options.rate, link->options.round_trip / 2);
    if (ends)
        post(&link->down, LINK_PROMPT, (int)strlen(LINK_PROMPT), link->options.rate,
             link->options.round_trip / 2);
    link->ended |= ends;
    link->most_waiting = max_int(link->most_waiting, link->down.size - link->down.arrived);

    while (next_due(&link->down) <= clock_now())
        link->down.arrived = (int)link->down.parcels[link->down.next_parcel++].end;
    answer_questions(link);
    struct pipeline *up = &link->up;
    while (link->master >= 0 && next_due(up) <= clock_now()) {
        const int end = (int)up->parcels[up->next_parcel].end;
        up->arrived +=
            max_int((int)write(link->master, up->bytes + up->arrived, end - up->arrived), 0);
        if (up->arrived < end)
            break;
        up->next_parcel++;
    }
}

void link_pump(struct link *link)
{
    const double wait = fmin(next_due(&link->down), next_due(&link->up)) - clock_now();
    poll(&(struct pollfd){.fd = link->master, .events = POLLIN}, 1,
         (int)ceil(fmin(fmax(wait * 1000, 0), 2)));
    link_carry(link);
}

void link_run(struct link *link, double seconds)
{
    for (const double end = clock_now() + seconds; clock_now() < end;)
        link_pump(link);
}

bool link_has_shown(struct link *link, const char *text)
{
    const char *found = strstr(link->down.bytes + link->mark, text);
    if (!found || found + strlen(text) > link->down.bytes + link->down.arrived)
        return false;
    link->mark = (int)(found + strlen(text) - link->down.bytes);
    return true;
}

bool link_await(struct link *link, const char *text)
{
    for (const double end = clock_now() + PATIENCE_SECONDS; !link_has_shown(link, text);
         link_pump(link))
        if (clock_now() > end || (link->ended && link->down.arrived == link->down.size))
            return false;
    return true;
}

bool link_await_frames(struct link *link, int frames)
{
    const int wanted = link->frames + frames;
    for (const double end = clock_now() + PATIENCE_SECONDS;
         link->frames < wanted && !link->ended && clock_now() < end;)
        link_pump(link);
    return link->frames >= wanted;
}

bool link_await_end(struct link *link)
{
    return link_await(link, LINK_PROMPT);
}
