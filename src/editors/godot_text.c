#include "editors/godot_text.h"

#include "editors/scanner.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static size_t comment_length(const char *text)
{
    return *text == ';' ? strcspn(text, "\n") : 0;
}

/* A StringName has & before its quote, and a NodePath may have ^ or @. */
static bool at_string(struct scanner *scanner)
{
    const char first = peek(scanner);
    return first == '"' || (first && strchr("&^@", first) && scanner->at[1] == '"');
}

static bool parse_string(struct scanner *scanner, struct node *node)
{
    scanner->at = strchr(scanner->at, '"');
    return scan_quoted(scanner, node);
}

/* From after the bracket that opens them to after the one that closes them. */
static bool parse_arguments(struct scanner *scanner, struct node *call)
{
    const char *start = scanner->at;
    if (at_string(scanner)) {
        if (!parse_string(scanner, call))
            return false;
        if (accept_mark(scanner, ')'))
            return true;
        call->length = 0;
        call->is_quoted = false;
    }
    for (int open = 1; open > 0;) {
        scanner->at += strcspn(scanner->at, "()\"");
        if (!*scanner->at)
            return expected(scanner, "')'");
        if (*scanner->at != '"')
            open += *scanner->at++ == '(' ? 1 : -1;
        else if (!parse_string(scanner, NULL))
            return false;
    }
    node_add_text(call, start, (int)(scanner->at - 1 - start));
    return true;
}

static int word_length(const char *text)
{
    int length = 0;
    while (isalnum((unsigned char)text[length]) || (text[length] && strchr("_.+-#", text[length])))
        length++;
    return length;
}

/* NOLINTBEGIN(misc-no-recursion): no deeper than DEEPEST_NESTING */
static bool parse_value(struct scanner *scanner, struct node *node, int depth);

/* Of an array, or of a dictionary, whose keys become names. */
static bool parse_items(struct scanner *scanner, struct node *list, char closer, int depth)
{
    while (!accept_mark(scanner, closer)) {
        struct node *key = closer == '}' ? node_pool_add(scanner->pool, NULL, "") : NULL;
        if (key && !(parse_value(scanner, key, depth) && expect_mark(scanner, ':')))
            return false;
        struct node *item = node_pool_add(scanner->pool, list, key && key->text ? key->text : "");
        if (!parse_value(scanner, item, depth))
            return false;
        if (!accept_mark(scanner, ','))
            return expect_mark(scanner, closer);
    }
    return true;
}

static bool parse_value(struct scanner *scanner, struct node *node, int depth)
{
    if (!node_pool_has_room(scanner->pool, depth, scanner->error))
        return false;
    if (at_string(scanner))
        return parse_string(scanner, node);
    if (accept_mark(scanner, '['))
        return parse_items(scanner, node, ']', depth + 1);
    if (accept_mark(scanner, '{'))
        return parse_items(scanner, node, '}', depth + 1);
    const char *word = scanner->at;
    const int length = word_length(word);
    if (length == 0)
        return expected(scanner, "a value");
    scanner->at += length;
    const bool is_typed = strncmp(word, "Array[", 6) == 0 || strncmp(word, "Dictionary[", 11) == 0;
    if (is_typed) {
        struct node *types = node_pool_add(scanner->pool, NULL, "");
        return parse_value(scanner, types, depth + 1) && expect_mark(scanner, '(') &&
               parse_value(scanner, node, depth + 1) && expect_mark(scanner, ')');
    }
    if (accept_mark(scanner, '('))
        return parse_arguments(
            scanner, node_pool_add(scanner->pool, node, text_of("%.*s", length, word).chars));
    node_add_text(node, word, length);
    return true;
}

/* NOLINTEND(misc-no-recursion) */

/* key = value */
static bool parse_setting(struct scanner *scanner, struct node *parent)
{
    struct text key = {0};
    if (at_string(scanner)) {
        struct node *quoted = node_pool_add(scanner->pool, NULL, "");
        if (!parse_string(scanner, quoted))
            return false;
        text_set(&key, "%s", quoted->text);
    } else {
        const size_t length = strcspn(scanner->at, "= \t\n");
        memcpy(key.chars, scanner->at, length < sizeof key.chars ? length : sizeof key.chars - 1);
        scanner->at += length;
    }
    return expect_mark(scanner, '=') &&
           parse_value(scanner, node_pool_add(scanner->pool, parent, key.chars), 1);
}

static bool parse_section(struct scanner *scanner, struct node *root)
{
    if (!node_pool_has_room(scanner->pool, 1, scanner->error) || !expect_mark(scanner, '['))
        return false;
    const int length = word_length(scanner->at);
    struct node *section =
        node_pool_add(scanner->pool, root, text_of("%.*s", length, scanner->at).chars);
    struct node *header = node_pool_add(scanner->pool, section, "");
    struct node *properties = node_pool_add(scanner->pool, section, "");
    scanner->at += length;
    while (!accept_mark(scanner, ']'))
        if (!parse_setting(scanner, header))
            return false;
    while (peek(scanner) && peek(scanner) != '[')
        if (!parse_setting(scanner, properties))
            return false;
    return true;
}

struct node *godot_parse(struct node_pool *pool, const char *text, struct text *error)
{
    struct scanner scanner = {pool, text, text, error, comment_length, "save it again in Godot"};
    struct node *root = node_pool_add(pool, NULL, "");
    do {
        if (!parse_section(&scanner, root))
            return NULL;
    } while (peek(&scanner));
    return root;
}

const char *call_arguments(const struct node *value)
{
    const struct node *call = node_first(value);
    return call && *call->name && call->text ? call->text : "";
}

bool arguments_take(const char **cursor, double *number)
{
    const char *start = *cursor + strspn(*cursor, ", \t\n");
    char *end = NULL;
    const double found = strtod(start, &end);
    if (end == start)
        return false;
    *number = fmax(-0x1p32, fmin(found, 0x1p32));
    *cursor = end;
    return true;
}

bool arguments_take_point(const char **cursor, struct point *point)
{
    return arguments_take(cursor, &point->x) && arguments_take(cursor, &point->y);
}

int64_t section_weight(const struct node *section)
{
    int64_t weight = 1;
    EACH_CHILD (part, section)
        EACH_CHILD (setting, part) {
            weight += 1 + setting->length / 16;
            EACH_CHILD (item, setting)
                weight += 1 + item->length / 16;
        }
    return weight;
}
