/* Tiled's Lua export. It is read as one table of constants, so nothing in it is ever run. */
#include "editors/formats.h"

#include "base/task.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

struct parser {
    struct forest *forest;
    const char *start, *at;
    struct text *error;
};

static bool expected(const struct parser *parser, const char *what)
{
    int line = 1;
    for (const char *at = parser->start; at < parser->at; at++)
        line += *at == '\n';
    return FAIL(
        parser->error,
        "line %d lacks %s, so this is not all as Tiled exports it, and no code in a level is "
        "run; export it again",
        line, what);
}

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

/* Steps over blanks and comments, and returns the character after them. */
static char peek(struct parser *parser)
{
    while (*(parser->at += strspn(parser->at, " \t\n")) == '-' && parser->at[1] == '-') {
        const size_t opener = opener_length(parser->at + 2);
        parser->at =
            opener ? long_end(parser->at + 2, opener) : parser->at + strcspn(parser->at, "\n");
        parser->at += *parser->at ? opener : 0;
    }
    return *parser->at;
}

static bool accept(struct parser *parser, char mark)
{
    const bool found = peek(parser) == mark;
    parser->at += found;
    return found;
}

static bool expect(struct parser *parser, char mark)
{
    return accept(parser, mark) || expected(parser, text_of("a '%c'", mark).chars);
}

static int name_length(const char *text)
{
    int length = 0;
    while (isalpha((unsigned char)text[length]) || text[length] == '_' ||
           (length > 0 && isdigit((unsigned char)text[length])))
        length++;
    return length;
}

/* Tiled escapes only backslashes, quotes and the ends of lines. */
static bool parse_quoted(struct parser *parser, struct node *node)
{
    static const char letters[] = "nrt", codes[] = "\n\r\t";
    const char stops[] = {*parser->at++, '\\', '\0'};
    for (;; parser->at += 2) {
        const int length = (int)strcspn(parser->at, stops);
        if (length > 0)
            node_add_text(node, parser->at, length);
        parser->at += length;
        if (parser->at[0] != '\\' || !parser->at[1])
            return expect(parser, stops[0]);
        const char *letter = strchr(letters, parser->at[1]);
        node_add_text(node, letter ? &codes[letter - letters] : &parser->at[1], 1);
    }
}

static bool parse_constant(struct parser *parser, struct node *node)
{
    const char first = peek(parser), *start = parser->at;
    const size_t opener = opener_length(start);
    node->is_quoted = opener || first == '"' || first == '\'';
    if (node->is_quoted && !opener)
        return parse_quoted(parser, node);

    if (opener) {
        const char *end = long_end(start, opener);
        if (!*end)
            return expected(parser, "the end of its text");
        node_add_text(node, start + opener, (int)(end - start - opener));
        parser->at = end + opener;
        return true;
    }
    char *end = NULL;
    (void)strtod(start, &end);
    const int length = end > start ? (int)(end - start) : name_length(start);
    const struct text word = text_of("%.*s", length, start);
    if (end == start && strcmp(word.chars, "true") != 0 && strcmp(word.chars, "false") != 0)
        return expected(parser, "a number, a string or a table");
    node_add_text(node, start, length);
    parser->at += length;
    return true;
}

/* Steps over `name =` or `["name"] =`, if either is next. */
static bool parse_key(struct parser *parser, struct text *key)
{
    if (peek(parser) == '[' && !opener_length(parser->at)) {
        struct node *quoted = forest_add(parser->forest, NULL, "");
        parser->at++;
        if (!parse_constant(parser, quoted))
            return false;
        text_set(key, "%s", quoted->text ? quoted->text : "");
        return expect(parser, ']') && expect(parser, '=');
    }
    const char *start = parser->at;
    const int length = name_length(start);
    parser->at += length;
    if (length > 0 && accept(parser, '='))
        text_set(key, "%.*s", length, start);
    else
        parser->at = start;
    return true;
}

static bool parse_tiles(struct parser *parser, struct node *list)
{
    while (isdigit((unsigned char)peek(parser))) {
        char *end = NULL;
        const unsigned long long tile = strtoull(parser->at, &end, 10);
        if (tile > UINT32_MAX)
            return expected(parser, "a tile's number");
        if (list->number_count % 65536 == 0 && task_abandoned())
            return FAIL(parser->error, "interrupted");
        node_add_number(list, (uint32_t)tile);
        parser->at = end;
        if (!accept(parser, ','))
            break;
    }
    return true;
}

static void set(struct forest *forest, struct node *table, const char *name, const char *text)
{
    node_add_text(forest_add(forest, table, name), text, (int)strlen(text));
}

/* JSON would give the type of a string that looks like a number, and of a reference to an object.
 */
static void spell_out_property(struct forest *forest, struct node *property)
{
    const struct node *id = property->first == property->last ? node_child(property, "id") : NULL;
    const char *value = id ? id->text : property->text;
    if (!value || !(id || property->is_quoted))
        return;
    set(forest, property, "name", property->name);
    set(forest, property, "type", id ? "object" : "string");
    set(forest, property, "value", value);
    property->name = "";
}

/* The export's keys are JSON's, but for these. */
static void reshape(struct forest *forest, struct node *root, struct node *table)
{
    const char *shape = node_text(table, "shape");
    if (node_is(table, "properties")) {
        for (struct node *property = table->first; property; property = property->next)
            spell_out_property(forest, property);
    } else if (node_is(table, "objectGroup")) {
        table->name = "objectgroup";
    } else if (node_is(table, "chunks") && !node_child(root, "infinite")) {
        set(forest, root, "infinite", "true");
    } else if (!table->parent || !node_is(table, "")) {
        return;
    } else if (node_is(table->parent, "objects") && *shape && !node_child(table, shape)) {
        set(forest, table, shape, "true");
    } else if (node_is(table->parent, "tilesets") && !node_child(table, "tiles")) {
        /* Before Tiled 1.4, a tileset was written out even if it had a file of its own. */
        set(forest, table, "source", node_text(table, "filename"));
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_NESTING */
static bool parse_value(struct parser *parser, struct node *root, struct node *node, int depth)
{
    if (!forest_has_room(parser->forest, depth, parser->error))
        return false;
    if (!accept(parser, '{'))
        return parse_constant(parser, node);
    if (node_is(node, "data") && !parse_tiles(parser, node))
        return false;
    while (peek(parser) != '}') {
        struct text key = {0};
        if (!parse_key(parser, &key) ||
            !parse_value(parser, root, forest_add(parser->forest, node, key.chars), depth + 1))
            return false;
        if (!accept(parser, ',') && !accept(parser, ';'))
            break;
    }
    reshape(parser->forest, root, node);
    return expect(parser, '}');
}

/* Steps over `return`, or the `local map =` that people put in its place. */
static bool reach_table(struct parser *parser)
{
    const bool is_local = peek(parser) == 'l';
    parser->at += name_length(parser->at);
    if (is_local && peek(parser))
        parser->at += name_length(parser->at);
    return (!is_local || accept(parser, '=')) && peek(parser) == '{';
}

struct node *tiled_lua_parse(struct forest *forest, const char *text, struct text *error)
{
    struct parser parser = {forest, text, text, error};
    struct node *root = forest_add(forest, NULL, "");
    if (!(reach_table(&parser) || expected(&parser, "'return {'")) ||
        !parse_value(&parser, root, root, 1))
        return NULL;
    return root;
}
