#include "editors/tree.h"

#include "base/memory.h"
#include "base/parse.h"
#include "base/task.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool node_pool_has_room(const struct node_pool *pool, int depth, struct text *error)
{
    if (depth > DEEPEST_NESTING)
        return FAIL(error, "it is nested over %d deep, as no editor's file is", DEEPEST_NESTING);
    if (pool->count >= MOST_NODES)
        return FAIL(error, "it has more than the limit of %s values besides its tiles",
                    text_count(MOST_NODES).chars);
    return pool->count % 1024 != 0 || !task_abandoned() || FAIL(error, "interrupted");
}

struct node *node_pool_add(struct node_pool *pool, struct node *parent, const char *name)
{
    const size_t size = strlen(name) + 1;
    struct node *node = allocate(1, sizeof *node + size);
    node->name = memcpy(node + 1, name, size);
    node->parent = parent;
    node->older = pool->newest;
    pool->newest = node;
    pool->count++;
    if (parent) {
        *(parent->last ? &parent->last->next : &parent->first) = node;
        parent->last = node;
    }
    return node;
}

void node_pool_free(struct node_pool *pool)
{
    while (pool->newest) {
        struct node *node = pool->newest;
        pool->newest = node->older;
        free(node->text);
        free(node->numbers);
        free(node);
    }
    pool->count = 0;
}

void node_add_text(struct node *node, const char *text, int length)
{
    node->text = grow(node->text, &node->capacity, node->length + length + 1, 1);
    memcpy(node->text + node->length, text, length);
    node->length += length;
    node->text[node->length] = '\0';
}

void node_add_number(struct node *node, uint32_t number)
{
    *GROW_TO(node->numbers, node->number_capacity, node->number_count++) = number;
}

const struct node *node_first(const struct node *node)
{
    return node ? node->first : NULL;
}

bool node_is(const struct node *node, const char *name)
{
    return strcmp(node->name, name) == 0;
}

const struct node *node_child(const struct node *node, const char *name)
{
    EACH_CHILD (child, node)
        if (node_is(child, name))
            return child;
    return NULL;
}

const char *node_text(const struct node *node, const char *name)
{
    const struct node *child = node_child(node, name);
    return child && child->text ? child->text : "";
}

/* Held within 2^32 of 0. */
static double node_value(const struct node *node, double otherwise)
{
    double number = 0;
    return node && node->text && parse_double(node->text, &number)
               ? fmax(-0x1p32, fmin(number, UINT32_MAX))
               : otherwise;
}

double node_number(const struct node *node, const char *name, double otherwise)
{
    return node_value(node_child(node, name), otherwise);
}

int node_int(const struct node *node, const char *name)
{
    return (int)fmax(-0x1p28, fmin(node_number(node, name, 0), 0x1p28));
}

double node_item(const struct node *list, int index)
{
    if (list && index < list->number_count)
        return list->numbers[index];
    const struct node *item = node_first(list);
    for (; item && index > 0; index--)
        item = item->next;
    return node_value(item, 0);
}
