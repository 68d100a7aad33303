/* Expands the start of a zlib or zstd stream, no further than it is read. */
#pragma once

#include "format/source.h"

typedef enum { CODEC_ZLIB, CODEC_ZSTD } Codec;

/* One stream is open at a time, since the decoders' memory is kept for the next. The stream lies
 * between `offset` and `end`. A cautious one reads no page that it may not need. */
bool inflate_start(Codec codec, Source *source, uint64_t offset, uint64_t end, bool cautious,
                   Error *error);
/* The next `size` bytes, or false. No more than 1 MiB of the stream is ever consumed. */
bool inflate_read(void *bytes, size_t size);
