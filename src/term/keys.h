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
        AFTER_LONE_ESCAPE,
        IN_SEQUENCE,
        IN_STRING,
        IN_OLD_MOUSE,
        IN_FUNCTION_KEY
    } state;
    char held[32];
    int length;
    bool pasting;
    double last_byte;
};

/* Takes a byte that came at a time, and gives up to two keys. Returns how many. */
int decoder_feed(struct decoder *decoder, unsigned char byte, double now,
                 struct key keys[static 2]);

/* When an ESC that is being held will count as the Esc key; HUGE_VAL if none is. */
double decoder_deadline(const struct decoder *decoder);

/* Whether that time has come. If so, the caller has the key. */
bool decoder_expire(struct decoder *decoder, double now);

#endif
