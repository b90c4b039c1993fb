/* scurry(1) is held to the table of keys. The rest of the manual is checked in shell/manual.sh. */
#include "harness.h"

#include "live/keymap.h"

/* An item of the list, without its macros and escapes. */
static struct text label_in(const char *item)
{
    struct text label = {0};
    for (; *item; item++) {
        if (strncmp(item, "\\&", 2) == 0)
            item++;
        else
            text_add(&label, "%c", *item);
    }
    return label;
}

TEST(the_manual_lists_the_keys_in_order_and_no_others)
{
    struct lines page;
    struct text error;
    require(lines_read(&page, "man/scurry.1", &error), "%s", error.chars);
    int at = 0;
    while (at < page.count && strcmp(page.line[at], ".Sh KEYS") != 0)
        at++;
    const struct binding *binding = keymap;
    for (; at < page.count && strcmp(page.line[at], ".El") != 0; at++) {
        const char *item = after_words(page.line[at], ".It Ic");
        if (!item)
            continue;
        require(binding->keys[0], "'%s' is not in the keymap", item);
        assert_string_equal(label_in(item).chars, binding_text(binding->label, demo_count()).chars);
        for (binding++; binding->keys[0] && !binding->label;)
            binding++;
    }
    assert_int_equal(binding->keys[0], NO_KEY);
    lines_free(&page);
}

RUN_TESTS(CASE(the_manual_lists_the_keys_in_order_and_no_others))
