#include "unit.h"

#include "format/archive.h"

static const ArchiveLimits ample = {100, 1 << 20};
static const char zeros[100000];

static Buffer pack_two(const char *first_name, const void *bytes, size_t size)
{
    ArchiveFile first = {first_name, bytes, size}, second = {"./b/zeros", zeros, sizeof zeros};
    List files = {0};
    list_add(&files, &first);
    list_add(&files, &second);
    Buffer packed;
    assert_true(archive_pack(files, &packed, NULL));
    return packed;
}

/* Why reading every entry fails, or NULL. */
static const char *failure(Buffer packed, ArchiveLimits limits, size_t entry_limit)
{
    Error error = {0};
    Buffer content;
    Archive *archive = archive_open_bytes("x.tgz", packed.bytes, packed.length, limits, &error);
    while (archive && archive_next(archive))
        archive_content(archive, entry_limit, &content);
    return archive && archive_close(archive, &error) ? NULL : error.message;
}

static void reads_what_it_packed(void **state)
{
    Buffer packed = pack_two("größe.txt", "hello", 5), content;
    Archive *archive = archive_open_bytes("x", packed.bytes, packed.length, ample, NULL);
    assert_string_equal(archive_next(archive)->path, "größe.txt");
    assert_true(archive_content(archive, 5, &content));
    assert_string_equal(buffer_text(&content), "hello");
    const ArchiveEntry *second = archive_next(archive);
    assert_string_equal(second->path, "b/zeros");
    assert_true(second->is_file);
    assert_int_equal(second->size, sizeof zeros);
    assert_null(archive_next(archive));
    assert_null(archive_next(archive));
    assert_true(archive_close(archive, NULL));
}

static void streams_an_archive_inside_another(void **state)
{
    Buffer inner_bytes = pack_two("deep", "x", 1);
    Buffer packed = pack_two("data.tar.gz", inner_bytes.bytes, inner_bytes.length);
    Archive *outer = archive_open_bytes("x", packed.bytes, packed.length, ample, NULL);
    assert_non_null(archive_next(outer));
    Archive *inner = archive_open_entry(outer, ample, NULL);
    assert_string_equal(archive_next(inner)->path, "deep");
    assert_true(archive_close(inner, NULL));
    assert_string_equal(archive_next(outer)->path, "b/zeros");
    assert_true(archive_close(outer, NULL));
}

static void refuses_what_passes_a_limit(void **state)
{
    Buffer packed = pack_two("a", "hello", 5);
    assert_null(failure(packed, (ArchiveLimits){2, sizeof zeros + 5}, sizeof zeros));
    assert_contains(failure(packed, (ArchiveLimits){1, 1 << 20}, 1 << 20), "limit of 1 entries");
    assert_contains(failure(packed, (ArchiveLimits){2, sizeof zeros + 4}, 1 << 20), "expands to");
    assert_contains(failure(packed, ample, 100), "x.tgz: b/zeros is larger");
}

static void names_a_damaged_archive(void **state)
{
    Buffer packed = pack_two("a", "hello", 5);
    packed.length /= 2;
    assert_contains(failure(packed, ample, 1 << 20), "x.tgz: not a readable archive");
    assert_contains(failure((Buffer){0}, ample, 1), "x.tgz: not a readable archive");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_what_it_packed),
        cmocka_unit_test(streams_an_archive_inside_another),
        cmocka_unit_test(refuses_what_passes_a_limit),
        cmocka_unit_test(names_a_damaged_archive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
