/* Tiled's Lua export. It is read as one table of constants, so nothing in it is ever run. */
#include "editors/formats.h"

#include "base/task.h"
#include "editors/scanner.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The length of the [[ or [==[ that opens a long string or comment, or else 0. */
static size_t opener_length(const char *text)
{
    const size_t level = *text == '[' ? strspn(text + 1, "=") : 0;
    return *text == '[' && text[level + 1] == '[' ? level + 2 : 0;
}

/* Where the bracket that closes it starts, or the end of the text. */
static const char *long_end(const char *text, size_t opener)
{
    for (text += opener; *(text += strcspn(text, "]")); text++)
        if (strspn(text + 1, "=") == opener - 2 && text[opener - 1] == ']')
            break;
    return text;
}

static size_t comment_length(const char *text)
{
    if (text[0] != '-' || text[1] != '-')
        return 0;
    const size_t opener = opener_length(text + 2);
    const char *end = opener ? long_end(text + 2, opener) : text + strcspn(text, "\n");
    return end - text + (*end ? opener : 0);
}

static int name_length(const char *text)
{
    int length = 0;
    while (isalpha((unsigned char)text[length]) || text[length] == '_' ||
           (length > 0 && isdigit((unsigned char)text[length])))
        length++;
    return length;
}

static bool parse_constant(struct scanner *scanner, struct node *node)
{
    const char first = peek(scanner), *start = scanner->at;
    const size_t opener = opener_length(start);
    if (first == '"' || first == '\'')
        return scan_quoted(scanner, node);
    if (opener) {
        node->is_quoted = true;
        const char *end = long_end(start, opener);
        if (!*end)
            return expected(scanner, "the end of its text");
        node_add_text(node, start + opener, (int)(end - start - opener));
        scanner->at = end + opener;
        return true;
    }
    char *end = NULL;
    (void)strtod(start, &end);
    const int length = end > start ? (int)(end - start) : name_length(start);
    const struct text word = text_of("%.*s", length, start);
    if (end == start && strcmp(word.chars, "true") != 0 && strcmp(word.chars, "false") != 0)
        return expected(scanner, "a number, a string or a table");
    node_add_text(node, start, length);
    scanner->at += length;
    return true;
}

/* Steps over `name =` or `["name"] =`, if either is next. */
static bool parse_key(struct scanner *scanner, struct text *key)
{
    if (peek(scanner) == '[' && !opener_length(scanner->at)) {
        struct node *quoted = node_pool_add(scanner->pool, NULL, "");
        scanner->at++;
        if (!parse_constant(scanner, quoted))
            return false;
        text_set(key, "%s", quoted->text ? quoted->text : "");
        return expect_mark(scanner, ']') && expect_mark(scanner, '=');
    }
    const char *start = scanner->at;
    const int length = name_length(start);
    scanner->at += length;
    if (length > 0 && accept_mark(scanner, '='))
        text_set(key, "%.*s", length, start);
    else
        scanner->at = start;
    return true;
}

static bool parse_tiles(struct scanner *scanner, struct node *list)
{
    while (isdigit((unsigned char)peek(scanner))) {
        char *end = NULL;
        const unsigned long long tile = strtoull(scanner->at, &end, 10);
        if (tile > UINT32_MAX)
            return expected(scanner, "a tile's number");
        if (list->number_count % 65536 == 0 && task_abandoned())
            return FAIL(scanner->error, "interrupted");
        node_add_number(list, (uint32_t)tile);
        scanner->at = end;
        if (!accept_mark(scanner, ','))
            break;
    }
    return true;
}

static void set(struct node_pool *pool, struct node *table, const char *name, const char *text)
{
    node_add_text(node_pool_add(pool, table, name), text, (int)strlen(text));
}

/* Adds the type, as JSON does, to a reference, and to a string, which may look like a number. */
static void spell_out_property(struct node_pool *pool, struct node *property)
{
    const struct node *id = property->first == property->last ? node_child(property, "id") : NULL;
    const char *value = id ? id->text : property->text;
    if (!value || !(id || property->is_quoted))
        return;
    set(pool, property, "name", property->name);
    set(pool, property, "type", id ? "object" : "string");
    set(pool, property, "value", value);
    property->name = "";
}

/* The export's keys are JSON's, but for these. */
static void reshape(struct node_pool *pool, struct node *root, struct node *table)
{
    const char *shape = node_text(table, "shape");
    if (node_is(table, "properties")) {
        for (struct node *property = table->first; property; property = property->next)
            spell_out_property(pool, property);
    } else if (node_is(table, "objectGroup")) {
        table->name = "objectgroup";
    } else if (node_is(table, "chunks") && !node_child(root, "infinite")) {
        set(pool, root, "infinite", "true");
    } else if (!table->parent || !node_is(table, "")) {
        return;
    } else if (node_is(table->parent, "objects") && *shape && !node_child(table, shape)) {
        set(pool, table, shape, "true");
    } else if (node_is(table->parent, "tilesets") && !node_child(table, "tiles")) {
        /* Before Tiled 1.4, a tileset was written out even if it had a file of its own. */
        set(pool, table, "source", node_text(table, "filename"));
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_NESTING */
static bool parse_value(struct scanner *scanner, struct node *root, struct node *node, int depth)
{
    if (!node_pool_has_room(scanner->pool, depth, scanner->error))
        return false;
    if (!accept_mark(scanner, '{'))
        return parse_constant(scanner, node);
    if (node_is(node, "data") && !parse_tiles(scanner, node))
        return false;
    while (peek(scanner) != '}') {
        struct text key = {0};
        if (!parse_key(scanner, &key) ||
            !parse_value(scanner, root, node_pool_add(scanner->pool, node, key.chars), depth + 1))
            return false;
        if (!accept_mark(scanner, ',') && !accept_mark(scanner, ';'))
            break;
    }
    reshape(scanner->pool, root, node);
    return expect_mark(scanner, '}');
}

/* Steps over `return`, or the `local map =` that people put in its place. */
static bool reach_table(struct scanner *scanner)
{
    const bool is_local = peek(scanner) == 'l';
    scanner->at += name_length(scanner->at);
    if (is_local && peek(scanner))
        scanner->at += name_length(scanner->at);
    return (!is_local || accept_mark(scanner, '=')) && peek(scanner) == '{';
}

struct node *tiled_lua_parse(struct node_pool *pool, const char *text, struct text *error)
{
    struct scanner scanner = {
        pool, text, text, error, comment_length, "export it again, as no code in a level is run"};
    struct node *root = node_pool_add(pool, NULL, "");
    if (!(reach_table(&scanner) || expected(&scanner, "'return {'")) ||
        !parse_value(&scanner, root, root, 1))
        return NULL;
    return root;
}
