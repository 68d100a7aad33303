/* Archives, through libarchive: tar, ar (so .deb), zip (so .whl), cpio and rpm, either plain or
 * compressed with gzip, xz or zstd. No external program is ever run, and no file is extracted.
 *
 *     Archive *archive = archive_open_bytes(name, bytes, size, limits, error);
 *     for (const ArchiveEntry *entry; archive && (entry = archive_next(archive));)
 *         ...
 *     return archive && archive_close(archive, error);
 */
#pragma once

#include "base/text.h"

typedef struct Archive Archive;

typedef struct {
    size_t entries;
    uint64_t bytes; /* of all entries together, once expanded, whether read or skipped */
} ArchiveLimits;

typedef struct {
    const char *path; /* without a leading "./" or "/"; it may still hold ".." */
    const char *link; /* a symbolic link's text, or NULL */
    bool is_file;     /* a regular file */
    unsigned mode;    /* the permission bits */
    uint64_t size;    /* as declared; 0 where the archive does not say */
} ArchiveEntry;

/* `name` is for messages. The bytes or the descriptor stay the caller's, and must outlive it. */
Archive *archive_open_bytes(const char *name, const void *bytes, size_t size, ArchiveLimits limits,
                            Error *error);
Archive *archive_open_fd(const char *name, int fd, ArchiveLimits limits, Error *error);
/* One compressed file, as an archive with a single entry. */
Archive *archive_open_stream(const char *name, int fd, uint64_t limit, Error *error);
/* Streams the current entry as an archive, such as data.tar.xz in a .deb. Close the inner first. */
Archive *archive_open_entry(Archive *outer, ArchiveLimits limits, Error *error);

/* NULL at the end, and after any failure, which archive_close reports. */
const ArchiveEntry *archive_next(Archive *archive);
/* The next bytes of the current entry. Fewer than `size` only at its end or after a failure. */
size_t archive_stream(Archive *archive, void *bytes, size_t size);
/* The rest of the current entry, followed by a NUL. More than `limit` bytes is a failure. */
bool archive_content(Archive *archive, size_t limit, Buffer *content);
/* False if anything failed since it was opened: damage, or a limit. */
bool archive_close(Archive *archive, Error *error);

typedef struct {
    const char *path;
    const void *bytes;
    size_t size;
} ArchiveFile;

/* A .tar.gz of the ArchiveFile list. It records no owner and no time. */
bool archive_pack(List files, Buffer *packed, Error *error);
