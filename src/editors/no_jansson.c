/* Stands in for jansson.c in a build without that library. */
#include "editors/tree.h"

struct node *json_parse(struct node_pool *pool, const char *text, struct text *error)
{
    (void)pool;
    (void)text;
    LACKS(error, "a level in JSON", "Jansson", "libjansson-dev");
    return NULL;
}
