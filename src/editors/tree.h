/* Every format as one kind of tree. An attribute, a member and an element are each a child. */
#ifndef SCURRY_EDITORS_TREE_H
#define SCURRY_EDITORS_TREE_H

#include "base/text.h"

enum { DEEPEST_NESTING = 100, MOST_NODES = 4000000 };

struct node {
    const char *name; /* "" for an item of an array */
    char *text;       /* or NULL */
    bool is_quoted;   /* the text is a string, in a format whose parser tells */
    struct node *first, *last, *next, *parent;
    uint32_t *numbers; /* a list of tiles, in place of a child for each */
    int number_count, number_capacity;
    int length, capacity; /* of the text */
    struct node *older;   /* in its pool */
};

/* Starts zeroed. It owns the nodes of any number of trees. */
struct node_pool {
    struct node *newest;
    int count;
};

/* Each is NULL on an error. */
struct node *xml_parse(struct node_pool *pool, const char *text, struct text *error);
struct node *json_parse(struct node_pool *pool, const char *text, struct text *error);

/* Whether another node may be added at that depth. */
bool node_pool_has_room(const struct node_pool *pool, int depth, struct text *error);
struct node *node_pool_add(struct node_pool *pool, struct node *parent, const char *name);
void node_pool_free(struct node_pool *pool);

void node_add_text(struct node *node, const char *text, int length);
void node_add_number(struct node *node, uint32_t number);

/* These take NULL for a node with nothing in it. */
const struct node *node_first(const struct node *node);
const struct node *node_child(const struct node *node, const char *name);
const char *node_text(const struct node *node, const char *name); /* "" if there is none */
double node_number(const struct node *node, const char *name, double otherwise); /* within 2^32 */
int node_int(const struct node *node, const char *name); /* held within 2^28 of 0 */
double node_item(const struct node *list, int index);

bool node_is(const struct node *node, const char *name);

/* NOLINTBEGIN(bugprone-macro-parentheses): the child is declared */
#define EACH_CHILD(child, parent)                                                                  \
    for (const struct node *child = node_first(parent); (child); (child) = (child)->next)

/* NOLINTEND(bugprone-macro-parentheses) */

/* The error of a build that lacks a library. */
#define LACKS(error, what, library, package)                                                       \
    text_set(error, what " needs " library ", which this scurry was built without; "               \
                         "install " package " ('make deps'), and build it again")

#endif
