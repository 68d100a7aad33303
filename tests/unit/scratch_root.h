/* A fresh, empty root for each test. */
#pragma once

#include "unit.h"

#include "base/path.h"
#include "base/text.h"
#include "host/root.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define ROOT_TEST(test) cmocka_unit_test_setup_teardown(test, make_root, remove_root)

/* Where the root's `path` really is. Its folders are made. */
static inline const char *in_root(const char *path)
{
    char *native = text_format("%s%s", host_root(), path);
    for (char *slash = native; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(native, 0755);
    }
    return native;
}

static inline void put_bytes(const char *path, const void *bytes, size_t length)
{
    FILE *file = fopen(in_root(path), "w");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    fclose(file);
}

static inline void put(const char *path, const char *text)
{
    put_bytes(path, text, strlen(text));
}

static inline void put_link(const char *path, const char *target)
{
    assert_int_equal(symlink(target, in_root(path)), 0);
}

static inline int make_root(void **state)
{
    char *folder = text_format("%s/root?%%#.XXXXXX", text_or(getenv("TMPDIR"), "/tmp"));
    return !mkdtemp(folder) || !host_set_root(folder, NULL);
}

static inline int remove_entry(const char *path, const struct stat *status, int type,
                               struct FTW *place)
{
    return remove(path);
}

static inline int remove_root(void **state)
{
    return nftw(host_root(), remove_entry, 16, FTW_DEPTH | FTW_PHYS) || !host_set_root(NULL, NULL);
}
