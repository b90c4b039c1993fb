#include "rule/code.h"

#include "base/memory.h"
#include "base/text.h"

#include <limits.h>
#include <string.h>

#define WORD "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

/* Each of these three returns the end of what begins at a place, or the place if none does. */
static const char *skip_long_bracket(const char *place)
{
    const size_t level = *place == '[' ? strspn(place + 1, "=") : 0;
    if (*place != '[' || place[1 + level] != '[')
        return place;
    for (const char *end = place; (end = strchr(end + 1, ']'));)
        if (strspn(end + 1, "=") == level && end[1 + level] == ']')
            return end + level + 2;
    return place + strlen(place);
}

static const char *skip_string(const char *place)
{
    if (*place != '"' && *place != '\'')
        return skip_long_bracket(place);
    const char *end = place + 1;
    while (*end && *end != *place)
        end += *end == '\\' && end[1] ? 2 : 1;
    return end + (*end != '\0');
}

static const char *skip_blank(const char *place)
{
    if (strncmp(place, "--", 2) != 0)
        return skip_string(place + strspn(place, " \t\n\v\f\r"));
    const char *end = skip_long_bracket(place + 2);
    return end > place + 2 ? end : end + strcspn(end, "\n\r");
}

const char *skip_shebang(const char *text)
{
    return *text == '#' ? text + strcspn(text, "\n") : text;
}

char *code_of_lines(const char *text, int first, int last)
{
    text = skip_shebang(text);
    char *code = allocate(strlen(text) + 1, 1), *end = code;
    for (int line = 1; *text && line <= last;) {
        const char *after = skip_blank(text);
        if (after == text && line < first)
            after++;
        else if (after == text)
            *end++ = *after++;
        else if (end > code && end[-1] != ' ')
            *end++ = ' ';
        for (; text < after; text++)
            line += *text == '\n';
    }
    return code;
}

char *code_of(const char *text)
{
    return code_of_lines(text, 1, INT_MAX);
}

static bool continues_word(char character)
{
    return character && strchr(WORD, character);
}

const char *find_word(const char *text, const char *from, const char *word)
{
    for (; *word && (from = strstr(from, word)); from++)
        if ((from == text || !continues_word(from[-1])) && !continues_word(from[strlen(word)]))
            return from;
    return NULL;
}

static const char *skip_space(const char *place)
{
    return place + (*place == ' ');
}

static bool follows(const char *code, const char *place, const char *words)
{
    const size_t length = strlen(words);
    return (size_t)(place - code) >= length && strncmp(place - length, words, length) == 0 &&
           (place - length == code || !continues_word(*(place - length - 1)));
}

enum { FARTHEST = 200 }; /* that a name's surroundings are searched */

/* Within brackets, and in no function there, so that `name =` can only be a table's key. */
static bool is_in_expression(const char *code, const char *name)
{
    int depth = 0;
    for (const char *place = name; place > code && name - place < FARTHEST; place--) {
        depth += (strchr(")]}", place[-1]) != NULL) - (strchr("([{", place[-1]) != NULL);
        if (depth < 0 || follows(code, place, "function"))
            return depth < 0;
    }
    return false;
}

/* Whether what ends here may be on the left of an assignment, alone or in a list. */
static bool may_be_assigned(const char *end)
{
    const char *place = skip_space(end);
    const bool in_list = *place == ',';
    for (int depth = 0; in_list && *place && place < end + FARTHEST; place++) {
        if (strchr("([{", *place))
            depth++;
        else if (depth > 0)
            depth -= strchr(")]}", *place) != NULL;
        else if (!strchr(WORD ",.: ", *place))
            break;
    }
    return place >= end + FARTHEST || (place[0] == '=' && place[1] != '=');
}

bool code_may_assign(const char *code, const char *name)
{
    for (const char *place = code; (place = find_word(code, place, name)); place++) {
        const bool is_member = place > code + 1 && place[-1] == '.' && place[-2] != '.';
        const bool declared =
            follows(code, place, "local ") || follows(code, place, "local function ");
        if (!declared && !is_member && !is_in_expression(code, place) &&
            (follows(code, place, "function ") || may_be_assigned(place + strlen(name))))
            return true;
    }
    return false;
}

bool code_only_reads_members(const char *code, const char *name)
{
    for (const char *place = code; (place = find_word(code, place, name)); place++) {
        const char *dot = place + strlen(name);
        const size_t length = *dot == '.' ? strspn(dot + 1, WORD) : 0;
        if (length == 0 || follows(code, place, "function ") || may_be_assigned(dot + 1 + length))
            return false;
    }
    return true;
}

bool code_only_calls_bare(const char *code, const char *name)
{
    for (const char *place = code; (place = find_word(code, place, name)); place++)
        if (strncmp(place + strlen(name), "()", 2) != 0)
            return false;
    return true;
}

bool code_only_calls_with_string(const char *code, const char *name)
{
    for (const char *place = code; (place = find_word(code, place, name)); place++)
        if (strncmp(place + strlen(name), "( )", 3) != 0 &&
            strncmp(place + strlen(name), "( ,", 3) != 0)
            return false;
    return true;
}

/* A function of the top level. Its cost is its length, and the cost of each call that it makes. */
struct definition {
    const char *name;
    size_t length, cost;
};

static bool is_word(const char *place, size_t length, const char *word, size_t word_length)
{
    return length == word_length && strncmp(place, word, length) == 0;
}

#define IS_KEYWORD(place, length, word) is_word(place, length, word, sizeof(word) - 1)

/* Whether the name in a definition has stood anywhere before it. */
static bool is_named_earlier(const char *code, struct definition function)
{
    for (const char *place = code; place < function.name; place++) {
        const size_t length = strspn(place, WORD);
        if (is_word(place, length, function.name, function.length))
            return true;
        place += length;
    }
    return false;
}

/*
 * Every function must be a named one of the top level, whose name is used only after its end, and
 * only to call it. No function is then a value that could be passed on, so the text shows all
 * calls.
 */
bool code_is_brief(const char *code)
{
    enum { MOST_FUNCTIONS = 32, HIGHEST_COST = 16384 };
    struct definition functions[MOST_FUNCTIONS], *open = NULL;
    int count = 0, depth = 0;
    if (has_word(code, "for") || has_word(code, "while") || has_word(code, "repeat") ||
        has_word(code, "goto") || has_word(code, "_ENV") || strstr(code, "..."))
        return false;
    for (const char *place = code; *place;) {
        const size_t length = strspn(place, WORD);
        const char *end = place + (length > 0 ? length : 1);
        if (IS_KEYWORD(place, length, "function")) {
            const struct definition function = {skip_space(end), strspn(skip_space(end), WORD), 0};
            end = function.name + function.length;
            if (depth++ > 0 || count == MOST_FUNCTIONS || function.length == 0 ||
                *skip_space(end) != '(' || is_named_earlier(code, function))
                return false;
            open = &functions[count++];
            *open = function;
        }
        depth += IS_KEYWORD(place, length, "if") || IS_KEYWORD(place, length, "do");
        depth -= IS_KEYWORD(place, length, "end");
        size_t cost = end - place;
        for (const struct definition *callee = functions; callee < functions + count; callee++) {
            if (!is_word(place, length, callee->name, callee->length))
                continue;
            if (callee == open || *skip_space(end) != '(')
                return false;
            cost += callee->cost;
        }
        if (open && (open->cost += cost) > HIGHEST_COST)
            return false;
        open = depth > 0 ? open : NULL;
        place = end;
    }
    return true;
}
