/* How often each of some names occurs, in the order in which they first came. */
#ifndef SCURRY_BASE_COUNTS_H
#define SCURRY_BASE_COUNTS_H

#include "base/intern.h"
#include "base/text.h"

/* Starts zeroed. There are names.count of them. */
struct counts {
    struct intern_set names;
    int64_t *times;
    int capacity;
};

/* An empty name is not counted. */
void counts_add(struct counts *counts, const char *name, int64_t times);
void counts_free(struct counts *counts);

static inline const char *counts_name(const struct counts *counts, int index)
{
    return interned(&counts->names, index);
}

/* The first few, as in "door (2), key (1) and 3 more". */
struct text counts_text(const struct counts *counts, int most);

#endif
