#include "search/open_list.h"

#include "base/memory.h"

#include <string.h>

void open_list_push(struct open_list *open, int64_t cost, int node)
{
    int at = open->count;
    while (at > 0 && open->buckets[at - 1].cost < cost)
        at--;
    if (at == 0 || open->buckets[at - 1].cost != cost) {
        open->buckets =
            grow(open->buckets, &open->capacity, open->count + 1, sizeof *open->buckets);
        memmove(open->buckets + at + 1, open->buckets + at,
                sizeof *open->buckets * (open->count++ - at));
        open->buckets[at++] = (struct bucket){.cost = cost};
    }
    *words_extend(&open->buckets[at - 1].nodes, 1) = node;
    open->node_count++;
}

void open_list_take(struct open_list *open, int most, struct words *batch)
{
    struct words *nodes = &open->buckets[open->count - 1].nodes;
    for (batch->count = 0; batch->count < most && nodes->count > 0; open->node_count--)
        *words_extend(batch, 1) = nodes->items[--nodes->count];
    if (nodes->count == 0)
        free(open->buckets[--open->count].nodes.items);
}

void open_list_free(struct open_list *open)
{
    while (open->count > 0)
        free(open->buckets[--open->count].nodes.items);
    free(open->buckets);
    *open = (struct open_list){0};
}
