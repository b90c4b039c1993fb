/* Compressed layers. */
#ifndef SCURRY_EDITORS_UNPACK_H
#define SCURRY_EDITORS_UNPACK_H

#include "base/text.h"

struct bytes {
    uint8_t *data;
    size_t size;
};

enum unpacking { UNPACKED, TOO_LONG, DAMAGED, NO_LIBRARY };

/* Each must fill `to` exactly, and never writes more. Only NO_LIBRARY sets the error. */
enum unpacking unpack_zlib(struct bytes from, struct bytes to, struct text *error); /* or gzip */
enum unpacking unpack_zstd(struct bytes from, struct bytes to, struct text *error);

#endif
