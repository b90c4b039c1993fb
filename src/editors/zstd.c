#include "editors/unpack.h"

#include <zstd.h>
#include <zstd_errors.h>

enum unpacking unpack_zstd(struct bytes from, struct bytes to, struct text *error)
{
    (void)error;
    const size_t size = ZSTD_decompress(to.data, to.size, from.data, from.size);
    if (size == to.size)
        return UNPACKED;
    return ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall ? TOO_LONG : DAMAGED;
}
