#include "format/inflate.h"

#include "host/library.h"

#include <zlib.h>
#include <zstd.h>

enum { CHUNK = 16 * 1024, MAX_CONSUMED = 1024 * 1024 };

/* clang-format off */
#define ZLIB_FUNCTIONS(X) X(inflateInit_) X(inflateReset) X(inflate)
#define ZSTD_FUNCTIONS(X) X(ZSTD_createDStream) X(ZSTD_initDStream) X(ZSTD_decompressStream) \
    X(ZSTD_isError)
static struct { ZLIB_FUNCTIONS(LIBRARY_MEMBER) } zlib;
static struct { ZSTD_FUNCTIONS(LIBRARY_MEMBER) } zstd;
/* clang-format on */

static z_stream zlib_decoder;
static ZSTD_DStream *zstd_decoder;

static struct {
    Codec codec;
    Source *source;
    uint64_t offset, end;
    bool cautious, finished;
    size_t used, held;
} stream;
static unsigned char input[CHUNK];

static bool start_zlib(Error *error)
{
    static const char *const names[] = {ZLIB_FUNCTIONS(LIBRARY_NAME) NULL};
    if (!library_load(STRINGS("libz.so.1"), names, &zlib, error))
        return false;
    int status = zlib_decoder.state
                     ? zlib.inflateReset(&zlib_decoder)
                     : zlib.inflateInit_(&zlib_decoder, ZLIB_VERSION, sizeof zlib_decoder);
    return status == Z_OK || error_set(error, "cannot start zlib");
}

static bool start_zstd(Error *error)
{
    static const char *const names[] = {ZSTD_FUNCTIONS(LIBRARY_NAME) NULL};
    if (!library_load(STRINGS("libzstd.so.1"), names, &zstd, error))
        return false;
    if (!zstd_decoder)
        zstd_decoder = zstd.ZSTD_createDStream();
    return (zstd_decoder && !zstd.ZSTD_isError(zstd.ZSTD_initDStream(zstd_decoder))) ||
           error_set(error, "cannot start zstd");
}

bool inflate_start(Codec codec, Source *source, uint64_t offset, uint64_t end, bool cautious,
                   Error *error)
{
    stream.codec = codec;
    stream.source = source;
    stream.offset = offset;
    stream.end = end - offset > MAX_CONSUMED ? offset + MAX_CONSUMED : end;
    stream.cautious = cautious;
    stream.finished = false;
    stream.used = stream.held = 0;
    return codec == CODEC_ZLIB ? start_zlib(error) : start_zstd(error);
}

static bool refill(void)
{
    size_t size = stream.cautious ? SOURCE_PAGE - stream.offset % SOURCE_PAGE : CHUNK;
    if (size > stream.end - stream.offset)
        size = (size_t)(stream.end - stream.offset);
    if (!size || !source_read(stream.source, stream.offset, input, size))
        return false;
    stream.offset += size;
    stream.used = 0;
    stream.held = size;
    return true;
}

/* Both return how many bytes they made, and finish the stream at its end or at damage. */
static size_t step_zlib(unsigned char *bytes, size_t size)
{
    zlib_decoder.next_in = input + stream.used;
    zlib_decoder.avail_in = (uInt)(stream.held - stream.used);
    zlib_decoder.next_out = bytes;
    zlib_decoder.avail_out = (uInt)size;
    int status = zlib.inflate(&zlib_decoder, Z_SYNC_FLUSH);
    stream.finished = status != Z_OK && status != Z_BUF_ERROR;
    stream.used = stream.held - zlib_decoder.avail_in;
    return size - zlib_decoder.avail_out;
}

static size_t step_zstd(void *bytes, size_t size)
{
    ZSTD_inBuffer from = {input, stream.held, stream.used};
    ZSTD_outBuffer to = {bytes, size, 0};
    size_t hint = zstd.ZSTD_decompressStream(zstd_decoder, &to, &from);
    stream.finished = !hint || zstd.ZSTD_isError(hint);
    stream.used = from.pos;
    return to.pos;
}

bool inflate_read(void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        if (stream.finished)
            return false;
        unsigned char *rest = (unsigned char *)bytes + done;
        done += stream.codec == CODEC_ZLIB ? step_zlib(rest, size - done)
                                           : step_zstd(rest, size - done);
        if (done < size && stream.used == stream.held && !refill())
            return false;
    }
    return true;
}
