#include "base/lines.h"

#include "base/bounds.h"
#include "base/memory.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { MAX_FILE_BYTES = MAX_FILE_MIB << 20 };

void lines_locate(const struct lines *lines, int index, struct text *message)
{
    if (index < 0)
        text_set(message, "%.400s: %s", lines->name, message->chars);
    else
        text_set(message, "%.400s:%d: %s", lines->name, index + 1, message->chars);
}

static bool is_utf8(char *bytes, size_t size)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-8");
    if ((intptr_t)converter == -1)
        out_of_memory();
    size_t result;
    do {
        char discarded[16384], *out = discarded;
        size_t room = sizeof discarded;
        result = iconv(converter, &bytes, &size, &out, &room);
    } while (result == (size_t)-1 && errno == E2BIG);
    iconv_close(converter);
    return size == 0;
}

/* Cuts lines->bytes, which has room for a terminator, into lines. */
static bool split(struct lines *lines, size_t size, struct text *error)
{
    char *cursor = lines->bytes;
    if (memchr(cursor, '\0', size) || !is_utf8(cursor, size))
        return FAIL_AT(error, lines, -1, "not UTF-8 text; save it as plain text in UTF-8");
    cursor[size] = '\0';
    if (strncmp(cursor, "\xef\xbb\xbf", 3) == 0)
        cursor += 3;
    for (int capacity = 0; *cursor;) {
        if (lines->count == MAX_FILE_LINES)
            return FAIL_AT(error, lines, -1, "longer than the limit of %s lines",
                           text_count(MAX_FILE_LINES).chars);
        lines->line = grow(lines->line, &capacity, lines->count + 1, sizeof(char *));
        lines->line[lines->count++] = cursor;
        char *end = cursor + strcspn(cursor, "\r\n");
        /* CR CR LF, from converting a file twice, is one ending too. */
        const size_t returns = strspn(end, "\r");
        cursor = end[returns] == '\n' ? end + returns + 1 : end + (*end != '\0');
        lines->unfinished = *end == '\0';
        *end = '\0';
    }
    return true;
}

static bool unreadable(const struct lines *lines, struct text *error)
{
    return FAIL_AT(error, lines, -1, "%s; give a readable map or scene file", strerror(errno));
}

static bool slurp(struct lines *lines, FILE *stream, size_t *size, struct text *error)
{
    struct stat status;
    const bool sized = fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode);
    bool too_large = sized && status.st_size > MAX_FILE_BYTES;
    for (size_t room = 1 << 16; !too_large && !feof(stream) && !ferror(stream); room *= 2) {
        room = room > MAX_FILE_BYTES ? MAX_FILE_BYTES + 1 : room;
        lines->bytes = reallocate(lines->bytes, room + 1, 1);
        *size += fread(lines->bytes + *size, 1, room - *size, stream);
        too_large = *size > MAX_FILE_BYTES;
    }
    if (too_large)
        return FAIL_AT(error, lines, -1, "larger than the limit of %d MiB", MAX_FILE_MIB);
    if (ferror(stream) || !lines->bytes)
        return unreadable(lines, error);
    return true;
}

bool lines_read(struct lines *lines, const char *path, struct text *error)
{
    const bool piped = strcmp(path, "-") == 0;
    *lines = (struct lines){.name = piped ? "standard input" : path};
    FILE *stream = piped ? stdin : fopen(path, "rb");
    if (!stream)
        return unreadable(lines, error);
    size_t size = 0;
    const bool ok = slurp(lines, stream, &size, error) && split(lines, size, error);
    if (!piped)
        fclose(stream);
    if (!ok)
        lines_free(lines);
    return ok;
}

bool lines_from_memory(struct lines *lines, const char *name, const void *bytes, size_t size,
                       struct text *error)
{
    *lines = (struct lines){.name = name, .bytes = allocate(size + 1, 1)};
    memcpy(lines->bytes, bytes, size);
    if (split(lines, size, error))
        return true;
    lines_free(lines);
    return false;
}

void lines_free(struct lines *lines)
{
    free(lines->line);
    free(lines->bytes);
    *lines = (struct lines){0};
}

const char *skip_blanks(const char *line)
{
    return line + strspn(line, " \t");
}

int trimmed_length(const char *line)
{
    size_t length = strlen(line);
    while (length > 0 && isblank((unsigned char)line[length - 1]))
        length--;
    return (int)length;
}

const char *after_words(const char *line, const char *words)
{
    for (;;) {
        line = skip_blanks(line);
        words = skip_blanks(words);
        if (*words == '\0')
            return line;
        const size_t length = strcspn(words, " ");
        if (strcspn(line, " \t") != length || strncasecmp(line, words, length) != 0)
            return NULL;
        line += length;
        words += length;
    }
}
