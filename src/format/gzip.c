#include "format/gzip.h"

#include "base/text.h"
#include "host/library.h"

#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_WRAPPER = 16 };

#define FUNCTIONS(X) X(inflateInit2_) X(inflate) X(inflateEnd)
static struct {
    FUNCTIONS(LIBRARY_MEMBER)
} zlib;

bool gzip_is(const void *bytes, size_t size)
{
    return size >= 2 && memcmp(bytes, "\x1f\x8b", 2) == 0;
}

bool gzip_verify(const void *bytes, size_t size, size_t limit, Error *error)
{
    static const char *const names[] = {FUNCTIONS(LIBRARY_NAME) NULL};
    if (!library_load(STRINGS("libz.so.1"), names, &zlib, error))
        return false;
    unsigned char discarded[32 * 1024];
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)size};
    int status = zlib.inflateInit2_(&stream, MAX_WBITS + GZIP_WRAPPER, ZLIB_VERSION, sizeof stream);
    while (status == Z_OK && stream.total_out <= limit) {
        stream.next_out = discarded;
        stream.avail_out = sizeof discarded;
        status = zlib.inflate(&stream, Z_NO_FLUSH);
    }
    const char *cause = text_or(stream.msg, "zlib gave no reason");
    zlib.inflateEnd(&stream);
    if (stream.total_out > limit)
        return error_set(error, "expands to more than the limit of %s", text_size(limit));
    if (status == Z_BUF_ERROR)
        return error_set(error, "the file is truncated");
    if (status != Z_STREAM_END)
        return error_set(error, "the file is damaged: %s", cause);
    return !gzip_is(stream.next_in, stream.avail_in) ||
           error_set(error, "it is several gzip files joined together");
}
