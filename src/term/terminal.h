/* The terminal as the live view sees it: keys come in, and frames go out when the link has room. */
#ifndef SCURRY_TERM_TERMINAL_H
#define SCURRY_TERM_TERMINAL_H

#include "base/text.h"
#include "term/detail.h"
#include "term/display.h"
#include "term/keys.h"
#include "term/pacer.h"
#include "view/canvas.h"

struct terminal_options {
    enum colours colours;
    bool no_mouse;
    double frames_per_second;
    double bandwidth; /* bytes a second; HUGE_VAL for no cap; 0 for what suits the session */
};

struct terminal {
    struct terminal_options options;
    int columns, rows;
    bool has_unicode;
    struct pacer pacer;
    struct detail_chooser chooser;
    struct decoder decoder;
    enum { ASK_NOBODY, ASK_TERMINAL, ASK_TMUX } to_ask; /* about 24-bit colour */
    enum colours best_colours;                          /* as far as is known */
    bool remote;
    bool taken; /* whether the screen is ours */

    /* Set by terminal_read(). The caller clears the first two. */
    bool stale;   /* the screen must be drawn again */
    bool resumed; /* the process has been away, and owes no ticks for that time */
    bool hung_up;
    int stop_signal;
};

typedef void key_handler(void *context, struct key key);

bool terminal_available(void);

/* What the options ask for, or else NO_COLOR. */
enum colours terminal_colours(struct terminal_options options);

bool terminal_open(struct terminal *terminal, struct terminal_options options, struct text *error);

/* Gives the terminal back as it was. This part needs no memory. */
void terminal_release(struct terminal *terminal);
void terminal_close(struct terminal *terminal);

/* Lends the terminal to the user's editor, until that ends. */
bool terminal_edit_file(struct terminal *terminal, const char *path, struct text *error);

/* The earliest time for terminal_show(), unless terminal_read() hears something first. */
double terminal_next_frame(const struct terminal *terminal, double now);
void terminal_show(struct terminal *terminal, const struct canvas *canvas, bool ring);

/* How much the next frame should show, so that agents keep moving under a cap on bytes. */
enum detail terminal_detail(const struct terminal *terminal);

/* For the status line; empty if there is no cap. */
struct text terminal_cap_note(const struct terminal *terminal);

/* Raises the cap by a step, lifts it, or starts again from the lowest. Returns what to say. */
struct text terminal_cycle_cap(struct terminal *terminal);

/* Until something happens, tty_wake() is called or the deadline comes. It changes nothing. */
void terminal_sleep(const struct terminal *terminal, double deadline);

/* Takes in what has happened, and passes on every key that is in. */
void terminal_read(struct terminal *terminal, key_handler *handle, void *context);

#endif
