#include "packages/recorded_file.h"

#include "base/arena.h"
#include "base/map.h"
#include "format/compressed.h"

enum { MD5_DIGITS = 32, OCTAL_DIGITS = 3 };

List dpkg_recorded_files(const Buffer *list, const Buffer *md5sums)
{
    List files = {0};
    Map digests = {0};
    size_t offset = 0;
    for (char *line; (line = take_line(md5sums, &offset));) {
        if (strspn(line, "0123456789abcdef") != MD5_DIGITS || !text_starts(line + MD5_DIGITS, "  "))
            continue;
        line[MD5_DIGITS] = '\0';
        map_put(&digests, line + MD5_DIGITS + 2, line);
    }
    offset = 0;
    for (const char *line; (line = take_line(list, &offset));) {
        if (line[0] != '/')
            continue;
        PackagedFile file = {line, -1, map_get(&digests, line + 1)};
        list_add(&files, arena_copy(&file, sizeof file));
    }
    return files;
}

/* A space is written \040. */
static const char *unescape_octal(const char *word)
{
    Buffer plain = {0};
    while (*word) {
        char byte = *word++;
        if (byte == '\\' && strspn(word, "01234567") >= OCTAL_DIGITS) {
            byte = (char)text_integer_or(text_slice(word, OCTAL_DIGITS), 8, '?');
            word += OCTAL_DIGITS;
        }
        buffer_add_bytes(&plain, &byte, 1);
    }
    return buffer_text(&plain);
}

static const char *keyword(const char *line, const char *name)
{
    return text_before(text_after(line, name), " ");
}

List pacman_recorded_files(const Buffer *mtree)
{
    List files = {0};
    size_t offset = 0;
    for (const char *line; (line = take_line(mtree, &offset));) {
        /* Names such as ./.PKGINFO are the package's own notes. */
        if (!text_starts(line, "./") || line[2] == '.' || text_contains(line, " type=dir"))
            continue;
        PackagedFile file = {unescape_octal(text_before(line + 1, " ")), -1,
                             keyword(line, " sha256digest=")};
        if (file.digest)
            file.size = text_integer_or(keyword(line, " size="), 10, -1);
        list_add(&files, arena_copy(&file, sizeof file));
    }
    return files;
}
