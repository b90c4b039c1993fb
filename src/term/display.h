/*
 * The only home of ncurses, which works out the bytes that turn one screen into the next. It
 * writes them to a spool and not to the terminal, so that they can be counted and never block.
 */
#ifndef SCURRY_TERM_DISPLAY_H
#define SCURRY_TERM_DISPLAY_H

#include "base/text.h"
#include "view/canvas.h"

#include <stddef.h>

/* Valid until the next call. */
struct escape_codes {
    const char *data;
    size_t size;
};

enum colours { AUTOMATIC_COLOURS, NO_COLOURS, FEW_COLOURS, PALETTE_COLOURS, TRUE_COLOURS };

bool display_open(enum colours colours, struct text *error);
void display_close(void);

enum colours display_depth(void);

/* Changes to 256 colours or to 24-bit, and makes the next frame draw everything. */
void display_set_depth(enum colours colours);

/* Whether the terminal speaks ECMA-48, and may be sent sequences that terminfo does not list. */
bool display_is_ansi(void);
bool display_has_unicode(void);

/* No bytes if nothing has changed. With `palette_only` it keeps to 256 colours, which take fewer.
 */
struct escape_codes display_render(const struct canvas *canvas, bool ring, bool palette_only);

/* Makes the next frame draw everything; with `from_shell`, it takes the screen over again too. */
void display_forget(bool from_shell);

/* What gives the screen and the cursor back to the shell. */
struct escape_codes display_restore_codes(int rows);

/* Prints a still picture among other output. False, with nothing done, if it would lack colour. */
bool display_print(const struct canvas *canvas, enum colours colours);

#endif
