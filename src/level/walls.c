#include "level/walls.h"

#include "base/numbers.h"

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

static int position_of(const struct tally *tally, double value)
{
    int i = 0;
    while (i < tally->count && tally->items[i].value != value)
        i++;
    return i;
}

void tally_add(struct tally *tally, double value)
{
    const int i = position_of(tally, value);
    if (i == MOST_TALLIED) {
        tally->overflowed = true;
        return;
    }
    tally->count = max_int(tally->count, i + 1);
    tally->items[i].value = value;
    tally->items[i].count++;
}

int tally_count(const struct tally *tally, double value)
{
    const int i = position_of(tally, value);
    return i < tally->count ? tally->items[i].count : 0;
}

static int commonest_first(const void *a, const void *b)
{
    const struct tallied *first = a, *second = b;
    return first->count != second->count
               ? second->count - first->count
               : (first->value > second->value) - (first->value < second->value);
}

struct text tally_text(struct tally tally, struct text (*name)(double value))
{
    enum { MOST_SHOWN = 12 };
    qsort(tally.items, tally.count, sizeof *tally.items, commonest_first);
    struct text text = {0};
    for (int i = 0; i < min_int(tally.count, MOST_SHOWN); i++)
        text_list(&text,
                  text_of("%s (%d)", name(tally.items[i].value).chars, tally.items[i].count).chars);
    if (tally.count > MOST_SHOWN || tally.overflowed)
        text_add(&text, " and others");
    return text;
}
