#include "unit.h"

#include "packages/package_files.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static Buffer buffer_of(const char *text)
{
    Buffer buffer = {0};
    buffer_add(&buffer, text);
    return buffer;
}

/* As makepkg 7.1 wrote it. */
static void pacmans_record_has_sizes_and_digests(void **state)
{
    Buffer mtree = buffer_of("#mtree\n/set type=file uid=0 gid=0 mode=644\n"
                             "./.PKGINFO time=1798206185.0 size=222 sha256digest=1474\n"
                             "./opt time=1798206185.0 mode=755 type=dir\n"
                             "./opt/link time=1798206185.0 mode=777 type=link link=my\\040data\n"
                             "./opt/my\\040data time=1798206185.0 size=6 sha256digest=54b1\n");
    List files = pacman_recorded_files(&mtree);
    assert_int_equal(files.count, 2);
    const PackagedFile *link = files.items[0], *file = files.items[1];
    assert_int_equal(link->size, -1);
    assert_null(link->digest);
    assert_string_equal(file->path, "/opt/my data");
    assert_int_equal(file->size, 6);
    assert_string_equal(file->digest, "54b1");
}

static void only_a_file_with_another_digest_is_unlike_it(void **state)
{
    char path[] = "/tmp/rocdoctor -x.XXXXXX";
    int fd = mkstemp(path);
    assert_int_equal(write(fd, "abc", 3), 3);
    close(fd);
    Buffer list = buffer_of(text_format("/.\n%s\n/gone\n", path));
    Buffer md5sums =
        buffer_of(text_format("900150983cd24fb0d6963f7d28e17f72  %s\n%032d  gone\n", path + 1, 0));
    List files = dpkg_recorded_files(&list, &md5sums);
    PackagedFile sha256 = {path, 3,
                           "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"};
    list_add(&files, &sha256);
    assert_int_equal(files_unlike_digest(files).count, 0);
    assert_int_equal(truncate(path, 2), 0);
    assert_int_equal(files_unlike_digest(files).count, 2);
    unlink(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pacmans_record_has_sizes_and_digests),
        cmocka_unit_test(only_a_file_with_another_digest_is_unlike_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
