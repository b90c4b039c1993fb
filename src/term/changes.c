#include "term/changes.h"

#include "base/memory.h"

#include <stdlib.h>

static uint32_t batch_of(struct style style)
{
    return (uint32_t)style.ground << 16 | (uint32_t)style.emphasis << 8 | style.ink;
}

static int by_batch(const void *left, const void *right)
{
    const struct change *a = left, *b = right;
    return a->batch != b->batch ? (a->batch > b->batch) - (a->batch < b->batch)
                                : a->index - b->index;
}

/* A blank shows no ink, so it goes with the nearer of the changes beside it on the same ground. */
static void place_blanks(struct changes *changes, const struct spot *now)
{
    struct change *items = changes->items;
    for (int i = 0; i < changes->count; i++) {
        const struct spot *spot = &now[items[i].index];
        if (spot->glyph != ' ')
            continue;
        const bool after = i > 0 && now[items[i - 1].index].style.ground == spot->style.ground;
        const bool before = i + 1 < changes->count && now[items[i + 1].index].glyph != ' ' &&
                            now[items[i + 1].index].style.ground == spot->style.ground;
        if (before &&
            (!after || items[i + 1].index - items[i].index < items[i].index - items[i - 1].index))
            items[i].batch = items[i + 1].batch;
        else if (after)
            items[i].batch = items[i - 1].batch;
    }
}

void changes_list(struct changes *changes, const struct spot *was, const struct spot *now,
                  int first, int end)
{
    changes->count = 0;
    changes->items =
        grow(changes->items, &changes->capacity, end - first + 1, sizeof *changes->items);
    for (int i = first; i < end; i++)
        if (was[i].glyph != now[i].glyph || batch_of(was[i].style) != batch_of(now[i].style))
            changes->items[changes->count++] = (struct change){i, batch_of(now[i].style)};
    place_blanks(changes, now);
    qsort(changes->items, changes->count, sizeof *changes->items, by_batch);
}
