#include "unit.h"

#include "base/text.h"
#include "host/file.h"
#include "host/root.h"
#include "host/write.h"

#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/xattr.h>
#include <unistd.h>

static const char *scratch;

static const char *outside(const char *path)
{
    return text_format("%s/root%s", scratch, path);
}

static bool put(const char *path, const char *text, Error *error)
{
    return host_write(path, text, strlen(text), 0644, error);
}

static int make_root(void **state)
{
    scratch = mkdtemp(text_format("%s/write.XXXXXX", text_or(getenv("TMPDIR"), "/tmp")));
    return !native_make_folders(outside("/etc/"), 0755, NULL) || !host_set_root(outside(""), NULL);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *where)
{
    return remove(path);
}

static int remove_root(void **state)
{
    return nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void keeps_mode_owner_and_attributes(void **state)
{
    struct stat status;
    char value[8] = "";
    uid_t owner = geteuid() ? geteuid() : 1234;
    assert_true(put("/etc/a", "old", NULL));
    assert_int_equal(chown(outside("/etc/a"), owner, (gid_t)-1) | chmod(outside("/etc/a"), 0640),
                     0);
    bool has_attributes = setxattr(outside("/etc/a"), "user.note", "kept", 4, 0) == 0;
    assert_true(put("/etc/a", "new", NULL));
    assert_string_equal(host_read("/etc/a", 9, NULL), "new");
    assert_true(host_stat("/etc/a", &status));
    assert_int_equal(status.st_mode & 07777, 0640);
    assert_int_equal(status.st_uid, owner);
    getxattr(outside("/etc/a"), "user.note", value, sizeof value);
    assert_string_equal(value, has_attributes ? "kept" : "");
}

static void a_link_stays_a_link(void **state)
{
    assert_true(host_make_folders("/dot/files", 0755, NULL));
    assert_true(host_write_link("/etc/rc", "../dot/files/rc", NULL));
    assert_true(put("/etc/rc", "one", NULL) && put("/etc/rc", "two", NULL));
    assert_string_equal(host_read_link("/etc/rc"), "../dot/files/rc");
    assert_string_equal(host_read("/dot/files/rc", 9, NULL), "two");
    assert_string_equal(host_final_name("/etc/rc"), "/dot/files/rc");
}

static void no_link_leads_outside_the_root(void **state)
{
    assert_true(host_write_link("/etc/up", "../../escaped", NULL));
    assert_true(host_write_link("/etc/absolute", text_format("%s/escaped", scratch), NULL));
    assert_true(host_write_link("/etc/folder", scratch, NULL));
    assert_true(put("/etc/up", "x", NULL));
    assert_false(put("/etc/absolute", "x", NULL));
    assert_false(put("/etc/folder/escaped", "x", NULL));
    assert_false(host_make_folders("/etc/folder/escaped", 0755, NULL));
    assert_false(host_rename("/escaped", "/etc/folder/escaped", NULL));
    assert_true(host_is_file("/escaped"));
    assert_int_equal(access(text_format("%s/escaped", scratch), F_OK), -1);
}

static void refuses_what_it_cannot_keep(void **state)
{
    Error error;
    assert_true(host_write("/etc/locked", "old", 3, 0444, NULL) && put("/etc/twin", "old", NULL));
    assert_int_equal(link(outside("/etc/twin"), outside("/etc/other")), 0);
    assert_true(host_write_link("/etc/loop", "loop", NULL));
    assert_false(put("/etc/locked", "new", &error));
    assert_contains(error.message, "/etc/locked: the file is read-only");
    assert_false(put("/etc/twin", "new", &error));
    assert_contains(error.message, "hard links");
    assert_false(put("/etc/loop", "new", NULL) || put("/etc", "new", NULL));
}

static void a_failed_write_leaves_the_old_file_alone(void **state)
{
    struct rlimit usual;
    assert_true(put("/etc/a", "old", NULL));
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    bool written = put("/etc/a", "too long for the disk", NULL);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(written);
    assert_string_equal(host_read("/etc/a", 9, NULL), "old");
    assert_int_equal(host_list("/etc", NULL).count, 1);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, make_root, remove_root)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(keeps_mode_owner_and_attributes),          TEST(a_link_stays_a_link),
        TEST(no_link_leads_outside_the_root),           TEST(refuses_what_it_cannot_keep),
        TEST(a_failed_write_leaves_the_old_file_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
