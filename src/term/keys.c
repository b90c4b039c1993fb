#include "term/keys.h"

#include "base/numbers.h"
#include "term/colour_query.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double escape_delay = 0.03, introducer_delay = 0.15;

/* After this long a silence, an unfinished sequence or paste is not going to be finished. */
static const double patience = 1;

#define DIGITS "0123456789"
#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* What terminals put after ESC. Anything else is the Esc key and then another. */
static const struct introducer {
    char byte;
    const char *next;      /* what may follow in the same read; NULL for any character */
    const char *next_late; /* what may follow in a later one, which a person may have typed */
    int state;
} introducers[] = {
    {'[', NULL, DIGITS CAPITALS "<>?[", IN_SEQUENCE},
    {'O', NULL, CAPITALS, IN_SEQUENCE},
    {']', DIGITS "lL", "", IN_STRING},
    {'P', DIGITS ">!+$=q", "01", IN_STRING},
    {'_', "G", "", IN_STRING},
    {'(', "B0", "", IN_FUNCTION_KEY},
};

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

/* With any modifier. The numbers are those of the VT220 and of rxvt. */
static int editing_key(const char *parameters, char final)
{
    const long number = final == '~' ? strtol(parameters, NULL, 10) : 0;
    if (final == 'H' || number == 1 || number == 7)
        return HOME_KEY;
    if (final == 'F' || number == 4 || number == 8)
        return END_KEY;
    return number == 3 ? DELETE_KEY : NO_KEY;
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
    if (final == 'n' && strcmp(held, "[0") == 0) {
        decoder->replies_due_until = 0;
        return (struct key){.code = ACKNOWLEDGEMENT};
    }
    if (held[1] == '<' && (final == 'M' || final == 'm'))
        return sgr_mouse_key(held + 1, final);
    const int code = bare && final == 'Z' ? SHIFT_TAB : arrow_key(held + 1, final);
    return (struct key){.code = code != NO_KEY ? code : editing_key(held + 1, final)};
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

static const struct introducer *find_introducer(int byte)
{
    for (int i = 0; i < COUNT_OF(introducers); i++)
        if (introducers[i].byte == byte)
            return &introducers[i];
    return NULL;
}

/* Whether the byte can be the next of the sequence that is under way. */
static bool continues(const struct decoder *decoder, unsigned char byte, double now)
{
    const bool late = now != decoder->last_byte && now >= decoder->replies_due_until;
    const bool character = byte >= ' ' && byte < KEY_ERASE;
    const struct introducer *introducer =
        find_introducer(decoder->state == AFTER_ESCAPE ? byte : decoder->held[0]);
    switch (decoder->state) {
    case AFTER_ESCAPE:
        /* A slow link may deliver the rest of a sequence after its ESC has counted as a key. */
        return introducer && (!late || *introducer->next_late);
    case AFTER_INTRODUCER: {
        const char *next = late ? introducer->next_late : introducer->next;
        return character && (!next || strchr(next, byte));
    }
    case IN_STRING:
        return byte >= ' ' || byte == '\a' || byte == KEY_ESCAPE;
    case ENDING_STRING:
        return byte == '\\';
    case IN_OLD_MOUSE:
        return byte != KEY_ESCAPE;
    default:
        return character;
    }
}

/* Counts as keys an ESC and an introducer that have led to nothing so far. */
static int give_held(struct decoder *decoder, struct key *keys)
{
    const int held = decoder->state == AFTER_INTRODUCER ? 2 : decoder->state == AFTER_ESCAPE;
    int count = 0;
    for (; decoder->given < held; decoder->given++)
        keys[count++] = (struct key){.code = decoder->given == 0 ? KEY_ESCAPE : decoder->held[0],
                                     .pasted = decoder->pasting};
    return count;
}

static struct key advance(struct decoder *decoder, unsigned char byte)
{
    const struct key nothing = {.code = NO_KEY};
    if (decoder->state == AFTER_INTRODUCER)
        decoder->state = find_introducer(decoder->held[0])->state;
    switch (decoder->state) {
    case AFTER_ESCAPE:
        decoder->state = AFTER_INTRODUCER;
        decoder->length = 0;
        hold(decoder, byte);
        return nothing;
    case IN_SEQUENCE:
        /* rxvt ends some keys with $, where other terminals put a y after it. */
        if (byte >= '@' || (byte == '$' && !strchr(decoder->held, ';')))
            return finish_sequence(decoder, (char)byte);
        hold(decoder, byte);
        return nothing;
    case IN_STRING:
        decoder->state = byte == '\a' ? AT_REST : byte == KEY_ESCAPE ? ENDING_STRING : IN_STRING;
        if (decoder->state == IN_STRING)
            hold(decoder, byte);
        return nothing;
    case IN_OLD_MOUSE:
        hold(decoder, (unsigned char)(byte - ' '));
        if (decoder->length < 3)
            return nothing;
        decoder->state = AT_REST;
        return mouse_key((unsigned char)decoder->held[0], (unsigned char)decoder->held[1],
                         (unsigned char)decoder->held[2], true);
    case ENDING_STRING:
        decoder->state = AT_REST;
        return colour_reply_is_yes(decoder->held) ? (struct key){.code = TRUE_COLOUR_REPLY}
                                                  : nothing;
    case IN_FUNCTION_KEY:
        decoder->state = AT_REST;
        return nothing;
    default:
        decoder->state = byte == KEY_ESCAPE ? AFTER_ESCAPE : AT_REST;
        decoder->given = 0;
        return byte == KEY_ESCAPE ? nothing : plain_key(byte);
    }
}

void decoder_expect_replies(struct decoder *decoder, double now)
{
    const double longest_wait = 3;
    decoder->replies_due_until = now + longest_wait;
}

int decoder_feed(struct decoder *decoder, unsigned char byte, double now,
                 struct key keys[static MOST_KEYS_AT_ONCE])
{
    /* An ESC that does not end a string has begun something else. */
    if (decoder->state == ENDING_STRING && byte != '\\')
        decoder->state = AFTER_ESCAPE;
    const bool abandoned = now - decoder->last_byte > patience && now >= decoder->replies_due_until;
    int count = 0;
    if (abandoned || !continues(decoder, byte, now)) {
        count = give_held(decoder, keys);
        decoder->state = AT_REST;
        decoder->pasting &= !abandoned;
    }
    decoder->last_byte = now;
    keys[count] = advance(decoder, byte);
    keys[count].pasted = decoder->pasting;
    return count + (keys[count].code != NO_KEY);
}

double decoder_deadline(const struct decoder *decoder)
{
    if (decoder->state == AFTER_ESCAPE && decoder->given < 1)
        return fmax(decoder->last_byte + escape_delay, decoder->replies_due_until);
    if (decoder->state == AFTER_INTRODUCER && decoder->given < 2)
        return fmax(decoder->last_byte + introducer_delay, decoder->replies_due_until);
    return HUGE_VAL;
}

int decoder_expire(struct decoder *decoder, double now, struct key keys[static MOST_KEYS_AT_ONCE])
{
    return now < decoder_deadline(decoder) ? 0 : give_held(decoder, keys);
}
