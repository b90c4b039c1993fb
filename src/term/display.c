#include "term/display.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "term/changes.h"
#include "term/output_filter.h"
#include "term/session.h"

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

/* There is one for the process, as ncurses has one current screen. */
static struct {
    SCREEN *screen;
    FILE *spool;
    enum colours depth;
    struct grounds grounds;          /* in 24-bit colour */
    short pair_of[PALETTE][PALETTE]; /* by ink and ground; 0 until it is first used */
    int pair_count;
    struct canvas was, now; /* the last frame and this one, as this terminal shows them */
    struct changes changes;
    bool batching;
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

static struct escape_codes take_spool(void)
{
    const int spool = fileno(display.spool);
    fflush(display.spool);
    const size_t size = (size_t)max_int((int)lseek(spool, 0, SEEK_CUR), 0);
    display.bytes = grow(display.bytes, &display.capacity, (int)size + 1, 1);
    const size_t count = (size_t)max_int((int)pread(spool, display.bytes, size, 0), 0);
    lseek(spool, 0, SEEK_SET);
    if (!display_is_ansi())
        return (struct escape_codes){display.bytes, count};

    size_t edited_size = 0;
    free(display.edited);
    FILE *out = open_memstream(&display.edited, &edited_size);
    if (!out)
        out_of_memory();
    output_filter_copy(&display.filter, display.bytes, count, out);
    fclose(out);
    return (struct escape_codes){display.edited, edited_size};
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

/* What the terminal that is set up can show, by its description and by COLORTERM. */
static enum colours colours_offered(void)
{
    const char *claim = getenv("COLORTERM"), *name = getenv("TERM");
    /* GNU screen passes on COLORTERM but not the colours; Alacritty answers no query. */
    const bool claimed =
        ((claim && (strcmp(claim, "truecolor") == 0 || strcmp(claim, "24bit") == 0)) ||
         (name && strcmp(name, "alacritty") == 0)) &&
        !getenv("STY");
    const int count = tigetnum("colors");
    if (count < 8)
        return NO_COLOURS;
    if (claimed || count > PALETTE || tigetflag("RGB") > 0 || tigetflag("Tc") > 0)
        return TRUE_COLOURS;
    return count == PALETTE ? PALETTE_COLOURS : FEW_COLOURS;
}

/*
 * Settles the depth, and names the description to draw by. ncurses is given 256 colours for
 * anything more than 8, so one that has another number gives way to its nearest relative.
 */
static struct text choose_terminal(enum colours wanted)
{
    const char *name = known_terminal();
    int trouble = 0;
    if (!name || setupterm(name, fileno(display.spool), &trouble) != OK)
        return (struct text){0};
    display.depth = wanted == AUTOMATIC_COLOURS ? colours_offered() : wanted;
    const bool suits =
        !cursor_address || display.depth < PALETTE_COLOURS || tigetnum("colors") == PALETTE;
    del_curterm(cur_term);
    const struct text relatives[] = {text_of("%.*s-256color", (int)strcspn(name, "-"), name),
                                     text_of("xterm-256color")};
    for (int i = 0; !suits && i < COUNT_OF(relatives); i++) {
        if (setupterm(relatives[i].chars, fileno(display.spool), &trouble) == OK) {
            del_curterm(cur_term);
            return relatives[i];
        }
    }
    return text_of("%s", name);
}

static bool start_screen(enum colours colours, struct text *error)
{
    display.screen = newterm(choose_terminal(colours).chars, display.spool, stdin);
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
    if (display.depth == NO_COLOURS || !has_colors() || start_color() != OK ||
        use_default_colors() != OK)
        display.depth = NO_COLOURS;
    else if (COLORS != PALETTE)
        display.depth = FEW_COLOURS;
    /* A multiplexer reorders the cells, so batching would only hide their cost from the cap. */
    display.batching = display.depth >= PALETTE_COLOURS && !session_is_multiplexed();
    /* ncurses would reset the palette, and with it the user's theme. */
    display.filter =
        (struct output_filter){.verbatim = display.depth < PALETTE_COLOURS,
                               .unwanted = orig_colors,
                               .grounds = display.depth == TRUE_COLOURS ? &display.grounds : NULL};
    typeahead(-1);
    leaveok(stdscr, TRUE);
    curs_set(0);
    refresh();
    display_forget(true);
    return true;
}

bool display_open(enum colours colours, struct text *error)
{
    display.spool = open_spool();
    if (!display.spool)
        return FAIL(error, "cannot make a temporary file: %s", strerror(errno));
    unsetenv("LINES");
    unsetenv("COLUMNS");
    return start_screen(colours, error);
}

/* Keeps only the spool. */
static void end_screen(void)
{
    FILE *spool = display.spool;
    endwin();
    delscreen(display.screen);
    canvas_free(&display.was);
    canvas_free(&display.now);
    free(display.changes.items);
    free(display.bytes);
    free(display.edited);
    memset(&display, 0, sizeof display);
    display.spool = spool;
}

void display_close(void)
{
    end_screen();
    fclose(display.spool);
}

enum colours display_depth(void)
{
    return display.depth;
}

/* ncurses starts afresh, as the depth may need another description of the terminal. */
void display_set_depth(enum colours colours)
{
    struct text error;
    end_screen();
    if (!start_screen(colours, &error))
        out_of_memory(); /* it has worked once */
    /* The terminal is on its alternate screen already, so what would switch to that is dropped. */
    refresh();
    take_spool();
    display_forget(false);
}

void display_forget(bool from_shell)
{
    if (from_shell) {
        endwin();
        take_spool();
    }
    display.filter.in_sync = false;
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

/* In 8 colours, blue ink hardly shows on black, so a wall is a blue block unless it recedes. */
static struct style plain_wall(struct style style)
{
    if (style.ink >= FIRST_GREY)
        style.ink = INK_WALL; /* a grey would become the user's own ink, the brightest of all */
    else if (plain_hue(style.ink) == COLOR_BLUE)
        style = (struct style){INK_WALL, INK_WALL, .emphasis = STANDOUT};
    return style;
}

static struct spot as_shown(struct spot spot, bool palette_only)
{
    if (display.depth == TRUE_COLOURS) {
        if (palette_only)
            spot.style.true_ground = (struct rgb){0};
        else
            spot.glyph = spot_true_glyph(spot);
        spot.style.ground = grounds_number(&display.grounds, spot.style);
    }
    if (display.depth == FEW_COLOURS && spot.style.emphasis & SOLID)
        spot.style = plain_wall(spot.style);
    /* Blanks that differ only in their unseen ink would be sent again for nothing. */
    if (spot.glyph == ' ')
        spot.style =
            (struct style){INK_TEXT, spot.style.ground, .emphasis = spot.style.emphasis & STANDOUT};
    spot.style.emphasis &= BOLD | STANDOUT;
    return spot;
}

static void put_spot(int index)
{
    const struct spot spot = display.now.spots[index];
    move(index / display.now.width, index % display.now.width);
    const bool reversed = spot.style.emphasis & STANDOUT && display.depth < PALETTE_COLOURS;
    attr_set((spot.style.emphasis & BOLD ? A_BOLD : 0) | (reversed ? A_REVERSE : 0),
             pair_for(spot.style), NULL);
    char encoded[MB_LEN_MAX];
    const size_t length = wcrtomb(encoded, (wchar_t)spot.glyph, &(mbstate_t){0});
    addnstr(encoded, (int)length);
}

/* ncurses crosses a short gap in a row by writing it again, however many colours that takes. */
static bool gap_is_costly(int from, int to)
{
    enum { LONGEST_REWRITTEN = 8 };
    const struct style style = display.now.spots[from].style;
    for (int i = from + 1; i < to && to - from <= LONGEST_REWRITTEN + 1; i++)
        if (display.was.spots[i].style.ground != style.ground ||
            (display.was.spots[i].glyph != ' ' && display.was.spots[i].style.ink != style.ink))
            return true;
    return false;
}

static void put_changes(int first_row, int end_row)
{
    enum { MOST_BATCHES = 48, MOST_GAPS = 96 }; /* each is a pass over the screen */
    const int width = display.now.width;
    changes_list(&display.changes, display.was.spots, display.now.spots, first_row * width,
                 end_row * width);
    const struct change *items = display.changes.items;
    int batches_left = display.batching ? MOST_BATCHES : 0,
        gaps_left = display.batching ? MOST_GAPS : 0;
    for (int i = 0; i < display.changes.count; i++) {
        if (i > 0 && (items[i].batch != items[i - 1].batch
                          ? batches_left-- > 0
                          : gap_is_costly(items[i - 1].index, items[i].index) && gaps_left-- > 0))
            refresh();
        put_spot(items[i].index);
    }
    refresh();
}

struct escape_codes display_render(const struct canvas *canvas, bool ring, bool palette_only)
{
    if (canvas->width != COLS || canvas->height != LINES) {
        if (resize_term(canvas->height, canvas->width) != OK)
            out_of_memory();
        clearok(curscr, TRUE);
    }
    if (grounds_renew(&display.grounds))
        display_forget(false);
    const struct canvas spare = display.was;
    display.was = display.now;
    display.now = spare;
    canvas_reset(&display.now, canvas->width, canvas->height);
    const int size = canvas->width * canvas->height;
    for (int i = 0; i < size; i++)
        display.now.spots[i] = as_shown(canvas->spots[i], palette_only);
    if (is_cleared(curscr) || display.was.width * display.was.height != size) {
        for (int i = 0; i < size; i++)
            put_spot(i);
        refresh();
    } else {
        /* The lines at the foot answer a key, so on a slow link they go first. */
        const int foot = max_int(canvas->height - FOOT_ROWS, 0);
        put_changes(foot, canvas->height);
        put_changes(0, foot);
    }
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

struct escape_codes display_restore_codes(int rows)
{
    const char *const parts[] = {exit_attribute_mode, tgoto(cursor_address, 0, rows - 1), clr_eol,
                                 cursor_normal, exit_ca_mode};
    display.size = 0;
    for (int i = 0; i < COUNT_OF(parts); i++)
        if (parts[i])
            tputs(parts[i], 1, collect);
    return (struct escape_codes){display.bytes, (size_t)display.size};
}

bool display_print(const struct canvas *canvas, enum colours colours)
{
    int trouble = 0;
    if (!isatty(STDOUT_FILENO))
        return false;
    if (colours == AUTOMATIC_COLOURS && setupterm(NULL, STDOUT_FILENO, &trouble) == OK) {
        colours = colours_offered();
        del_curterm(cur_term);
    }
    for (int row = 0; colours >= PALETTE_COLOURS && row < canvas->height; row++) {
        const struct spot *spots = &canvas->spots[(size_t)row * canvas->width];
        for (int column = 0; column < canvas->width; column++) {
            const struct style style = spots[column].style,
                               last = spots[max_int(column - 1, 0)].style;
            const struct rgb ground = style_ground_rgb(style);
            if (column == 0 || style.ink != last.ink)
                printf("\033[38;5;%dm", style.ink);
            if (colours == PALETTE_COLOURS && (column == 0 || style.ground != last.ground))
                printf("\033[48;5;%dm", style.ground);
            if (colours == TRUE_COLOURS &&
                (column == 0 || !rgb_equal(ground, style_ground_rgb(last))))
                printf("\033[48;2;%d;%d;%dm", ground.red, ground.green, ground.blue);
            putchar((int)(colours == TRUE_COLOURS ? spot_true_glyph(spots[column])
                                                  : spots[column].glyph));
        }
        puts("\033[39;49m");
    }
    return colours >= PALETTE_COLOURS;
}
