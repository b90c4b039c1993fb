#include "term/tty.h"

#include "base/bounds.h"
#include "base/clock.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

static const int requests[] = {SIGTSTP, SIGCONT, SIGWINCH};
static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGSYS, SIGTRAP};

/* Signal handlers need it, so there is one for the process. */
static struct {
    volatile sig_atomic_t entered;
    struct termios shell_mode, raw_mode;
    char restore[512];
    size_t restore_size;
    int signal_pipe[2];
    struct sigaction before_crash[COUNT_OF(crashes)];
    char *queue;
    int queued, queue_capacity;
    bool broken;
} tty;

/* The flag is shared with the shell, so it is set for the one call only. */
static ssize_t write_now(const void *bytes, size_t size)
{
    const int flags = fcntl(STDOUT_FILENO, F_GETFL);
    fcntl(STDOUT_FILENO, F_SETFL, flags | O_NONBLOCK);
    const ssize_t written = write(STDOUT_FILENO, bytes, size);
    const int cause = errno;
    fcntl(STDOUT_FILENO, F_SETFL, flags);
    errno = cause;
    return written;
}

static void on_request(int number)
{
    const int saved = errno;
    const unsigned char byte = (unsigned char)number;
    const ssize_t written = write(tty.signal_pipe[1], &byte, 1);
    (void)written; /* a full pipe will wake the loop anyway */
    errno = saved;
}

static void on_crash(int number)
{
    if (tty.entered) {
        static const char cancel = 0x18; /* ends a sequence that was cut in half */
        if (tty.queued > 0)
            tcflush(STDOUT_FILENO, TCOFLUSH);
        write_now(&cancel, tty.queued > 0);
        write_now(tty.restore, tty.restore_size);
        tcsetattr(STDIN_FILENO, TCSANOW, &tty.shell_mode);
        tty.entered = false;
    }
    /* Raising it again lets a sanitizer report, or the system dump core. */
    for (int i = 0; i < COUNT_OF(crashes); i++)
        sigaction(crashes[i], &tty.before_crash[i], NULL);
    raise(number);
}

bool tty_catch_signals(void)
{
    if (pipe(tty.signal_pipe) != 0)
        return false;
    fcntl(tty.signal_pipe[0], F_SETFL, O_NONBLOCK);
    fcntl(tty.signal_pipe[1], F_SETFL, O_NONBLOCK);
    interrupt_catch(on_request);
    /* They would stop it inside a call, where it could not obey a signal to end. */
    signal(SIGTTIN, SIG_IGN);
    signal(SIGTTOU, SIG_IGN);
    for (int i = 0; i < COUNT_OF(requests); i++)
        sigaction(requests[i],
                  &(struct sigaction){.sa_handler = on_request, .sa_flags = SA_RESTART}, NULL);
    for (int i = 0; i < COUNT_OF(crashes); i++)
        sigaction(crashes[i], &(struct sigaction){.sa_handler = on_crash}, &tty.before_crash[i]);
    return true;
}

void tty_enter(void)
{
    if (!tty.entered)
        tcgetattr(STDIN_FILENO, &tty.shell_mode);
    struct termios raw = tty.shell_mode;
    raw.c_iflag &= ~(tcflag_t)(IXON | ICRNL | INLCR | IGNCR | ISTRIP);
    raw.c_oflag &= ~(tcflag_t)OPOST;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | IEXTEN);
    /* Ctrl-C must not throw away half of a sequence, or an answer that is being waited for. */
    raw.c_lflag |= ISIG | NOFLSH;
    /* Ctrl-Z comes as a byte, or a parent such as make would stop while answers are still due. */
    raw.c_cc[VSUSP] = _POSIX_VDISABLE;
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    tcgetattr(STDIN_FILENO, &tty.raw_mode);
    tty.entered = true;
}

bool tty_in_background(void)
{
    const pid_t owner = tcgetpgrp(STDIN_FILENO);
    return owner > 0 && owner != getpgrp();
}

static bool shell_has_set_modes(void)
{
    struct termios mode;
    return tty_in_background() && tcgetattr(STDIN_FILENO, &mode) == 0 &&
           (mode.c_lflag != tty.raw_mode.c_lflag || mode.c_oflag != tty.raw_mode.c_oflag);
}

void tty_leave(void)
{
    if (tty.entered && !shell_has_set_modes())
        tcsetattr(STDIN_FILENO, TCSANOW, &tty.shell_mode);
    tty.entered = false;
    tty.queued = 0;
}

void tty_set_restore_codes(const char *bytes, size_t size)
{
    tty.restore_size = size < sizeof tty.restore ? size : sizeof tty.restore;
    memcpy(tty.restore, bytes, tty.restore_size);
}

void tty_flush(void)
{
    const ssize_t written = write_now(tty.queue, tty.queued);
    if (written > 0) {
        tty.queued -= (int)written;
        memmove(tty.queue, tty.queue + written, tty.queued);
    } else if (written < 0 && errno != EAGAIN && errno != EINTR) {
        tty.broken = true;
        tty.queued = 0;
    }
}

void tty_queue(const void *bytes, size_t size)
{
    tty.queue =
        grow(tty.queue, &tty.queue_capacity, tty.queued + (int)size + (int)sizeof tty.restore, 1);
    memcpy(tty.queue + tty.queued, bytes, size);
    tty.queued += (int)size;
}

void tty_send_restore_codes(void)
{
    /* tty_queue() has left room, as this must work when memory has run out. */
    if (!tty.queue || tty.queued + (int)tty.restore_size > tty.queue_capacity)
        return;
    memcpy(tty.queue + tty.queued, tty.restore, tty.restore_size);
    tty.queued += (int)tty.restore_size;
    tty_flush();
}

bool tty_flushed(void)
{
    return tty.queued == 0;
}

static void read_signals(struct tty_news *news)
{
    for (unsigned char number; read(tty.signal_pipe[0], &number, 1) == 1;) {
        if (number == SIGWINCH)
            news->resized = true;
        else if (number == SIGTSTP)
            news->suspend = true;
        else if (number == SIGCONT)
            news->continued = true;
        else if (number != 0) /* which is tty_wake()'s */
            news->stop_signal = number;
    }
}

void tty_wake(void)
{
    on_request(0);
}

enum { INPUT, SIGNALS, OUTPUT, WATCHED };

static void watch(struct pollfd watched[static WATCHED], double deadline)
{
    watched[INPUT] = (struct pollfd){.fd = STDIN_FILENO, .events = POLLIN};
    watched[SIGNALS] = (struct pollfd){.fd = tty.signal_pipe[0], .events = POLLIN};
    watched[OUTPUT] = (struct pollfd){.fd = STDOUT_FILENO, .events = tty.queued > 0 ? POLLOUT : 0};
    const double milliseconds = ceil((deadline - clock_now()) * 1000);
    const int timeout = tty.broken             ? 0
                        : deadline == HUGE_VAL ? -1
                                               : (int)fmin(fmax(milliseconds, 0), 1e6);
    poll(watched, WATCHED, timeout);
}

void tty_sleep(double deadline)
{
    watch((struct pollfd[WATCHED]){0}, deadline);
}

static void read_keys(struct tty_news *news)
{
    const ssize_t count = read(STDIN_FILENO, news->bytes, sizeof news->bytes);
    const bool failed = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
    if (failed && tty_in_background())
        news->continued = true;
    else
        tty.broken |= failed;
    const cc_t suspend_key = tty.shell_mode.c_cc[VSUSP];
    for (int i = 0; i < count; i++) {
        if (news->bytes[i] == suspend_key && suspend_key != _POSIX_VDISABLE)
            news->suspend = true;
        else
            news->bytes[news->byte_count++] = news->bytes[i];
    }
}

void tty_read(struct tty_news *news)
{
    struct pollfd watched[WATCHED];
    watch(watched, 0);
    *news = (struct tty_news){0};
    read_signals(news);
    if (watched[OUTPUT].revents & POLLOUT)
        tty_flush();
    if (watched[INPUT].revents & POLLIN)
        read_keys(news);
    tty.broken |=
        ((watched[INPUT].revents | watched[OUTPUT].revents) & (POLLHUP | POLLERR | POLLNVAL)) != 0;
    news->hung_up = tty.broken;
}

void tty_size(int *columns, int *rows)
{
    /* A serial line, or a window that is being made, has no size. */
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    *columns = size.ws_col > 0 ? min_int(size.ws_col, MAX_SCREEN_SIDE) : 80;
    *rows = size.ws_row > 0 ? min_int(size.ws_row, MAX_SCREEN_SIDE) : 24;
}

void tty_stop_job(void)
{
    struct sigaction ours;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    kill(0, SIGTSTP);
    sigaction(SIGTSTP, &ours, NULL);
}

int tty_await_foreground(void)
{
    const double grace = 0.1; /* `kill %1` is two signals, and one may reach another thread */
    struct tty_news news = {0};
    for (double deadline = clock_now() + grace; tty_in_background() && !news.stop_signal;) {
        if (clock_now() >= deadline) {
            tty_stop_job();
            deadline = clock_now() + grace;
        }
        poll(&(struct pollfd){.fd = tty.signal_pipe[0], .events = POLLIN}, 1, 10);
        read_signals(&news);
    }
    return news.stop_signal;
}
