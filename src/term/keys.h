/*
 * Turns what a terminal sends into keys. ncurses's getch lets unknown and split sequences through
 * as letters, any of which might quit or edit, so sequences are told by their grammar instead.
 */
#ifndef SCURRY_TERM_KEYS_H
#define SCURRY_TERM_KEYS_H

#include <stdbool.h>

/* A byte stands for itself. Arrows are in the order of `enum direction`. */
enum key_code {
    NO_KEY = 0,
    KEY_TAB = '\t',
    KEY_RETURN = '\r',
    KEY_REPAINT = 'L' & 0x1f,
    KEY_WIPE = 'U' & 0x1f,
    KEY_ESCAPE = 0x1b,
    KEY_ERASE = 0x7f,
    ARROW_EAST = 0x100,
    ARROW_SOUTH,
    ARROW_WEST,
    ARROW_NORTH,
    SHIFT_EAST,
    SHIFT_SOUTH,
    SHIFT_WEST,
    SHIFT_NORTH,
    SHIFT_TAB,
    MOUSE_PRESS, /* also while dragging */
    WHEEL_UP,
    WHEEL_DOWN,
    ACKNOWLEDGEMENT, /* the answer to ESC[5n */
    HOME_KEY,
    END_KEY,
    DELETE_KEY,
    TRUE_COLOUR_REPLY, /* a yes to COLOUR_QUERY */
};

struct key {
    int code;
    int column, row; /* of the mouse, from 0 */
    bool pasted;
};

/* Whether it is text, or one byte of some. */
static inline bool key_is_character(int code)
{
    return code >= ' ' && code < ARROW_EAST && code != KEY_ERASE;
}

/* Starts zeroed. */
struct decoder {
    enum {
        AT_REST,
        AFTER_ESCAPE,
        AFTER_INTRODUCER, /* such as the [ of ESC [, which may yet turn out to be two keys */
        IN_SEQUENCE,
        IN_STRING,
        ENDING_STRING,
        IN_OLD_MOUSE,
        IN_FUNCTION_KEY
    } state;
    char held[48]; /* what has followed the ESC */
    int length;
    int given; /* how many of the ESC and the introducer have already counted as keys */
    bool pasting;
    double last_byte;
    double replies_due_until; /* until then an ESC waits for the rest, as it may begin a reply */
};

enum { MOST_KEYS_AT_ONCE = 3 };

/* For when COLOUR_QUERY is sent. It lasts until an acknowledgement, or a few seconds. */
void decoder_expect_replies(struct decoder *decoder, double now);

/* Takes a byte that came at a time. Returns how many keys that makes. */
int decoder_feed(struct decoder *decoder, unsigned char byte, double now,
                 struct key keys[static MOST_KEYS_AT_ONCE]);

/* When what is being held will count as keys; HUGE_VAL if nothing is. */
double decoder_deadline(const struct decoder *decoder);

/* Gives those keys if that time has come. Returns how many. */
int decoder_expire(struct decoder *decoder, double now, struct key keys[static MOST_KEYS_AT_ONCE]);

#endif
