#include "base/lines.h"

#include "base/bounds.h"
#include "base/memory.h"
#include "base/task.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_FILE_BYTES = MAX_FILE_MIB << 20 };

void lines_locate(const struct lines *lines, int index, struct text *message)
{
    if (index < 0)
        text_set(message, "%.400s: %s", lines->name, message->chars);
    else
        text_set(message, "%.400s:%d: %s", lines->name, index + 1, message->chars);
}

/* How many bytes come before the first NUL, or the first that is not UTF-8. */
static size_t text_length(char *bytes, size_t size)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-8");
    if ((intptr_t)converter == -1)
        out_of_memory();
    char *cursor = bytes;
    size_t left = strnlen(bytes, size), result;
    do {
        char discarded[16384], *out = discarded;
        size_t room = sizeof discarded;
        result = iconv(converter, &cursor, &left, &out, &room);
    } while (result == (size_t)-1 && errno == E2BIG);
    iconv_close(converter);
    return cursor - bytes;
}

/* By its byte order mark, or by the zero that goes with each ASCII character. */
static bool is_utf16(const char *bytes, size_t size)
{
    if (size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0))
        return true;
    return size >= 4 && !bytes[0] != !bytes[1] && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3];
}

/* The lines so far are those before the byte. */
static bool refuse_byte(const struct lines *lines, unsigned char byte, struct text *error)
{
    const int index = lines->count - lines->unfinished;
    if (byte == '\0')
        return FAIL_AT(error, lines, index,
                       "a NUL byte, so the file is damaged or is not text; get a whole copy, or "
                       "save it as plain text in UTF-8");
    return FAIL_AT(error, lines, index,
                   "the byte 0x%02X is not UTF-8 text; save it as plain text in UTF-8", byte);
}

/* Cuts lines->bytes, which has room for a terminator, into lines. */
static bool split(struct lines *lines, size_t size, struct text *error)
{
    char *cursor = lines->bytes;
    if (is_utf16(cursor, size))
        return FAIL_AT(
            error, lines, -1,
            "this is UTF-16, which Windows calls Unicode; save it as plain text in UTF-8");
    if (size > 8 && (memcmp(cursor, "RSRC", 4) == 0 || memcmp(cursor, "RSCC", 4) == 0) &&
        cursor[7] == '\0')
        return FAIL_AT(error, lines, -1,
                       "this is a binary scene or resource; in Godot, save it as a .tscn or .tres");
    cursor[size] = '\0';
    const size_t length = text_length(cursor, size);
    const unsigned char bad_byte = (unsigned char)cursor[length];
    cursor[length] = '\0';
    if (strncmp(cursor, "\xef\xbb\xbf", 3) == 0)
        cursor += 3;
    char *past_returns = cursor; /* kept, so that a run of them is measured once */
    for (int capacity = 0; *cursor;) {
        if (lines->count == MAX_FILE_LINES)
            return FAIL_AT(error, lines, -1, "longer than the limit of %s lines",
                           text_count(MAX_FILE_LINES).chars);
        lines->line = grow(lines->line, &capacity, lines->count + 1, sizeof(char *));
        lines->line[lines->count++] = cursor;
        char *end = cursor + strcspn(cursor, "\r\n");
        /* CR CR LF, from converting a file twice, is one ending too. */
        if (past_returns <= end)
            past_returns = end + strspn(end, "\r");
        cursor = *past_returns == '\n' ? past_returns + 1 : end + (*end != '\0');
        lines->unfinished = *end == '\0';
        *end = '\0';
    }
    return length == size || refuse_byte(lines, bad_byte, error);
}

static bool unreadable(const struct lines *lines, struct text *error)
{
    return FAIL_AT(error, lines, -1, "%s; give a readable map or scene file", strerror(errno));
}

/* A pipe may keep its reader waiting for ever, so the wait can be abandoned. */
static ssize_t read_when_ready(int descriptor, char *into, size_t room)
{
    enum { POLL_MILLISECONDS = 20, MOST_AT_ONCE = 1 << 22 };
    while (!task_abandoned()) {
        const bool ready = poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, POLL_MILLISECONDS) > 0;
        task_current()->blocked = !ready;
        if (!ready)
            continue;
        const ssize_t count = read(descriptor, into, room < MOST_AT_ONCE ? room : MOST_AT_ONCE);
        if (count >= 0 || (errno != EAGAIN && errno != EINTR))
            return count;
    }
    errno = ECANCELED;
    return -1;
}

static bool read_all(struct lines *lines, int descriptor, size_t *size, struct text *error)
{
    struct stat status;
    bool too_large = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
                     status.st_size > MAX_FILE_BYTES;
    for (size_t room = 0; !too_large; too_large = *size > MAX_FILE_BYTES) {
        if (*size == room) {
            room = room == 0 ? 1 << 16 : 2 * room > MAX_FILE_BYTES ? MAX_FILE_BYTES + 1 : 2 * room;
            lines->bytes = reallocate(lines->bytes, room + 1, 1);
        }
        const ssize_t count = read_when_ready(descriptor, lines->bytes + *size, room - *size);
        if (count <= 0)
            return count == 0 || unreadable(lines, error);
        *size += (size_t)count;
    }
    return FAIL_AT(error, lines, -1, "larger than the limit of %d MiB", MAX_FILE_MIB);
}

bool lines_read(struct lines *lines, const char *path, struct text *error)
{
    const bool piped = strcmp(path, "-") == 0;
    *lines = (struct lines){.name = piped ? "standard input" : path};
    const int descriptor = piped ? STDIN_FILENO : open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return unreadable(lines, error);
    size_t size = 0;
    const bool ok = read_all(lines, descriptor, &size, error) && split(lines, size, error);
    if (!piped)
        close(descriptor);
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
