#include "base/arena.h"
#include "packages/package_text.h"
#include "packages/rpm.h"

static bool read_at(void *source, uint64_t offset, void *bytes, size_t length)
{
    const Buffer *file = source;
    return offset + length <= file->length && memcpy(bytes, file->bytes + offset, length);
}

static bool visit(const uint8_t *blob, size_t length, void *context)
{
    RpmPackage package;
    rpm_header_has_file(blob, length, context);
    rpm_header_files(blob, length);
    return rpm_header_read(blob, length, &package);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ArenaMark mark = arena_mark();
    Buffer file = {(char *)data, size, 0};
    const char *text = text_slice(file.bytes, size);
    DpkgReader reader = {.patterns = STRINGS("r*"), .packages = NEW(List)};
    visit(data, size, "/opt/a");
    rpm_ndb_each(read_at, &file, size, visit, "/opt/a");
    pacman_read_desc(text);
    Buffer mtree = {0}, list = {0}, md5sums = {0};
    buffer_add_bytes(&mtree, data, size);
    buffer_add_bytes(&list, data, size);
    buffer_add_bytes(&md5sums, data, size);
    pacman_recorded_files(&mtree);
    dpkg_recorded_files(&list, &md5sums);
    FOR_EACH_TEXT (line, text_lines(text))
        dpkg_read_line(&reader, line);
    arena_release(mark);
    return 0;
}
