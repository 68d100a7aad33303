#include "gpucode/bundle.h"

#include "format/inflate.h"
#include "gpucode/target_id.h"

static const char plain_magic[] = "__CLANG_OFFLOAD_BUNDLE__", compressed_magic[] = "CCOB";

enum { MAX_ENTRIES = 256, MAX_ID = 255, MAX_TARGETS = 512, MAX_BUNDLES = 100000, ALIGNMENT = 4096 };

typedef struct {
    Source *source;
    uint64_t start, room; /* where it starts, and how long it may be */
    uint64_t size;        /* once it was read; 0 where its format does not say */
    uint64_t cursor;
    bool compressed;
    Strings *targets;
    Error *error;
} Bundle;

bool bundle_starts_at(Source *source, uint64_t offset)
{
    return source_starts(source, offset, compressed_magic) ||
           source_starts(source, offset, plain_magic);
}

static bool damaged(const Bundle *bundle, const char *cause)
{
    return error_set(bundle->error, "%s: damaged offload bundle at byte %ju: %s",
                     bundle->source->name, (uintmax_t)bundle->start, cause);
}

static bool take(Bundle *bundle, void *bytes, size_t size)
{
    uint64_t at = bundle->start + bundle->cursor;
    bundle->cursor += size;
    return bundle->compressed
               ? inflate_read(bytes, size)
               : bundle->cursor <= bundle->room && source_read(bundle->source, at, bytes, size);
}

static bool take_number(Bundle *bundle, size_t size, uint64_t *number)
{
    unsigned char bytes[8];
    if (!take(bundle, bytes, size))
        return false;
    *number = little_endian(bytes, size);
    return true;
}

/* An entry's ID is such as hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-. */
static bool add_target(const Bundle *bundle, const char *id)
{
    const char *triple_end = strstr(id, "-amd-amdhsa");
    if (!triple_end)
        return true;
    const char *target = strstr(triple_end, "-gfx");
    target = target ? target + 1 : strstr(triple_end, "amdgcnspirv");
    if (strings_has(*bundle->targets, target))
        return true;
    if (!target_id_is_valid(target))
        return damaged(bundle, "an entry names no valid target");
    if (bundle->targets->count >= MAX_TARGETS)
        return damaged(bundle, text_format("more than the limit of %d targets", MAX_TARGETS));
    strings_add(bundle->targets, text_copy(target));
    return true;
}

/* `room` is the most that the expanded bundle may span, and `end` how much it does. */
static bool read_table(Bundle *bundle, uint64_t room, uint64_t *end)
{
    char id[MAX_ID + 1];
    uint64_t count, offset, size, id_length;
    if (!take(bundle, id, strlen(plain_magic)) ||
        memcmp(id, plain_magic, strlen(plain_magic)) != 0 || !take_number(bundle, 8, &count))
        return damaged(bundle, "its header cannot be read");
    if (count > MAX_ENTRIES)
        return damaged(bundle, text_format("more than the limit of %d entries", MAX_ENTRIES));
    for (*end = 0; count; count--) {
        if (!take_number(bundle, 8, &offset) || !take_number(bundle, 8, &size) ||
            !take_number(bundle, 8, &id_length) || id_length > MAX_ID ||
            !take(bundle, id, (size_t)id_length))
            return damaged(bundle, "its table cannot be read");
        id[id_length] = '\0';
        if (!size)
            continue;
        if (offset > room || size > room - offset)
            return damaged(bundle, "an entry lies past its end");
        if (offset + size > *end)
            *end = offset + size;
        if (!add_target(bundle, id))
            return false;
    }
    if (bundle->cursor > *end)
        *end = bundle->cursor;
    return true;
}

static bool read_compressed(Bundle *bundle)
{
    uint64_t version, method, expanded, hash, end;
    bundle->cursor = strlen(compressed_magic);
    if (!take_number(bundle, 2, &version) || !take_number(bundle, 2, &method))
        return damaged(bundle, "its header is cut off");
    if (version < 1 || version > 3 || method > CODEC_ZSTD)
        return error_set(bundle->error,
                         "%s: an offload bundle has the unknown version %ju or compression %ju",
                         bundle->source->name, (uintmax_t)version, (uintmax_t)method);
    size_t width = version == 3 ? 8 : 4;
    if ((version > 1 && !take_number(bundle, width, &bundle->size)) ||
        !take_number(bundle, width, &expanded) || !take_number(bundle, 8, &hash))
        return damaged(bundle, "its header is cut off");
    if (version > 1 && (bundle->size < bundle->cursor || bundle->size > bundle->room))
        return damaged(bundle, "it is cut off");
    Error cause;
    if (!inflate_start((Codec)method, bundle->source, bundle->start + bundle->cursor,
                       bundle->start + (version > 1 ? bundle->size : bundle->room), version == 1,
                       &cause))
        return error_set(bundle->error, "%s: %s", bundle->source->name, cause.message);
    bundle->compressed = true;
    return read_table(bundle, expanded, &end);
}

static bool read_bundle(Bundle *bundle)
{
    if (source_starts(bundle->source, bundle->start, compressed_magic))
        return read_compressed(bundle);
    return read_table(bundle, bundle->room, &bundle->size);
}

/* The first page at or after `offset` that starts a bundle, or `end`. */
static uint64_t seek_bundle(Source *source, uint64_t offset, uint64_t end)
{
    char byte;
    offset += -offset % ALIGNMENT;
    for (; offset < end && source_read(source, offset, &byte, 1); offset += ALIGNMENT)
        if (bundle_starts_at(source, offset))
            return offset;
    return end;
}

static uint64_t skip_zeros(Source *source, uint64_t offset, uint64_t end)
{
    static const unsigned char zeros[SOURCE_PAGE];
    unsigned char bytes[SOURCE_PAGE];
    while (offset < end) {
        size_t size = SOURCE_PAGE - offset % SOURCE_PAGE;
        if (size > end - offset)
            size = (size_t)(end - offset);
        if (!source_read(source, offset, bytes, size))
            break;
        size_t blank = memcmp(bytes, zeros, size) == 0 ? size : 0;
        while (blank < size && !bytes[blank])
            blank++;
        offset += blank;
        if (blank < size)
            break;
    }
    return offset;
}

/* Compilers start each bundle on a page. Where they have, the gap need not be read. */
static uint64_t after_padding(const Bundle *bundle, uint64_t end)
{
    Source *source = bundle->source;
    uint64_t gap = bundle->start + bundle->size, page = gap + -gap % ALIGNMENT;
    bool aligned = bundle->start % ALIGNMENT == 0 && bundle->size > ALIGNMENT && !source->archive;
    return aligned && page < end && bundle_starts_at(source, page) ? page
                                                                   : skip_zeros(source, gap, end);
}

static bool too_many(const Source *source, Error *error)
{
    return error_set(error, "%s: more than the limit of %d offload bundles", source->name,
                     MAX_BUNDLES);
}

bool bundles_read(Source *source, Extent extent, Strings *targets, Error *error)
{
    uint64_t at = extent.offset, end = extent.offset + extent.size;
    for (size_t count = 0; at < end; count++) {
        Bundle bundle = {source, at, end - at, .targets = targets, .error = error};
        if (count == MAX_BUNDLES)
            return too_many(source, error);
        if (!read_bundle(&bundle))
            return false;
        at = bundle.size ? after_padding(&bundle, end) : seek_bundle(source, at + 1, end);
    }
    return true;
}

bool bundles_scan(Source *source, Strings *targets, bool *found, Error *error)
{
    size_t count = 0;
    for (uint64_t at = 0; (at = seek_bundle(source, at, source->size)) < source->size;) {
        Bundle bundle = {source, at, source->size - at, .targets = targets, .error = error};
        if (count++ == MAX_BUNDLES)
            return too_many(source, error);
        if (!read_bundle(&bundle))
            return false;
        at += bundle.size ? bundle.size : 1;
    }
    *found = count > 0;
    return true;
}
