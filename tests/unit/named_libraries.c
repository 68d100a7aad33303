#include "unit.h"

#include "base/text.h"
#include "elf/named_libraries.h"

static const char *names_in(const char *bytes, size_t size)
{
    Source source;
    source_of_bytes(&source, "program", bytes, size);
    return strings_join(libraries_named_in(&source, "libhip.so"), " ");
}

static void a_name_keeps_its_folder_and_version(void **state)
{
    static const char bytes[] = "libhip.so\0xlibhip.so.7\0see /opt/lib/libhip.so.6: no\0libhip.so";
    (void)state;
    assert_string_equal(names_in(bytes, sizeof bytes - 1),
                        "libhip.so libhip.so.7 /opt/lib/libhip.so.6");
}

static void a_name_is_found_across_two_reads(void **state)
{
    enum { READ = 256 * 1024 };
    static const char name[] = "/lib/libhip.so.7";
    static char bytes[2 * READ];
    (void)state;
    for (size_t at = READ - 2 * sizeof name; at <= READ; at++) {
        memcpy(bytes + at, name, sizeof name);
        assert_string_equal(names_in(bytes, sizeof bytes), name);
        memset(bytes + at, 0, sizeof name);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_name_keeps_its_folder_and_version),
                                       cmocka_unit_test(a_name_is_found_across_two_reads)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
