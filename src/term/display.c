#include "term/display.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "term/output_filter.h"

#include <errno.h>
#include <langinfo.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <wchar.h>

#define NCURSES_NOMACROS
#include <curses.h>
#include <term.h>

enum { PALETTE = 256, FOOT_ROWS = 3 };

/* ncurses has one current screen, so this has no more. */
static struct {
    SCREEN *screen;
    FILE *spool;
    enum { NO_COLOURS, FEW_COLOURS, ALL_COLOURS } depth;
    short pair_of[PALETTE][PALETTE]; /* by ink and ground; 0 until it is first used */
    int pair_count;
    struct output_filter filter;
    char *bytes, *edited;
    int size, capacity;
} display;

static FILE *open_spool(void)
{
#ifdef MFD_CLOEXEC
    return fdopen(memfd_create("scurry", MFD_CLOEXEC), "w+");
#else
    return tmpfile();
#endif
}

static struct bytes take_spool(void)
{
    const int spool = fileno(display.spool);
    fflush(display.spool);
    const size_t size = (size_t)max_int((int)lseek(spool, 0, SEEK_CUR), 0);
    display.bytes = grow(display.bytes, &display.capacity, (int)size + 1, 1);
    const size_t count = (size_t)max_int((int)pread(spool, display.bytes, size, 0), 0);
    lseek(spool, 0, SEEK_SET);
    if (!display_is_ansi())
        return (struct bytes){display.bytes, count};

    size_t edited_size = 0;
    free(display.edited);
    FILE *out = open_memstream(&display.edited, &edited_size);
    if (!out)
        out_of_memory();
    output_filter_copy(&display.filter, display.bytes, count, out);
    fclose(out);
    return (struct bytes){display.edited, edited_size};
}

/* The user's terminal or, if this machine has not heard of that, the nearest that it has. */
static const char *known_terminal(void)
{
    const char *const names[] = {getenv("TERM"), "xterm-256color", "xterm", "vt100"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        int trouble = 0;
        if (names[i] && setupterm(names[i], fileno(display.spool), &trouble) == OK) {
            del_curterm(cur_term);
            return names[i];
        }
    }
    return NULL;
}

bool display_open(bool colour, struct text *error)
{
    display.spool = open_spool();
    if (!display.spool)
        return FAIL(error, "cannot make a temporary file: %s", strerror(errno));
    unsetenv("LINES");
    unsetenv("COLUMNS");
    display.screen = newterm(known_terminal(), display.spool, stdin);
    if (!display.screen)
        return FAIL(error,
                    "no terminal description was found; install ncurses-base, or use 'scurry run'");
    if (!cursor_address) {
        text_set(error,
                 "a '%.40s' terminal cannot move its cursor; set TERM=xterm, or use 'scurry run'",
                 termname());
        display_close();
        return false;
    }
    if (colour && has_colors() && start_color() == OK && use_default_colors() == OK)
        display.depth = COLORS == PALETTE ? ALL_COLOURS : FEW_COLOURS;
    /* ncurses would reset the palette, and with it the user's theme. */
    display.filter =
        (struct output_filter){.verbatim = display.depth != ALL_COLOURS, .unwanted = orig_colors};
    typeahead(-1);
    leaveok(stdscr, TRUE);
    curs_set(0);
    refresh();
    display_forget(true);
    return true;
}

void display_close(void)
{
    endwin();
    delscreen(display.screen);
    fclose(display.spool);
    free(display.bytes);
    free(display.edited);
    memset(&display, 0, sizeof display);
}

void display_forget(bool from_shell)
{
    if (from_shell) {
        endwin();
        take_spool();
    }
    display.filter.sure = false;
    clearok(curscr, TRUE);
}

bool display_is_ansi(void)
{
    return strncmp(cursor_address, "\033[", 2) == 0;
}

bool display_has_unicode(void)
{
    return NCURSES_WIDECHAR && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

/* The nearest of the six hues. Greys suit only some themes, and get -1: the user's own ink. */
static short plain_hue(uint8_t colour)
{
    if (colour < FIRST_HUE || colour >= FIRST_GREY)
        return -1;
    const int red = (colour - FIRST_HUE) / 36, green = (colour - FIRST_HUE) / 6 % 6,
              blue = (colour - FIRST_HUE) % 6;
    const int sum = max_int(red, max_int(green, blue)) + min_int(red, min_int(green, blue));
    const int hue = (2 * red > sum) * COLOR_RED | (2 * green > sum) * COLOR_GREEN |
                    (2 * blue > sum) * COLOR_BLUE;
    return (short)(hue == 0 ? -1 : hue);
}

static short pair_for(struct style style)
{
    short ink = style.ink, ground = style.ground;
    if (display.depth == FEW_COLOURS) {
        ink = plain_hue(style.emphasis & STANDOUT ? style.ground : style.ink);
        ground = -1;
    }
    if (display.depth == NO_COLOURS || ink < 0)
        return 0;
    short *pair = &display.pair_of[ink][max_int(ground, 0)];
    if (*pair == 0 && display.pair_count + 1 < min_int(COLOR_PAIRS, SHRT_MAX)) {
        *pair = (short)++display.pair_count;
        init_pair(*pair, ink, ground);
    }
    return *pair;
}

static void put_spot(struct spot spot)
{
    /* Blanks that differ only in their unseen ink would be sent again for nothing. */
    if (spot.glyph == ' ')
        spot.style = (struct style){INK_TEXT, spot.style.ground, spot.style.emphasis & STANDOUT};
    const bool reversed = spot.style.emphasis & STANDOUT && display.depth != ALL_COLOURS;
    attr_set((spot.style.emphasis & BOLD ? A_BOLD : 0) | (reversed ? A_REVERSE : 0),
             pair_for(spot.style), NULL);
    char encoded[MB_LEN_MAX];
    const size_t length = wcrtomb(encoded, (wchar_t)spot.glyph, &(mbstate_t){0});
    addnstr(encoded, (int)length);
}

static void put_rows(const struct canvas *canvas, int first, int end)
{
    for (int row = first; row < end; row++) {
        move(row, 0);
        for (int column = 0; column < canvas->width; column++)
            put_spot(canvas->spots[row * canvas->width + column]);
    }
    refresh();
}

struct bytes display_render(const struct canvas *canvas, bool ring)
{
    if (canvas->width != COLS || canvas->height != LINES) {
        if (resize_term(canvas->height, canvas->width) != OK)
            out_of_memory();
        clearok(curscr, TRUE);
    }
    /* The lines at the foot answer a key, so on a slow link they go first. */
    const int foot = is_cleared(curscr) ? 0 : max_int(canvas->height - FOOT_ROWS, 0);
    put_rows(canvas, foot, canvas->height);
    put_rows(canvas, 0, foot);
    if (ring)
        beep();
    return take_spool();
}

static int collect(int byte)
{
    display.bytes = grow(display.bytes, &display.capacity, display.size + 1, 1);
    display.bytes[display.size++] = (char)byte;
    return byte;
}

struct bytes display_farewell(int rows)
{
    const char *const parts[] = {exit_attribute_mode, tgoto(cursor_address, 0, rows - 1), clr_eol,
                                 cursor_normal, exit_ca_mode};
    display.size = 0;
    for (int i = 0; i < COUNT_OF(parts); i++)
        if (parts[i])
            tputs(parts[i], 1, collect);
    return (struct bytes){display.bytes, (size_t)display.size};
}

bool display_print(const struct canvas *canvas)
{
    int trouble = 0;
    if (!isatty(STDOUT_FILENO) || setupterm(NULL, STDOUT_FILENO, &trouble) != OK)
        return false;
    const bool able = max_colors == PALETTE && set_a_foreground && set_a_background && orig_pair;
    for (int row = 0; able && row < canvas->height; row++) {
        const struct spot *spots = &canvas->spots[(size_t)row * canvas->width];
        for (int column = 0; column < canvas->width; column++) {
            const struct style style = spots[column].style;
            if (column == 0 || style.ink != spots[column - 1].style.ink)
                putp(tiparm(set_a_foreground, style.ink));
            if (column == 0 || style.ground != spots[column - 1].style.ground)
                putp(tiparm(set_a_background, style.ground));
            putchar((int)spots[column].glyph);
        }
        putp(orig_pair);
        putchar('\n');
    }
    del_curterm(cur_term);
    return able;
}
