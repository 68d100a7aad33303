#include "format/compressed.h"

#include "format/archive.h"
#include "host/file.h"

#include <unistd.h>

enum { CHUNK = 64 * 1024 };

static bool is_compressed(int fd)
{
    char start[5] = "";
    return pread(fd, start, sizeof start - 1, 0) > 0 &&
           (text_starts(start, "\x1f\x8b") || text_equal(start, "\xfd\x37zX") ||
            text_equal(start, "\x28\xb5\x2f\xfd"));
}

static bool read_plain(int fd, const char *path, size_t limit, Buffer *text, Error *error)
{
    char chunk[CHUNK];
    off_t size = lseek(fd, 0, SEEK_END), skipped = size > (off_t)limit ? size - (off_t)limit : 0;
    while (text->length < limit) {
        ssize_t got = pread(fd, chunk, sizeof chunk, skipped + (off_t)text->length);
        if (got < 0)
            return error_from_errno(error, path);
        if (!got)
            break;
        buffer_add_bytes(text, chunk, (size_t)got);
    }
    return !skipped || error_set(error, "%s: only its last %s were read", path, text_size(limit));
}

static bool expand(int fd, const char *path, size_t limit, Buffer *text, Error *error)
{
    char chunk[CHUNK];
    Archive *archive = archive_open_stream(path, fd, limit, error);
    if (!archive)
        return false;
    size_t got = archive_next(archive) ? sizeof chunk : 0;
    while (got == sizeof chunk) {
        got = archive_stream(archive, chunk, sizeof chunk);
        buffer_add_bytes(text, chunk, got);
    }
    return archive_close(archive, error);
}

bool compressed_read(const char *path, size_t limit, Buffer *text, Error *error)
{
    *text = (Buffer){0};
    int fd = host_open_file(path, error);
    if (fd < 0)
        return false;
    bool whole = is_compressed(fd) ? expand(fd, path, limit, text, error)
                                   : read_plain(fd, path, limit, text, error);
    close(fd);
    return whole;
}

char *take_line(const Buffer *text, size_t *offset)
{
    if (*offset >= text->length)
        return NULL;
    char *line = text->bytes + *offset, *end = memchr(line, '\n', text->length - *offset);
    *offset = end ? (size_t)(end + 1 - text->bytes) : text->length;
    if (end)
        *end = '\0';
    return line;
}
