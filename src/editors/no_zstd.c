/* Stands in for zstd.c in a build without that library. */
#include "editors/tree.h"
#include "editors/unpack.h"

enum unpacking unpack_zstd(struct bytes from, struct bytes to, struct text *error)
{
    (void)from;
    (void)to;
    LACKS(error, "a layer in Zstandard", "zstd", "libzstd-dev");
    return NO_LIBRARY;
}
