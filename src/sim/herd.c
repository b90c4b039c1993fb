#include "sim/herd.h"

#include "base/cpu.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum { ELEMENT = sizeof(float), COMMON_ARRAYS = 4 };

void herd_init(struct herd *herd, const struct kind *kind, struct population *population)
{
    int fields = 0;
    while (kind->fields && kind->fields[fields].name)
        fields++;
    *herd = (struct herd){
        .kind = kind,
        .population = population,
        .salt = hash_string(kind->name),
        .array_count = COMMON_ARRAYS + !kind->headless + fields,
    };
    herd_reserve(herd, 1);
}

void herd_free(struct herd *herd)
{
    free(herd->block);
    *herd = (struct herd){0};
}

static char *element(const struct herd *herd, int array, int agent)
{
    return (char *)herd_array(herd, array) + (size_t)agent * ELEMENT;
}

void herd_reserve(struct herd *herd, int count)
{
    if (count <= herd->capacity)
        return;
    const struct herd old = *herd;
    /* An odd number of cache lines keeps the arrays from competing for the same cache sets. */
    herd->capacity = (divide_up(max_int(count, old.capacity * 3 / 2), MAX_LANES) | 1) * MAX_LANES;
    herd->block = allocate_aligned((size_t)herd->capacity * herd->array_count, ELEMENT);
    for (int array = 0; old.block && array < herd->array_count; array++)
        memcpy(herd_array(herd, array), herd_array(&old, array), (size_t)old.count * ELEMENT);
    free(old.block);

    int array = 0;
    herd->id = herd_array(herd, array++);
    herd->state = herd_array(herd, array++);
    herd->x = herd_array(herd, array++);
    herd->y = herd_array(herd, array++);
    herd->heading = herd->kind->headless ? NULL : herd_array(herd, array++);
    for (int field = 0; array < herd->array_count; field++)
        herd->field[field] = herd_array(herd, array++);
}

int herd_append(struct herd *herd)
{
    herd_reserve(herd, herd->count + 1);
    for (int array = 0; array < herd->array_count; array++)
        memset(element(herd, array, herd->count), 0, ELEMENT);
    return herd->count++;
}

void herd_copy(struct herd *to, const struct herd *from)
{
    herd_reserve(to, from->count);
    to->count = from->count;
    for (int array = 0; array < from->array_count; array++)
        memcpy(herd_array(to, array), herd_array(from, array), (size_t)from->count * ELEMENT);
}

int herd_append_twin(struct herd *herd, int agent)
{
    herd_reserve(herd, herd->count + 1);
    for (int array = 0; array < herd->array_count; array++)
        memcpy(element(herd, array, herd->count), element(herd, array, agent), ELEMENT);
    return herd->count++;
}

void herd_remove(struct herd *herd, const int *agents, int count)
{
    for (int array = 0; array < herd->array_count; array++) {
        for (int i = 0; i < count; i++) {
            const int first = agents[i] + 1, end = i + 1 < count ? agents[i + 1] : herd->count;
            memmove(element(herd, array, first - i - 1), element(herd, array, first),
                    (size_t)(end - first) * ELEMENT);
        }
    }
    herd->count -= count;
}

void id_list_add(struct id_list *list, uint32_t id)
{
    list->id = grow(list->id, &list->capacity, list->count + 1, sizeof id);
    list->id[list->count++] = id;
}

static int compare_ids(const void *a, const void *b)
{
    const uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

int sort_distinct_ids(uint32_t *ids, int count)
{
    if (count > 1)
        qsort(ids, count, sizeof *ids, compare_ids);
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (kept == 0 || ids[i] != ids[kept - 1])
            ids[kept++] = ids[i];
    return kept;
}

int find_id(const uint32_t *ids, int count, uint32_t id)
{
    const uint32_t *found = count > 0 ? bsearch(&id, ids, count, sizeof id, compare_ids) : NULL;
    return found ? (int)(found - ids) : NO_AGENT;
}

int herd_count_state(const struct herd *herd, int state)
{
    int count = 0;
    for (int i = 0; i < herd->count; i++)
        count += herd->state[i] == state;
    return count;
}

static bool is_hashed(const struct herd *herd, const float *array)
{
    for (int f = 0; herd->kind->fields && herd->kind->fields[f].name; f++) {
        if (array == herd->field[f] && herd->kind->fields[f].unhashed)
            return false;
        if (array != herd->field[f] || !herd->kind->fields[f].unhashed_at_zero)
            continue;
        for (int i = 0; i < herd->count; i++)
            if (array[i] != 0)
                return true;
        return false;
    }
    return true;
}

uint64_t herd_hash(const struct herd *herd, uint64_t hash)
{
    for (int array = 0; array < herd->array_count; array++)
        if (is_hashed(herd, herd_array(herd, array)))
            hash = hash_words(hash, herd_array(herd, array), herd->count);
    return hash;
}
