/* The agents of one kind, a field to an array, in the order of their ids. */
#ifndef SCURRY_SIM_HERD_H
#define SCURRY_SIM_HERD_H

#include "sim/behaviour.h"

enum { NO_AGENT = -1, MAX_ARRAYS = 5 + MAX_FIELDS };

struct herd {
    const struct kind *kind;
    struct population *population;
    uint64_t salt; /* from the kind's name, so that its dice are its own */
    bool is_wide;  /* it is of a game's things, and some cover several cells */
    int count;

    /* Each array has room for `capacity`, a whole number of the widest vectors. */
    uint32_t *id;
    int32_t *state;
    float *x, *y;
    float *heading; /* NULL in a headless kind */
    float *field[MAX_FIELDS];

    /* All of them lie one after another in `block`, and have elements of four bytes. */
    char *block;
    int array_count, capacity;
};

void herd_init(struct herd *herd, const struct kind *kind, struct population *population);
void herd_free(struct herd *herd);
void herd_reserve(struct herd *herd, int count);

/* Appends an agent that is all zeros, and returns its index. The arrays may move. */
int herd_append(struct herd *herd);

/* Makes one herd hold the agents of another of its kind. */
void herd_copy(struct herd *to, const struct herd *from);

/* Appends a twin of an agent, id included, and returns its index. */
int herd_append_twin(struct herd *herd, int agent);

/* Removes the agents at the indexes, which must rise, and keeps the order of the rest. */
void herd_remove(struct herd *herd, const int *agents, int count);

/* Starts zeroed. */
struct id_list {
    uint32_t *id;
    int count, capacity;
};

void id_list_add(struct id_list *list, uint32_t id);

/* Sorts them and drops repeats. Returns how many are left. */
int sort_distinct_ids(uint32_t *ids, int count);

/* The index of an id among ids that rise, or NO_AGENT. */
int find_id(const uint32_t *ids, int count, uint32_t id);

int herd_count_state(const struct herd *herd, int state);
uint64_t herd_hash(const struct herd *herd, uint64_t hash);

static inline void *herd_array(const struct herd *herd, int array)
{
    return herd->block + sizeof(float) * (size_t)herd->capacity * (size_t)array;
}

static inline struct cell herd_cell(const struct herd *herd, int agent)
{
    return (struct cell){(int)herd->x[agent], (int)herd->y[agent]};
}

static inline const struct state *herd_state(const struct herd *herd, int agent)
{
    return &herd->kind->states[herd->state[agent]];
}

#endif
