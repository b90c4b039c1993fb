/* Stands in for expat.c in a build without that library. */
#include "editors/tree.h"

struct node *xml_parse(struct node_pool *pool, const char *text, struct text *error)
{
    (void)pool;
    (void)text;
    LACKS(error, "a level in XML", "expat", "libexpat1-dev");
    return NULL;
}
