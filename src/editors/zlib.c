#include "editors/unpack.h"

#include <zlib.h>

enum unpacking unpack_zlib(struct bytes from, struct bytes to, struct text *error)
{
    (void)error;
    enum { EITHER_HEADER = 32 };
    z_stream stream = {.next_in = from.data,
                       .avail_in = (uInt)from.size,
                       .next_out = to.data,
                       .avail_out = (uInt)to.size};
    if (inflateInit2(&stream, MAX_WBITS + EITHER_HEADER) != Z_OK)
        return DAMAGED;
    const int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (stream.avail_out > 0)
        return DAMAGED;
    if (status == Z_STREAM_END)
        return UNPACKED;
    return status == Z_BUF_ERROR && stream.avail_in > 0 ? TOO_LONG : DAMAGED;
}
