/* Turns a screen from `tmux capture-pane -e -N -p` into an SVG: svg COLUMNS ROWS <capture */
#include <locale.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

enum {
    CELL_WIDTH = 9,
    CELL_HEIGHT = 18,
    BASELINE = 14,
    DEFAULT_INK = 252,
    DEFAULT_GROUND = 16,
    LONGEST_RUN = 1024
};

struct style {
    int ink, ground;
    bool bold, reversed;
};

/* Characters in a row that share a style. */
struct run {
    int column, row, length;
    struct style style;
    wint_t glyphs[LONGEST_RUN];
};

static const struct style plain = {DEFAULT_INK, DEFAULT_GROUND, false, false};

static int rgb_of(int colour)
{
    static const int basic[] = {0x000000, 0xcd0000, 0x00cd00, 0xcdcd00,
                                0x5c5cff, 0xcd00cd, 0x00cdcd, 0xe5e5e5};
    if (colour < 16)
        return basic[colour % 8];
    if (colour >= 232)
        return (8 + 10 * (colour - 232)) * 0x010101;
    int rgb = 0;
    for (int weight = 36; weight >= 1; weight /= 6) {
        const int level = (colour - 16) / weight % 6;
        rgb = rgb << 8 | (level ? 55 + 40 * level : 0);
    }
    return rgb;
}

static void flush_run(struct run *run)
{
    const struct style style = run->style;
    const int left = run->column * CELL_WIDTH, top = run->row * CELL_HEIGHT;
    if (run->length > 0)
        printf("<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#%06x\"/>", left, top,
               run->length * CELL_WIDTH, CELL_HEIGHT,
               rgb_of(style.reversed ? style.ink : style.ground));
    /* One element for each glyph keeps the grid, whatever font the reader has. */
    bool open = false;
    for (int i = 0; i < run->length; i++) {
        const wint_t glyph = run->glyphs[i];
        if (glyph == ' ')
            continue;
        if (!open)
            printf("<text y=\"%d\" fill=\"#%06x\"%s>", top + BASELINE,
                   rgb_of(style.reversed ? style.ground : style.ink),
                   style.bold ? " font-weight=\"bold\"" : "");
        open = true;
        const bool literal = glyph < 0x7f && glyph != '<' && glyph != '&';
        printf(literal ? "<tspan x=\"%d\">%c</tspan>" : "<tspan x=\"%d\">&#%d;</tspan>",
               left + i * CELL_WIDTH, (int)glyph);
    }
    printf("%s%s", open ? "</text>" : "", run->length > 0 ? "\n" : "");
    run->column += run->length;
    run->length = 0;
}

/* Reads the rest of an SGR sequence, after its ESC. */
static void read_style(struct style *style)
{
    int codes[32] = {0}, last = 0;
    for (wint_t c; (c = getwchar()) != WEOF && c != 'm';) {
        if (c >= '0' && c <= '9')
            codes[last] = codes[last] * 10 + (int)(c - '0');
        last += c == ';' && last < 29;
    }
    for (int i = 0; i <= last; i++) {
        const int code = codes[i];
        int *colour = code / 10 == 3 ? &style->ink : &style->ground;
        if (code == 0)
            *style = plain;
        else if (code == 1 || code == 7)
            *(code == 1 ? &style->bold : &style->reversed) = true;
        else if (code == 38 || code == 48)
            *colour = codes[i += 2];
        else if (code == 39 || code == 49)
            *colour = code == 39 ? DEFAULT_INK : DEFAULT_GROUND;
        else if (code >= 30 && code < 48)
            *colour = code % 10;
    }
}

int main(int argc, char **argv)
{
    if (argc != 3 || !setlocale(LC_CTYPE, "C.UTF-8")) {
        fputs("usage: svg COLUMNS ROWS <capture (needs the C.UTF-8 locale)\n", stderr);
        return 2;
    }
    const long width = strtol(argv[1], NULL, 10) * CELL_WIDTH,
               height = strtol(argv[2], NULL, 10) * CELL_HEIGHT;
    printf("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%ld\" height=\"%ld\" viewBox=\"0 0 "
           "%ld %ld\" "
           "font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\" font-size=\"15\" "
           "shape-rendering=\"crispEdges\">\n"
           "<rect width=\"100%%\" height=\"100%%\"/>\n",
           width, height, width, height);
    static struct run run;
    run.style = plain;
    for (wint_t c; (c = getwchar()) != WEOF;) {
        if (c == '\033' || c == '\n' || run.length == LONGEST_RUN)
            flush_run(&run);
        if (c == '\033') {
            read_style(&run.style);
        } else if (c == '\n') {
            run.column = 0;
            run.row++;
        } else if (c >= ' ') {
            run.glyphs[run.length++] = c;
        }
    }
    flush_run(&run);
    puts("</svg>");
    return 0;
}
