#include "base/counts.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void counts_add(struct counts *counts, const char *name, int64_t times)
{
    if (!*name)
        return;
    const int known = counts->names.count, index = intern(&counts->names, name, strlen(name) + 1);
    counts->times = grow(counts->times, &counts->capacity, index + 1, sizeof times);
    counts->times[index] = index < known ? counts->times[index] + times : times;
}

void counts_free(struct counts *counts)
{
    intern_set_free(&counts->names);
    free(counts->times);
    *counts = (struct counts){0};
}

struct text counts_text(const struct counts *counts, int most)
{
    struct text text = {0};
    for (int i = 0; i < counts->names.count && i < most; i++)
        text_list(&text,
                  text_of("%.50s (%s)", counts_name(counts, i), text_count(counts->times[i]).chars)
                      .chars);
    if (counts->names.count > most)
        text_add(&text, " and %d more", counts->names.count - most);
    return text;
}
