/* Stands in for zlib.c in a build without that library. */
#include "editors/tree.h"
#include "editors/unpack.h"

enum unpacking unpack_zlib(struct bytes from, struct bytes to, struct text *error)
{
    (void)from;
    (void)to;
    LACKS(error, "a layer in zlib or gzip", "zlib", "zlib1g-dev");
    return NO_LIBRARY;
}
