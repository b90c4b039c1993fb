#include "editors/names.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static bool is_among(const char *word, size_t length, const char *words)
{
    for (; *words; words += strspn(words, " ")) {
        const size_t own = strcspn(words, " ");
        if (own == length && strncasecmp(word, words, length) == 0)
            return true;
        words += own;
    }
    return false;
}

bool name_is(const char *name, const char *words)
{
    return is_among(name, strlen(name), words);
}

static bool is_letter(unsigned char byte)
{
    return byte >= 0x80 || isalpha(byte);
}

bool name_has(const char *name, const char *words)
{
    for (const unsigned char *word = (const unsigned char *)name; *word;) {
        const unsigned char *end = word + 1;
        while (is_letter(*word) && is_letter(*end) &&
               !(isupper(*end) && (islower(end[-1]) || islower(end[1]))))
            end++;
        if (is_among((const char *)word, (size_t)(end - word), words))
            return true;
        word = end;
    }
    return false;
}

bool name_equals(const char *name, const char *given)
{
    return strcasecmp(name, given) == 0;
}

bool object_answers(const struct object *object, name_test *test, const char *words)
{
    EACH_CHILD (tag, object->tags)
        if (tag->text && test(tag->text, words))
            return true;
    return test(object->name, words) || test(object->class, words);
}

bool layer_answers(const struct layer *layer, name_test *test, const char *words)
{
    for (const struct node *group = layer->node; group && group->parent; group = group->parent)
        if (!node_is(group, "layers") && test(node_text(group, "name"), words))
            return true;
    return test(layer->name, words);
}
