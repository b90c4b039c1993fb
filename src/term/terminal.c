#include "term/terminal.h"

#include "base/clock.h"
#include "term/display.h"
#include "term/tty.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Bracketed paste; and mouse presses and drags, in the SGR form that reaches past column 223. */
#define PASTE_MODE(end) "\033[?2004" end
#define MOUSE_MODES(end) "\033[?1000" end "\033[?1002" end "\033[?1006" end
#define QUESTION "\033[5n"

static const char *modes(const struct terminal *terminal, bool on)
{
    if (!display_is_ansi())
        return "";
    if (terminal->options.no_mouse)
        return on ? PASTE_MODE("h") : PASTE_MODE("l");
    return on ? PASTE_MODE("h") MOUSE_MODES("h") : PASTE_MODE("l") MOUSE_MODES("l");
}

static void measure(struct terminal *terminal)
{
    tty_size(&terminal->columns, &terminal->rows);
    const struct bytes screen = display_farewell(terminal->rows);
    const struct text farewell =
        text_of("%s%.*s", modes(terminal, false), (int)screen.size, screen.data);
    tty_set_farewell(farewell.chars, strlen(farewell.chars));
    terminal->stale = true;
}

static void take(struct terminal *terminal)
{
    const bool remote = getenv("SSH_CONNECTION") || getenv("SSH_CLIENT") || getenv("SSH_TTY");
    terminal->pacer =
        pacer_make(terminal->options.frames_per_second, terminal->options.bandwidth, remote);
    measure(terminal);
    tty_enter();
    tty_queue(modes(terminal, true), strlen(modes(terminal, true)));
    terminal->taken = true;
}

bool terminal_available(void)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

bool terminal_wants_colour(struct terminal_options options)
{
    const char *no_colour = getenv("NO_COLOR");
    return !options.no_colour && !(no_colour && *no_colour);
}

bool terminal_open(struct terminal *terminal, struct terminal_options options, struct text *error)
{
    *terminal = (struct terminal){.options = options};
    /* ncurses leaves alone the signals that already have a handler. */
    if (!tty_catch_signals())
        return FAIL(error, "cannot make a pipe: %s", strerror(errno));
    if (!display_open(terminal_wants_colour(options), error))
        return false;
    terminal->has_unicode = display_has_unicode();
    take(terminal);
    return true;
}

static void decode(struct terminal *terminal, const struct tty_news *news, key_handler *handle,
                   void *context)
{
    const double now = clock_now();
    for (int i = 0; i < news->byte_count; i++) {
        struct key keys[2];
        const int count = decoder_feed(&terminal->decoder, news->bytes[i], now, keys);
        for (const struct key *key = keys; key < keys + count; key++) {
            if (key->code == ACKNOWLEDGEMENT)
                pacer_answer(&terminal->pacer, now);
            else if (handle)
                handle(context, *key);
            if (key->code == KEY_REPAINT) {
                display_forget(false);
                terminal->stale = true;
            }
        }
    }
    if (decoder_expire(&terminal->decoder, now) && handle)
        handle(context, (struct key){.code = KEY_ESCAPE});
    terminal->hung_up |= news->hung_up;
    terminal->stop_signal = news->stop_signal ? news->stop_signal : terminal->stop_signal;
}

void terminal_release(struct terminal *terminal)
{
    if (!terminal->taken)
        return;
    terminal->taken = false;
    tty_say_farewell();
    /* An answer that came after we had gone would land on the shell's prompt. */
    const double start = clock_now();
    while (!terminal->hung_up && (!tty_flushed() || terminal->pacer.unanswered > 0)) {
        const double deadline =
            tty_flushed() ? pacer_drain_deadline(&terminal->pacer, start) : start + 1;
        if (clock_now() >= deadline)
            break;
        struct tty_news news;
        tty_sleep(deadline);
        tty_read(&news);
        decode(terminal, &news, NULL, NULL);
    }
    tty_leave();
}

void terminal_close(struct terminal *terminal)
{
    terminal_release(terminal);
    display_close();
}

double terminal_next_frame(const struct terminal *terminal, double now)
{
    return tty_flushed() ? pacer_next(&terminal->pacer, now) : HUGE_VAL;
}

void terminal_show(struct terminal *terminal, const struct canvas *canvas, bool ring)
{
    const double now = clock_now();
    const struct bytes frame = display_render(canvas, ring);
    if (frame.size == 0) {
        pacer_skip(&terminal->pacer, now);
        return;
    }
    const struct asking asking = pacer_send(&terminal->pacer, frame.size, now);
    const size_t question = display_is_ansi() ? strlen(QUESTION) : 0;
    tty_queue(QUESTION, asking.before ? question : 0);
    tty_queue(frame.data, frame.size);
    tty_queue(QUESTION, asking.after ? question : 0);
    tty_flush(); /* in one write, so that SSH makes one packet of it */
}

void terminal_sleep(const struct terminal *terminal, double deadline)
{
    tty_sleep(fmin(deadline, decoder_deadline(&terminal->decoder)));
}

void terminal_read(struct terminal *terminal, key_handler *handle, void *context)
{
    struct tty_news news;
    tty_read(&news);
    decode(terminal, &news, handle, context);
    if (news.suspend) {
        terminal_release(terminal);
        tty_stop_process();
        display_forget(true);
        take(terminal);
    } else if (news.continued || news.resized) {
        tty_enter();
        display_forget(false);
        measure(terminal);
    }
    terminal->resumed |= news.suspend || news.continued;
}
