/* Stands in for ncurses in a build that runs only the commands that need no terminal. */
#include "term/display.h"

bool display_open(enum colours colours, struct text *error)
{
    (void)colours;
    return FAIL(error, "this build has no live view");
}

void display_close(void)
{
}

enum colours display_depth(void)
{
    return NO_COLOURS;
}

void display_set_depth(enum colours colours)
{
    (void)colours;
}

bool display_is_ansi(void)
{
    return false;
}

bool display_has_unicode(void)
{
    return false;
}

struct escape_codes display_render(const struct canvas *canvas, bool ring, bool palette_only)
{
    (void)palette_only;
    (void)canvas;
    (void)ring;
    return (struct escape_codes){"", 0};
}

void display_forget(bool from_shell)
{
    (void)from_shell;
}

struct escape_codes display_restore_codes(int rows)
{
    (void)rows;
    return (struct escape_codes){"", 0};
}

bool display_print(const struct canvas *canvas, enum colours colours)
{
    (void)colours;
    (void)canvas;
    return false;
}
