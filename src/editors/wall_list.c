#include "editors/wall_list.h"

#include "base/memory.h"

#include <string.h>

bool wall_list_parse(struct wall_list *list, const char *text, const char *separators)
{
    *list = (struct wall_list){0};
    while (*(text += strspn(text, ", "))) {
        struct number_range range;
        if (range_take(&text, &range)) {
            *GROW_TO(list->ranges, list->range_capacity, list->range_count++) = range;
            continue;
        }
        const struct text other = text_take(&text, separators);
        if (other.chars[1] && !other.chars[strspn(other.chars, "0123456789- ")])
            return false;
        strings_add(&list->others, other.chars);
    }
    return true;
}

bool wall_list_has(const struct wall_list *list, double number)
{
    for (int i = 0; i < list->range_count; i++)
        if (range_holds(list->ranges[i], number))
            return true;
    return false;
}

void wall_list_free(struct wall_list *list)
{
    free(list->ranges);
    strings_free(&list->others);
}
