#include "level/tally.h"

#include "base/numbers.h"

#include <stdlib.h>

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
