/* The nodes that a search has yet to expand. The cheapest comes first, and of those the newest. */
#ifndef SCURRY_SEARCH_OPEN_LIST_H
#define SCURRY_SEARCH_OPEN_LIST_H

#include "search/packing.h"

/* Starts zeroed. A search has few costs at a time, and most new ones are near the least. */
struct open_list {
    struct bucket {
        int64_t cost;
        struct words nodes;
    } * buckets; /* none is empty, and the cheapest is last */
    int count, capacity;
    size_t node_count;
};

void open_list_push(struct open_list *open, int64_t cost, int node);

/* Moves up to `most` nodes of the least cost into the batch, in place of what that held. */
void open_list_take(struct open_list *open, int most, struct words *batch);
void open_list_free(struct open_list *open);

static inline int64_t open_list_least(const struct open_list *open)
{
    return open->buckets[open->count - 1].cost;
}

#endif
