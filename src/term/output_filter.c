#include "term/output_filter.h"

#include <stdlib.h>
#include <string.h>

enum { ESCAPE = 0x1b, LONGEST_RENDITION = 48 };

/* The length of the control sequence, or of the one byte, at the start. */
static size_t token_length(const char *bytes, size_t size)
{
    if (bytes[0] != ESCAPE || size < 3)
        return 1;
    if (bytes[1] != '[')
        return bytes[1] == '(' ? 3 : 2;
    size_t length = 2;
    while (length + 1 < size && bytes[length] < '@')
        length++;
    return length + 1;
}

/* Applies the parameters of an SGR sequence, which end with its m. False if any is unknown. Some
 * terminals' descriptions spell a colour with colons. */
static bool read_rendition(struct rendition *result, const char *parameters)
{
    struct rendition rendition = *result;
    for (char *end = NULL; !end || *end != 'm'; parameters = end + 1) {
        const long code = strtol(parameters, &end, 10);
        int *colour = code / 10 == 3 ? &rendition.ink : &rendition.ground;
        if (code == 0)
            rendition = (struct rendition){0};
        else if (code == 1)
            rendition.bold = true;
        else if (code == 39 || code == 49)
            *colour = 0;
        else if ((code == 38 || code == 48) &&
                 (strncmp(end, ";5;", 3) == 0 || strncmp(end, ":5:", 3) == 0))
            *colour = 1 + (unsigned char)strtol(end + 3, &end, 10);
        else if (code >= 30 && code < 48 && code % 10 < 8)
            *colour = 1 + (int)(code % 10);
        else
            return false;
        if (*end != ';' && *end != 'm')
            return false;
    }
    *result = rendition;
    return true;
}

static int write_colour(char *out, int base, int colour)
{
    return colour == 0 ? sprintf(out, "%d;", base + 9)
                       : sprintf(out, "%d;5;%d;", base + 8, colour - 1);
}

static int write_ground(char *out, const struct grounds *grounds, int colour)
{
    if (!grounds || colour <= FIRST_HUE)
        return write_colour(out, 40, colour);
    const struct ground ground = grounds->known[colour - 1 - FIRST_HUE];
    return ground.in_palette
               ? write_colour(out, 40, 1 + ground.in_palette)
               : sprintf(out, "48;2;%d;%d;%d;", ground.rgb.red, ground.rgb.green, ground.rgb.blue);
}

static void catch_up(struct output_filter *filter, FILE *out, bool ground_only)
{
    struct rendition *sent = &filter->sent, wanted = filter->wanted;
    if (ground_only && filter->in_sync)
        wanted = (struct rendition){sent->ink, wanted.ground, sent->bold};
    char codes[LONGEST_RENDITION];
    int length = 0;
    if (!filter->in_sync) {
        length += sprintf(codes, "0;");
        *sent = (struct rendition){0};
    }
    if (wanted.bold != sent->bold)
        length += sprintf(codes + length, wanted.bold ? "1;" : "22;");
    if (wanted.ink != sent->ink)
        length += write_colour(codes + length, 30, wanted.ink);
    if (wanted.ground != sent->ground)
        length += write_ground(codes + length, filter->grounds, wanted.ground);
    *sent = wanted;
    filter->in_sync = true;
    if (length > 0)
        fprintf(out, "\033[%.*sm", length - 1, codes);
}

/* Returns whether the token is now accounted for, and need not be copied. */
static bool track_rendition(struct output_filter *filter, const char *token, size_t length,
                            FILE *out)
{
    const char final = token[length - 1];
    const bool sequence = length > 2 && token[1] == '[';
    /* Each change of weight also selects ASCII, which nothing here ever leaves. */
    const bool selects_ascii = final == 0x0f || (length == 3 && token[1] == '(' && final == 'B');
    if ((selects_ascii && filter->in_sync) ||
        (sequence && final == 'm' && read_rendition(&filter->wanted, token + 2)))
        return true;
    const bool only_moves =
        sequence ? strchr("ABCDGHd", final) != NULL : final == '\b' || final == '\r';
    if (!only_moves)
        catch_up(filter, out, length == 1 && final == ' ');
    filter->verbatim =
        sequence && final == 'm'; /* after an unknown SGR, the state is unknown too */
    return false;
}

void output_filter_copy(struct output_filter *filter, const char *frame, size_t size, FILE *out)
{
    const size_t unwanted = filter->unwanted ? strlen(filter->unwanted) : 0;
    for (size_t at = 0, length; at < size; at += length) {
        const char *token = frame + at;
        length = token_length(token, size - at);
        if (unwanted > 0 && unwanted <= size - at &&
            memcmp(token, filter->unwanted, unwanted) == 0) {
            length = unwanted;
        } else if (at > 0 && length > 2 && token[1] == '[' && token[length - 1] == 'b') {
            for (long copies = strtol(token + 2, NULL, 10); copies > 0; copies--)
                fputc(token[-1], out);
        } else if (filter->verbatim || !track_rendition(filter, token, length, out)) {
            fwrite(token, 1, length, out);
        }
    }
}
