/* Stands in for jansson.c in a build without that library. */
#include "editors/tree.h"

struct node *json_parse(struct forest *forest, const char *text, struct text *error)
{
    (void)forest;
    (void)text;
    LACKS(error, "a level in JSON", "Jansson", "libjansson-dev");
    return NULL;
}
