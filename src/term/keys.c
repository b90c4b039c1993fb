#include "term/keys.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double escape_delay = 0.03;

/* After this long a silence, an unfinished sequence or paste is not going to be finished. */
static const double patience = 1;

static struct key mouse_key(long button, long column, long row, bool pressed)
{
    enum { MODIFIERS = 4 | 8 | 16, MOTION = 32, WHEEL = 64, FARTHEST = 9999 };
    const long which = button & ~(long)(MODIFIERS | MOTION);
    if (!pressed || column < 1 || row < 1 || column > FARTHEST || row > FARTHEST)
        return (struct key){.code = NO_KEY};
    const int code = which == 0           ? MOUSE_PRESS
                     : which == WHEEL     ? WHEEL_UP
                     : which == WHEEL + 1 ? WHEEL_DOWN
                                          : NO_KEY;
    return (struct key){.code = code, .column = (int)column - 1, .row = (int)row - 1};
}

static struct key sgr_mouse_key(const char *parameters, char final)
{
    long numbers[3] = {0};
    for (int i = 0; i < 3 && *parameters; i++) {
        char *end = NULL;
        numbers[i] = strtol(parameters + 1, &end, 10);
        parameters = end;
    }
    return mouse_key(numbers[0], numbers[1], numbers[2], final == 'M');
}

static int arrow_key(const char *parameters, char final)
{
    static const char plain[] = "CBDA", shifted_in_rxvt[] = "cbda";
    const char *arrow = strchr(plain, final), *shifted = strchr(shifted_in_rxvt, final);
    if (arrow && (!*parameters || strcmp(parameters, "1") == 0))
        return ARROW_EAST + (int)(arrow - plain);
    if (arrow && (strcmp(parameters, "1;2") == 0 || strcmp(parameters, "2") == 0))
        return SHIFT_EAST + (int)(arrow - plain);
    return shifted && !*parameters ? SHIFT_EAST + (int)(shifted - shifted_in_rxvt) : NO_KEY;
}

/* `held` is the introducer, [ or O, and then the parameters. */
static struct key finish_sequence(struct decoder *decoder, char final)
{
    const char *held = decoder->held;
    const bool bare = strcmp(held, "[") == 0;
    decoder->state = bare && final == 'M'   ? IN_OLD_MOUSE
                     : bare && final == '[' ? IN_FUNCTION_KEY
                                            : AT_REST;
    decoder->length = 0;
    if (final == '~' && (strcmp(held, "[200") == 0 || strcmp(held, "[201") == 0))
        decoder->pasting = held[3] == '0';
    if (final == 'n' && strcmp(held, "[0") == 0)
        return (struct key){.code = ACKNOWLEDGEMENT};
    if (held[1] == '<' && (final == 'M' || final == 'm'))
        return sgr_mouse_key(held + 1, final);
    return (struct key){.code = bare && final == 'Z' ? SHIFT_TAB : arrow_key(held + 1, final)};
}

static void hold(struct decoder *decoder, unsigned char byte)
{
    if (decoder->length < (int)sizeof decoder->held - 1)
        decoder->held[decoder->length++] = (char)byte;
    decoder->held[decoder->length] = '\0';
}

static struct key plain_key(unsigned char byte)
{
    return (struct key){.code = byte == '\n' ? KEY_RETURN : byte == '\b' ? KEY_ERASE : byte};
}

static struct key advance(struct decoder *decoder, unsigned char byte)
{
    const struct key nothing = {.code = NO_KEY};
    switch (decoder->state) {
    case AFTER_ESCAPE:
    case AFTER_LONE_ESCAPE:
        /* A slow link may deliver the rest of a sequence after its ESC has counted as a key. */
        if (byte == '[' || byte == 'O') {
            decoder->state = IN_SEQUENCE;
            decoder->length = 0;
            hold(decoder, byte);
            return nothing;
        }
        if (decoder->state == AFTER_LONE_ESCAPE)
            break;
        decoder->state = strchr("]PX^_", byte) ? IN_STRING : byte < '0' ? IN_FUNCTION_KEY : AT_REST;
        return nothing;
    case IN_SEQUENCE:
        /* rxvt ends some keys with $, where other terminals put a y after it. */
        if (byte >= '@' || (byte == '$' && !strchr(decoder->held, ';')))
            return finish_sequence(decoder, (char)byte);
        hold(decoder, byte);
        return nothing;
    case IN_STRING:
        decoder->state = byte == '\a' ? AT_REST : IN_STRING;
        return nothing;
    case IN_OLD_MOUSE:
        hold(decoder, (unsigned char)(byte - ' '));
        if (decoder->length < 3)
            return nothing;
        decoder->state = AT_REST;
        return mouse_key((unsigned char)decoder->held[0], (unsigned char)decoder->held[1],
                         (unsigned char)decoder->held[2], true);
    case IN_FUNCTION_KEY:
        decoder->state = AT_REST;
        return nothing;
    default:
        break;
    }
    decoder->state = AT_REST;
    return plain_key(byte);
}

int decoder_feed(struct decoder *decoder, unsigned char byte, double now, struct key keys[static 2])
{
    int count = 0;
    /* Only what came in the same read as an ESC is Alt and a key; later, it is a key of its own. */
    const bool apart = now != decoder->last_byte && byte != '[' && byte != 'O';
    if (decoder->state == AFTER_ESCAPE && (byte == KEY_ESCAPE || apart)) {
        keys[count++] = (struct key){.code = KEY_ESCAPE, .pasted = decoder->pasting};
        decoder->state = AT_REST;
    }
    if (now - decoder->last_byte > patience)
        *decoder = (struct decoder){0};
    decoder->last_byte = now;
    if (byte == KEY_ESCAPE) {
        /* In a string it begins the terminator, or else some other sequence. */
        decoder->state = AFTER_ESCAPE;
        return count;
    }
    keys[count] = advance(decoder, byte);
    keys[count].pasted = decoder->pasting;
    return count + (keys[count].code != NO_KEY);
}

double decoder_deadline(const struct decoder *decoder)
{
    return decoder->state == AFTER_ESCAPE ? decoder->last_byte + escape_delay : HUGE_VAL;
}

bool decoder_expire(struct decoder *decoder, double now)
{
    if (now < decoder_deadline(decoder))
        return false;
    decoder->state = AFTER_LONE_ESCAPE;
    return true;
}
