#include "editors/names.h"

#include "base/numbers.h"
#include "map/selector.h"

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
    return *name && is_among(name, strlen(name), words);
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

bool name_affirms(const char *name, const char *words)
{
    return name_has(name, words) && !name_has(name, "no non not");
}

bool traits_answer(const struct traits *traits, name_test *test, const char *words)
{
    for (int i = 0; i < traits->tag_count; i++)
        if (test(traits->tags[i], words))
            return true;
    return test(traits->name, words) || test(traits->class, words);
}

static bool is_selected(const char *name, const char *selector)
{
    return selector_has_name(selector, name);
}

bool traits_are_chosen(const struct traits *traits, const char *selector)
{
    for (int i = 0; i < traits->property_count; i++)
        if (selector_has_property(selector, traits->properties[i].name,
                                  traits->properties[i].value))
            return true;
    return traits_answer(traits, is_selected, selector);
}

bool item_is_chosen(const struct layer *layer, const struct item *item, const char *selector)
{
    if (traits_are_chosen(item->traits, selector) ||
        (item->roles & ROLE_ENEMY && selector_has_literal(selector, "&", false)))
        return true;
    return item->id && strchr(selector, '=') &&
           (selector_has_property(selector, "tile",
                                  text_of("%d", (int)item_number(layer, item)).chars) ||
            (item->tile && item->tile->shaped && selector_has_name(selector, SHAPED_TERM)));
}

struct text property_term(const struct property *property)
{
    return selector_for_name(text_of("%s=%s", property->name, property->value).chars);
}

struct text item_sort(const struct layer *layer, const struct item *item)
{
    static const char *const sorting[] = {"eType", "obj_name", "type", "name", "kind"};
    const struct traits *traits = item->traits;
    for (int i = 0; i < COUNT_OF(sorting); i++) {
        const struct property *property = traits_property(traits, sorting[i]);
        if (property && *property->value &&
            (property->type == VALUE_TEXT || (property->type == VALUE_NUMBER && !*traits->class)))
            return property_term(property);
    }
    if (*traits->class)
        return selector_for_name(traits->class);
    /* guard_01 and guard_02 are of one sort. */
    int stem = (int)strlen(traits->name);
    while (item->object && stem > 0 && isdigit((unsigned char)traits->name[stem - 1]))
        stem--;
    if (stem > 0)
        return selector_for_name(
            text_of("%.*s%s", stem, traits->name, traits->name[stem] ? "*" : "").chars);
    if (item->id && traits->property_count > 0 && traits->properties[0].type == VALUE_TEXT)
        return property_term(&traits->properties[0]);
    if (item->id && (item->object || traits->property_count > 0 || !*layer->traits.name))
        return text_of("tile=%d", (int)item_number(layer, item));
    return selector_for_name(layer->traits.name);
}
