#include "format/source.h"

#include "host/file.h"
#include "host/watchdog.h"

#include <errno.h>
#include <unistd.h>

void source_of_bytes(Source *source, const char *name, const void *bytes, size_t size)
{
    *source = (Source){.name = name, .size = size, .memory = bytes, .fd = -1};
}

void source_of_entry(Source *source, const char *name, Archive *archive, uint64_t size)
{
    *source = (Source){.name = name, .size = size, .archive = archive, .fd = -1};
}

bool source_open(Source *source, const char *path, Error *error)
{
    struct stat status;
    *source = (Source){.name = path, .fd = host_open_file(path, error)};
    if (source->fd >= 0 && fstat(source->fd, &status) == 0)
        source->size = (uint64_t)status.st_size;
    return source->fd >= 0;
}

void source_close(Source *source)
{
    if (source->fd >= 0)
        close(source->fd);
    source->fd = -1;
}

bool source_holds(const Source *source, uint64_t offset, uint64_t size)
{
    return offset <= source->size && size <= source->size - offset;
}

static size_t read_file(const Source *source, uint64_t offset, void *bytes, size_t size)
{
    ssize_t got = pread(source->fd, bytes, size, (off_t)offset);
    /* A tick of the watchdog: let it decide how long to wait. */
    if (got < 0 && errno == EINTR && lseek(source->fd, (off_t)offset, SEEK_SET) >= 0)
        got = watched_read(source->fd, bytes, size);
    return got < 0 ? 0 : (size_t)got;
}

static size_t read_entry(Source *source, uint64_t offset, void *bytes)
{
    while (source->streamed <= offset) {
        size_t got = archive_stream(source->archive, bytes, SOURCE_PAGE);
        source->streamed += SOURCE_PAGE;
        if (source->streamed > offset)
            return got;
        if (got < SOURCE_PAGE)
            break;
    }
    return 0;
}

/* The bytes from `offset` to the end of its page, and how many they are. */
static const unsigned char *peek(Source *source, uint64_t offset, size_t *size)
{
    *size = 0;
    if (offset >= source->size)
        return NULL;
    if (source->memory) {
        *size = (size_t)(source->size - offset);
        return source->memory + offset;
    }
    size_t within = offset % SOURCE_PAGE;
    uint64_t start = offset - within;
    SourcePage *page = &source->pages[source->recent];
    if (!page->size || page->offset != start)
        page = &source->pages[source->recent ^= 1];
    if (!page->size || page->offset != start) {
        page->offset = start;
        page->size = source->archive ? read_entry(source, start, page->bytes)
                                     : read_file(source, start, page->bytes, SOURCE_PAGE);
    }
    *size = page->size > within ? page->size - within : 0;
    return *size ? page->bytes + within : NULL;
}

bool source_read(Source *source, uint64_t offset, void *bytes, size_t size)
{
    if (!source_holds(source, offset, size))
        return false;
    if (source->fd >= 0 && size > SOURCE_PAGE)
        return read_file(source, offset, bytes, size) == size;
    for (size_t done = 0, piece; done < size; done += piece) {
        const unsigned char *held = peek(source, offset + done, &piece);
        if (!held)
            return false;
        if (piece > size - done)
            piece = size - done;
        memcpy((char *)bytes + done, held, piece);
    }
    return true;
}

bool source_starts(Source *source, uint64_t offset, const char *magic)
{
    char found[32];
    size_t size = strnlen(magic, sizeof found);
    return source_read(source, offset, found, size) && memcmp(found, magic, size) == 0;
}

const char *source_text(Source *source, uint64_t offset, size_t limit)
{
    Buffer text = {0};
    for (size_t piece; text.length < limit;) {
        const char *held = (const char *)peek(source, offset + text.length, &piece);
        if (!held)
            return NULL;
        if (piece > limit - text.length)
            piece = limit - text.length;
        size_t length = strnlen(held, piece);
        if (length < piece && !text.length)
            return text_slice(held, length);
        buffer_add_bytes(&text, held, length);
        if (length < piece)
            return buffer_text(&text);
    }
    return NULL;
}

uint64_t little_endian(const unsigned char *bytes, size_t size)
{
    uint64_t number = 0;
    while (size--)
        number = number << 8 | bytes[size];
    return number;
}
