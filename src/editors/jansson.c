/* JSON, by Jansson. */
#include "editors/tree.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "base/task.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static bool is_tile_list(const json_t *array)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        if (!json_is_integer(item) || json_integer_value(item) < 0 ||
            json_integer_value(item) > UINT32_MAX)
            return false;
    }
    return true;
}

static void copy_scalar(struct node *node, const json_t *value)
{
    char number[32] = "";
    if (json_is_number(value))
        snprintf(number, sizeof number, "%.15g", json_number_value(value));
    const char *text = json_is_string(value)  ? json_string_value(value)
                       : json_is_true(value)  ? "true"
                       : json_is_false(value) ? "false"
                                              : number;
    if (*text)
        node_add_text(node, text, (int)strlen(text));
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_NESTING */
static bool copy(struct node_pool *pool, struct node *node, json_t *value, int depth,
                 struct text *error)
{
    if (!node_pool_has_room(pool, depth, error))
        return false;
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        if (!copy(pool, node_pool_add(pool, node, json_object_iter_key(at)),
                  json_object_iter_value(at), depth + 1, error))
            return false;
    const bool packed = is_tile_list(value);
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_t *item = json_array_get(value, i);
        if (packed)
            node_add_number(node, (uint32_t)json_integer_value(item));
        else if (!copy(pool, node_pool_add(pool, node, ""), item, depth + 1, error))
            return false;
    }
    copy_scalar(node, value);
    return true;
}

/*
 * Jansson takes some 50 bytes for each number, so a layer's list of tiles is rewritten in place as
 * one string. Returns its end, or NULL if it is any other list.
 */
static char *quote_tiles(char *list)
{
    char *end = list + 1 + strspn(list + 1, "0123456789.eE+-, \t\n"), *to = list;
    int newlines = 0;
    if (*end != ']')
        return NULL;
    *to++ = '"';
    for (const char *from = to; from < end; from++) {
        newlines += *from == '\n';
        if (*from > ' ')
            *to++ = *from;
    }
    *to++ = '"';
    for (; to <= end; to++)
        *to = newlines-- > 0 ? '\n' : ' ';
    return end;
}

/* Returns about how many values are left, so that too many are refused before they are built. */
static int shrink(char *text)
{
    int members = 0, commas = 0;
    bool names_tiles = false;
    for (char *at = text; *at; at++) {
        if (*at == '"') {
            names_tiles = strncmp(at, "\"data\"", 6) == 0 || strncmp(at, "\"intGridCsv\"", 12) == 0;
            while (at[1] && *++at != '"')
                at += *at == '\\' && at[1];
        }
        char *end = *at == '[' && names_tiles ? quote_tiles(at) : NULL;
        at = end ? end : at;
        names_tiles &= strchr("\": \t\n", *at) != NULL;
        members += *at == ':' || *at == '{';
        commas += *at == ',';
    }
    return max_int(members, commas / 2);
}

static size_t feed(void *buffer, size_t room, void *context)
{
    const char **cursor = context;
    const size_t length = task_abandoned() ? 0 : strnlen(*cursor, room);
    memcpy(buffer, *cursor, length);
    *cursor += length;
    return length;
}

struct node *json_parse(struct node_pool *pool, const char *text, struct text *error)
{
    char *shrunk = string_copy(text);
    const char *cursor = shrunk;
    const bool fits = node_pool_has_room(&(struct node_pool){.count = shrink(shrunk)}, 0, error);
    json_error_t fault;
    json_t *value = fits ? json_load_callback(feed, (void *)&cursor, 0, &fault) : NULL;
    free(shrunk);
    if (!fits)
        return NULL;
    if (!value) {
        if (json_error_code(&fault) == json_error_stack_overflow)
            node_pool_has_room(pool, DEEPEST_NESTING + 1, error);
        else if (!fault.text[0])
            text_set(error, "out of memory; a compressed layer format takes less");
        else
            text_set(error, "the JSON is cut short or damaged at line %d (%s); save it again",
                     fault.line, fault.text);
        return NULL;
    }
    struct node *root = node_pool_add(pool, NULL, "");
    const bool ok = copy(pool, root, value, 1, error);
    json_decref(value);
    return ok ? root : NULL;
}
