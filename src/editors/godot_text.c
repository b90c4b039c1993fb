#include "editors/godot_text.h"

#include <ctype.h>
#include <math.h>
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
    return FAIL(parser->error,
                "it is cut short or damaged at line %d, where %s should be; save it again in Godot",
                line, what);
}

/* Steps over blanks and comments, and returns the character after them. */
static char peek(struct parser *parser)
{
    while (*(parser->at += strspn(parser->at, " \t\n")) == ';')
        parser->at += strcspn(parser->at, "\n");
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
    return accept(parser, mark) || expected(parser, text_of("'%c'", mark).chars);
}

/* A StringName has & before its quote, and a NodePath may have ^ or @. */
static bool at_string(struct parser *parser)
{
    const char first = peek(parser);
    return first == '"' || (first && strchr("&^@", first) && parser->at[1] == '"');
}

/* With no node, the string is only stepped over. */
static bool parse_string(struct parser *parser, struct node *node)
{
    static const char letters[] = "bfnrt", codes[] = "\b\f\n\r\t";
    if (node)
        node->is_quoted = true;
    for (parser->at = strchr(parser->at, '"') + 1;; parser->at += 2) {
        const int length = (int)strcspn(parser->at, "\"\\");
        if (node)
            node_add_text(node, parser->at, length);
        parser->at += length;
        if (parser->at[0] != '\\' || !parser->at[1])
            return expect(parser, '"');
        const char *letter = strchr(letters, parser->at[1]);
        if (node)
            node_add_text(node, letter ? &codes[letter - letters] : &parser->at[1], 1);
    }
}

/* From after the bracket that opens them to after the one that closes them. */
static bool parse_arguments(struct parser *parser, struct node *call)
{
    const char *start = parser->at;
    if (at_string(parser)) {
        if (!parse_string(parser, call))
            return false;
        if (accept(parser, ')'))
            return true;
        call->length = 0;
        call->is_quoted = false;
    }
    for (int open = 1; open > 0;) {
        parser->at += strcspn(parser->at, "()\"");
        if (!*parser->at)
            return expected(parser, "')'");
        if (*parser->at != '"')
            open += *parser->at++ == '(' ? 1 : -1;
        else if (!parse_string(parser, NULL))
            return false;
    }
    node_add_text(call, start, (int)(parser->at - 1 - start));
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
static bool parse_value(struct parser *parser, struct node *node, int depth);

/* Of an array, or of a dictionary, whose keys become names. */
static bool parse_items(struct parser *parser, struct node *list, char closer, int depth)
{
    while (!accept(parser, closer)) {
        struct node *key = closer == '}' ? forest_add(parser->forest, NULL, "") : NULL;
        if (key && !(parse_value(parser, key, depth) && expect(parser, ':')))
            return false;
        struct node *item = forest_add(parser->forest, list, key && key->text ? key->text : "");
        if (!parse_value(parser, item, depth))
            return false;
        if (!accept(parser, ','))
            return expect(parser, closer);
    }
    return true;
}

static bool parse_value(struct parser *parser, struct node *node, int depth)
{
    if (!forest_has_room(parser->forest, depth, parser->error))
        return false;
    if (at_string(parser))
        return parse_string(parser, node);
    if (accept(parser, '['))
        return parse_items(parser, node, ']', depth + 1);
    if (accept(parser, '{'))
        return parse_items(parser, node, '}', depth + 1);
    const char *word = parser->at;
    const int length = word_length(word);
    if (length == 0)
        return expected(parser, "a value");
    parser->at += length;
    const bool is_typed = strncmp(word, "Array[", 6) == 0 || strncmp(word, "Dictionary[", 11) == 0;
    if (is_typed) {
        struct node *types = forest_add(parser->forest, NULL, "");
        return parse_value(parser, types, depth + 1) && expect(parser, '(') &&
               parse_value(parser, node, depth + 1) && expect(parser, ')');
    }
    if (accept(parser, '('))
        return parse_arguments(
            parser, forest_add(parser->forest, node, text_of("%.*s", length, word).chars));
    node_add_text(node, word, length);
    return true;
}

/* NOLINTEND(misc-no-recursion) */

/* key = value */
static bool parse_setting(struct parser *parser, struct node *parent)
{
    struct text key = {0};
    if (at_string(parser)) {
        struct node *quoted = forest_add(parser->forest, NULL, "");
        if (!parse_string(parser, quoted))
            return false;
        text_set(&key, "%s", quoted->text);
    } else {
        const size_t length = strcspn(parser->at, "= \t\n");
        memcpy(key.chars, parser->at, length < sizeof key.chars ? length : sizeof key.chars - 1);
        parser->at += length;
    }
    return expect(parser, '=') &&
           parse_value(parser, forest_add(parser->forest, parent, key.chars), 1);
}

static bool parse_section(struct parser *parser, struct node *root)
{
    if (!forest_has_room(parser->forest, 1, parser->error) || !expect(parser, '['))
        return false;
    const int length = word_length(parser->at);
    struct node *section =
        forest_add(parser->forest, root, text_of("%.*s", length, parser->at).chars);
    struct node *header = forest_add(parser->forest, section, "");
    struct node *properties = forest_add(parser->forest, section, "");
    parser->at += length;
    while (!accept(parser, ']'))
        if (!parse_setting(parser, header))
            return false;
    while (peek(parser) && peek(parser) != '[')
        if (!parse_setting(parser, properties))
            return false;
    return true;
}

struct node *godot_parse(struct forest *forest, const char *text, struct text *error)
{
    struct parser parser = {forest, text, text, error};
    struct node *root = forest_add(forest, NULL, "");
    do {
        if (!parse_section(&parser, root))
            return NULL;
    } while (peek(&parser));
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
