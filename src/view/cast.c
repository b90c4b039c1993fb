#include "view/cast.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/printable.h"
#include "view/paint.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CSI "\\u001b["

enum { INK_CODE = 38, GROUND_CODE = 48, NO_COLOUR = -1 };

/* What a player is told about a character. Colours are packed. */
struct look {
    int32_t ink, ground;
    bool bold, reversed;
};

static const struct look plain = {NO_COLOUR, NO_COLOUR, false, false};

struct cast {
    struct draft draft;
    off_t file_size; /* it holds only whole frames */
    int failure;     /* the errno of a frame that could not be written, or 0 */

    FILE *stream; /* in memory, for the frame that is being made */
    char *frame;
    size_t frame_size;

    const char *command;
    bool colour;
    double start;
    struct canvas shown; /* has no spots before the first frame */
    struct look look;    /* that the player writes in */
};

static void destroy(struct cast *cast)
{
    fclose(cast->stream);
    free(cast->frame);
    canvas_free(&cast->shown);
    free(cast);
}

struct cast *cast_open(const char *path, const char *command, bool colour, struct text *error)
{
    struct cast *cast = allocate(1, sizeof *cast);
    cast->command = command;
    cast->colour = colour;
    cast->stream = open_memstream(&cast->frame, &cast->frame_size);
    if (!cast->stream)
        out_of_memory();
    if (draft_open(&cast->draft, path, error))
        return cast;
    destroy(cast);
    return NULL;
}

/* Adds the frame to the file, whole or not at all. */
static bool write_frame(struct cast *cast)
{
    const int file = fileno(cast->draft.stream);
    if (fflush(cast->stream) != 0)
        out_of_memory();
    const size_t size = cast->frame_size;
    size_t done = 0;
    for (ssize_t count; done < size && (count = pwrite(file, cast->frame + done, size - done,
                                                       cast->file_size + (off_t)done)) > 0;)
        done += (size_t)count;
    if (done == size) {
        cast->file_size += (off_t)size;
    } else {
        cast->failure = errno;
        if (ftruncate(file, cast->file_size) != 0)
            cast->file_size = 0; /* it ends in half a frame, so it is not worth keeping */
    }
    rewind(cast->stream);
    return done == size;
}

static void print_json_glyph(FILE *stream, uint32_t glyph)
{
    enum { FIRST_PAIRED = 0x10000, HIGH_HALF = 0xd800, LOW_HALF = 0xdc00 };
    if (glyph >= FIRST_PAIRED)
        fprintf(stream, "\\u%04" PRIx32 "\\u%04" PRIx32, HIGH_HALF + (glyph - FIRST_PAIRED) / 1024,
                LOW_HALF + (glyph - FIRST_PAIRED) % 1024);
    else if (glyph > '~' || glyph == '"' || glyph == '\\')
        fprintf(stream, "\\u%04" PRIx32, glyph);
    else
        fputc((int)glyph, stream);
}

static void print_header(const struct cast *cast, const struct canvas *canvas)
{
    FILE *stream = cast->stream;
    fprintf(stream, "{\"version\": 2, \"width\": %d, \"height\": %d, \"command\": \"",
            canvas->width, canvas->height);
    for (const char *rest = cast->command; *rest;)
        print_json_glyph(stream, text_next_printable(&rest));
    fputs("\", \"env\": {\"TERM\": \"xterm-256color\"}}\n", stream);
}

static void begin_event(const struct cast *cast, double time, char code)
{
    fprintf(cast->stream, "[%.6f, \"%c\", \"", time - cast->start, code);
}

static void end_event(const struct cast *cast)
{
    fputs("\"]\n", cast->stream);
}

/* The ink of a blank does not show, so it can stay as it is. */
static struct look look_of(const struct cast *cast, struct spot spot)
{
    const struct paint paint = paint_of(spot.style);
    if (!cast->colour)
        return (struct look){NO_COLOUR, NO_COLOUR, paint.bold, spot.style.emphasis & STANDOUT};
    return (struct look){spot.glyph == ' ' ? cast->look.ink : (int32_t)rgb_packed(paint.ink),
                         (int32_t)rgb_packed(paint.ground), paint.bold, false};
}

static bool same_look(struct look a, struct look b)
{
    return a.ink == b.ink && a.ground == b.ground && a.bold == b.bold && a.reversed == b.reversed;
}

/* By its number if it has one: that is shorter, and more terminals can play it. */
static void print_colour(FILE *stream, int code, int32_t packed)
{
    const struct rgb rgb = {(uint8_t)(packed >> 16), (uint8_t)(packed >> 8), (uint8_t)packed};
    const uint8_t nearest = palette_nearest(rgb);
    if (rgb_packed(palette_rgb(nearest)) == (uint32_t)packed)
        fprintf(stream, CSI "%d;5;%dm", code, nearest);
    else
        fprintf(stream, CSI "%d;2;%d;%d;%dm", code, rgb.red, rgb.green, rgb.blue);
}

static void change_look(struct cast *cast, struct look look)
{
    FILE *stream = cast->stream;
    if (look.bold != cast->look.bold)
        fputs(look.bold ? CSI "1m" : CSI "22m", stream);
    if (look.reversed != cast->look.reversed)
        fputs(look.reversed ? CSI "7m" : CSI "27m", stream);
    if (look.ink != cast->look.ink)
        print_colour(stream, INK_CODE, look.ink);
    if (look.ground != cast->look.ground)
        print_colour(stream, GROUND_CODE, look.ground);
    cast->look = look;
}

/* Starts an event that clears the screen, after telling the player the size of that. */
static void begin_afresh(struct cast *cast, const struct canvas *canvas, double time)
{
    if (!cast->shown.spots) {
        cast->start = time;
        print_header(cast, canvas);
    } else {
        begin_event(cast, time, 'r');
        fprintf(cast->stream, "%dx%d", canvas->width, canvas->height);
        end_event(cast);
    }
    canvas_reset(&cast->shown, canvas->width, canvas->height);
    cast->look = plain;
    begin_event(cast, time, 'o');
    fputs(CSI "?25l" CSI "0m" CSI "2J", cast->stream);
}

bool cast_frame(struct cast *cast, const struct canvas *canvas, double time)
{
    if (cast->failure)
        return false;
    FILE *stream = cast->stream;
    const bool afresh = canvas->width != cast->shown.width || canvas->height != cast->shown.height;
    if (afresh)
        begin_afresh(cast, canvas, time);
    bool begun = afresh;
    for (int i = 0, cursor = -1; i < canvas->width * canvas->height; i++) {
        const struct spot spot = canvas->spots[i], old = cast->shown.spots[i];
        const struct look look = look_of(cast, spot);
        if (!afresh && spot.glyph == old.glyph && same_look(look, look_of(cast, old)))
            continue;
        if (!begun)
            begin_event(cast, time, 'o');
        begun = true;
        if (i != cursor || i % canvas->width == 0)
            fprintf(stream, CSI "%d;%dH", i / canvas->width + 1, i % canvas->width + 1);
        change_look(cast, look);
        print_json_glyph(stream, spot.glyph);
        cast->shown.spots[i] = spot;
        cursor = i + 1;
    }
    if (begun)
        end_event(cast);
    return write_frame(cast);
}

void cast_discard(struct cast *cast)
{
    draft_discard(&cast->draft);
    destroy(cast);
}

static bool finish(struct cast *cast, double time, bool keep_part, struct text *error)
{
    if (cast->file_size > 0) {
        /* This holds the last frame until the end, and gives the cursor back without scrolling. */
        begin_event(cast, time, 'o');
        fprintf(cast->stream, CSI "0m" CSI "%d;1H" CSI "?25h", cast->shown.height);
        end_event(cast);
        write_frame(cast);
    }
    const bool whole = !cast->failure, keep = cast->file_size > 0 && (whole || keep_part);
    if (!whole)
        text_set(error, "cannot save %s%.400s: %s; %s", keep ? "all of " : "", cast->draft.name,
                 strerror(cast->failure),
                 keep ? "it holds the frames that fitted" : "try another name or folder");
    if (!keep) {
        cast_discard(cast);
        return whole;
    }
    const bool saved = draft_commit(&cast->draft, error);
    destroy(cast);
    return saved && whole;
}

bool cast_close(struct cast *cast, double time, struct text *error)
{
    return finish(cast, time, false, error);
}

bool cast_salvage(struct cast *cast, double time, struct text *error)
{
    return finish(cast, time, true, error);
}
