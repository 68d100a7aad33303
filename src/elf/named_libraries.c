#include "elf/named_libraries.h"

#include "base/text.h"

enum { CHUNK = 256 * 1024, LONGEST_NAME = 256, MAX_MENTIONS = 64 };
static const uint64_t size_limit = 1ULL << 30;

static bool is_name_byte(unsigned char byte)
{
    return byte &&
           strchr("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._+-", byte);
}

/* The whole name around the stem at `offset`, with its folder and its version. */
static const char *name_around(Source *source, uint64_t offset, const char *stem)
{
    unsigned char byte;
    uint64_t start = offset;
    while (start && offset - start < LONGEST_NAME && source_read(source, start - 1, &byte, 1) &&
           is_name_byte(byte))
        start--;
    Buffer name = {0};
    for (uint64_t at = start;
         name.length < 2 * LONGEST_NAME && source_read(source, at, &byte, 1) && is_name_byte(byte);
         at++)
        buffer_add_bytes(&name, &byte, 1);
    const char *path = strchr(buffer_text(&name), '/');
    return path ? path : strstr(buffer_text(&name), stem);
}

Strings libraries_named_in(Source *source, const char *stem)
{
    static char chunk[CHUNK];
    Strings names = {0};
    size_t length = strlen(stem), mentions = 0;
    uint64_t end = source->size < size_limit ? source->size : size_limit;
    for (uint64_t offset = 0; offset < end; offset += CHUNK - length) {
        size_t size = end - offset < CHUNK ? (size_t)(end - offset) : CHUNK;
        if (!source_read(source, offset, chunk, size))
            break;
        const char *hit = memmem(chunk, size, stem, length);
        while (hit) {
            if (++mentions > MAX_MENTIONS)
                return names;
            strings_add_unique(&names, name_around(source, offset + (size_t)(hit - chunk), stem));
            hit = memmem(hit + length, (size_t)(chunk + size - hit) - length, stem, length);
        }
    }
    return names;
}
