#include "term/terminal.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "term/colour_query.h"
#include "term/display.h"
#include "term/editor.h"
#include "term/session.h"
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

/* Bytes a second. A multiplexer sends on more than it is given, and that must fit 16 kB/s. */
enum { MULTIPLEXER_CAP = 10000 };
static const double cap_steps[] = {5000, MULTIPLEXER_CAP, 40000};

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
    const struct escape_codes screen = display_restore_codes(terminal->rows);
    const struct text restore =
        text_of("%s%.*s", modes(terminal, false), (int)screen.size, screen.data);
    tty_set_restore_codes(restore.chars, strlen(restore.chars));
    terminal->stale = true;
}

/* False if the program is told to end first. */
static bool await_foreground(struct terminal *terminal)
{
    if (!terminal->stop_signal)
        terminal->stop_signal = tty_await_foreground();
    return !terminal->stop_signal;
}

static void take(struct terminal *terminal, double bandwidth)
{
    if (!await_foreground(terminal))
        return;
    terminal->pacer = pacer_make(terminal->options.frames_per_second, bandwidth, terminal->remote);
    measure(terminal);
    tty_enter();
    tty_queue(modes(terminal, true), strlen(modes(terminal, true)));
    terminal->taken = true;
}

bool terminal_available(void)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

enum colours terminal_colours(struct terminal_options options)
{
    const char *no_colour = getenv("NO_COLOR");
    return options.colours == AUTOMATIC_COLOURS && no_colour && *no_colour ? NO_COLOURS
                                                                           : options.colours;
}

static void plan_colour_query(struct terminal *terminal)
{
    const char *name = getenv("TERM");
    terminal->best_colours = display_depth();
    if (terminal->options.colours != AUTOMATIC_COLOURS || display_depth() == NO_COLOURS ||
        !display_is_ansi())
        return;
    /* GNU screen would pass the query on as text. */
    const bool may_be_screen = name && strncmp(name, "screen", strlen("screen")) == 0;
    if (session_is_multiplexed())
        terminal->to_ask = getenv("STY") ? ASK_NOBODY : ASK_TMUX;
    else if (display_depth() < TRUE_COLOURS && !may_be_screen)
        terminal->to_ask = ASK_TERMINAL;
}

bool terminal_open(struct terminal *terminal, struct terminal_options options, struct text *error)
{
    *terminal = (struct terminal){.options = options};
    /* ncurses leaves alone the signals that already have a handler. */
    if (!tty_catch_signals())
        return FAIL(error, "cannot make a pipe: %s", strerror(errno));
    if (!display_open(terminal_colours(options), error))
        return false;
    terminal->has_unicode = display_has_unicode();
    plan_colour_query(terminal);
    terminal->remote = session_is_remote();
    const bool link_hidden = terminal->remote && session_is_multiplexed();
    take(terminal, options.bandwidth == 0 && link_hidden ? MULTIPLEXER_CAP : options.bandwidth);
    return true;
}

static void decode(struct terminal *terminal, const struct tty_news *news, key_handler *handle,
                   void *context)
{
    const double now = clock_now();
    struct key keys[MOST_KEYS_AT_ONCE];
    for (int i = 0; i < news->byte_count; i++) {
        const int count = decoder_feed(&terminal->decoder, news->bytes[i], now, keys);
        for (const struct key *key = keys; key < keys + count; key++) {
            if (key->code == ACKNOWLEDGEMENT)
                pacer_answer(&terminal->pacer, now);
            else if (key->code == TRUE_COLOUR_REPLY)
                terminal->best_colours = TRUE_COLOURS;
            else if (handle)
                handle(context, *key);
            if (key->code == KEY_REPAINT) {
                display_forget(false);
                terminal->stale = true;
            }
        }
    }
    for (int i = 0, count = decoder_expire(&terminal->decoder, now, keys); handle && i < count; i++)
        handle(context, keys[i]);
    terminal->hung_up |= news->hung_up;
    terminal->stop_signal = news->stop_signal ? news->stop_signal : terminal->stop_signal;
}

/* Returns whether the shell has meanwhile stepped in, by taking the terminal or continuing us. */
static bool give_back(struct terminal *terminal)
{
    bool overtaken = false;
    terminal->taken = false;
    tty_send_restore_codes();
    /* An answer that came after we had gone would land on the shell's prompt. */
    const double start = clock_now();
    while (!terminal->hung_up && !overtaken && (!tty_flushed() || terminal->pacer.unanswered > 0)) {
        const double deadline =
            tty_flushed() ? pacer_drain_deadline(&terminal->pacer, start) : start + 1;
        if (clock_now() >= deadline || tty_in_background())
            break;
        struct tty_news news;
        tty_sleep(deadline);
        tty_read(&news);
        decode(terminal, &news, NULL, NULL);
        overtaken = news.continued;
    }
    tty_leave();
    return overtaken;
}

void terminal_release(struct terminal *terminal)
{
    if (terminal->taken)
        give_back(terminal);
}

void terminal_close(struct terminal *terminal)
{
    terminal_release(terminal);
    display_close();
}

bool terminal_edit_file(struct terminal *terminal, const char *path, struct text *error)
{
    terminal_release(terminal);
    const bool edited = editor_run(path, error);
    display_forget(true);
    take(terminal, terminal->pacer.bandwidth);
    terminal->resumed = true;
    return edited;
}

double terminal_next_frame(const struct terminal *terminal, double now)
{
    return terminal->taken && tty_flushed() ? pacer_next(&terminal->pacer, now) : HUGE_VAL;
}

void terminal_show(struct terminal *terminal, const struct canvas *canvas, bool ring)
{
    const double now = clock_now();
    const struct escape_codes frame =
        display_render(canvas, ring, pacer_strained(&terminal->pacer, now));
    if (frame.size == 0) {
        pacer_skip(&terminal->pacer, now);
        return;
    }
    const struct asking asking = pacer_send(&terminal->pacer, frame.size, now);
    detail_note_frame(&terminal->chooser, frame.size, pacer_cap(&terminal->pacer, now),
                      terminal->options.frames_per_second, now);
    const size_t question = display_is_ansi() ? strlen(QUESTION) : 0;
    /* Replies come in order, so waiting for the acknowledgements also waits for these. */
    if (terminal->to_ask == ASK_TERMINAL) {
        tty_queue(COLOUR_QUERY, strlen(COLOUR_QUERY));
        decoder_expect_replies(&terminal->decoder, now);
        terminal->to_ask = ASK_NOBODY;
    }
    tty_queue(QUESTION, asking.before ? question : 0);
    tty_queue(frame.data, frame.size);
    tty_queue(QUESTION, asking.after ? question : 0);
    tty_flush(); /* in one write, so that SSH makes one packet of it */
}

enum detail terminal_detail(const struct terminal *terminal)
{
    return terminal->chooser.detail;
}

struct text terminal_cap_note(const struct terminal *terminal)
{
    const double cap = pacer_cap(&terminal->pacer, clock_now());
    if (isinf(cap))
        return (struct text){0};
    return text_of("cap %.7g kB/s%s (b)", cap / 1000,
                   terminal->chooser.detail == DETAIL_FULL ? "" : ", less detail");
}

struct text terminal_cycle_cap(struct terminal *terminal)
{
    const double now = clock_now(), cap = pacer_cap(&terminal->pacer, now);
    const double above = isinf(cap) ? 0 : cap, given = terminal->options.bandwidth;
    double next = given > above ? given : HUGE_VAL;
    for (int i = 0; i < COUNT_OF(cap_steps); i++)
        next = cap_steps[i] > above ? fmin(next, cap_steps[i]) : next;
    pacer_set_cap(&terminal->pacer, next, now);
    terminal->chooser = (struct detail_chooser){0};
    terminal->stale = true;
    if (isinf(next))
        return text_of("No cap on what is sent. If keys lag, b brings one back.");
    return text_of("At most %.7g kB are sent a second; b raises the cap, and then lifts it.",
                   next / 1000);
}

void terminal_sleep(const struct terminal *terminal, double deadline)
{
    tty_sleep(fmin(deadline, decoder_deadline(&terminal->decoder)));
}

/* Acts on what has been learnt of the colours, but takes up 24-bit only on a link that has room. */
static void follow_colours(struct terminal *terminal)
{
    if (!terminal->taken || !terminal->pacer.answering ||
        terminal_colours(terminal->options) != AUTOMATIC_COLOURS)
        return;
    bool has_true_colour = false;
    if (terminal->to_ask == ASK_TMUX && session_tmux_colours(&has_true_colour))
        terminal->best_colours =
            has_true_colour ? TRUE_COLOURS : min_int(display_depth(), PALETTE_COLOURS);
    terminal->to_ask = ASK_NOBODY;
    const bool affordable =
        display_depth() == TRUE_COLOURS || pacer_has_room(&terminal->pacer, clock_now());
    const enum colours depth =
        min_int(terminal->best_colours, affordable ? TRUE_COLOURS : PALETTE_COLOURS);
    if (depth == display_depth())
        return;
    display_set_depth(depth);
    if (display_depth() != depth) /* this machine has no description with 256 colours */
        terminal->best_colours = display_depth();
    terminal->stale = true;
}

void terminal_read(struct terminal *terminal, key_handler *handle, void *context)
{
    struct tty_news news;
    tty_read(&news);
    decode(terminal, &news, handle, context);
    follow_colours(terminal);
    if (news.suspend && terminal->taken) {
        if (!give_back(terminal) && !terminal->stop_signal && !terminal->hung_up)
            tty_stop_job();
        display_forget(true);
        take(terminal, terminal->pacer.bandwidth);
    } else if ((news.continued || news.resized) && await_foreground(terminal)) {
        tty_enter();
        display_forget(false);
        measure(terminal);
    }
    terminal->resumed |= news.suspend || news.continued;
}
