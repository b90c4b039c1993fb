#include "level/walls.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool scan_number(const char **cursor, double *number)
{
    char *end = NULL;
    *number = strtod(*cursor, &end);
    const bool found = end != *cursor && isfinite(*number);
    *cursor = end;
    return found;
}

bool number_list_parse(struct number_list *list, const char *text)
{
    for (list->count = 0; *text; text += strspn(text, ", ")) {
        double low = 0, high = 0;
        if (list->count == MOST_RANGES || !scan_number(&text, &low))
            return false;
        high = low;
        if (*text == '-') {
            text++;
            if (!scan_number(&text, &high) || high < low)
                return false;
        }
        list->ranges[list->count].low = low;
        list->ranges[list->count++].high = high;
    }
    return true;
}

bool number_list_has(const struct number_list *list, double number)
{
    for (int i = 0; i < list->count; i++)
        if (number >= list->ranges[i].low && number <= list->ranges[i].high)
            return true;
    return false;
}

struct text wall_characters(const char *list)
{
    struct text characters = {0};
    struct number_list numbers;
    if (strpbrk(list, ",-") && number_list_parse(&numbers, list)) {
        for (int digit = 0; digit <= 9; digit++)
            if (number_list_has(&numbers, digit))
                text_add(&characters, "%d", digit);
        return characters;
    }
    for (const char *at = list; *at; at++)
        if (*at != ',' || at == list || at[1] == '\0')
            text_add(&characters, "%c", *at);
    return characters;
}
