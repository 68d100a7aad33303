#include "unit.h"

#include "format/boot_config.h"
#include "packages/transaction.h"

#define assert_words(strings, expected) assert_string_equal(strings_join(strings, "|"), expected)

static void splits_as_the_kernel_does(void **state)
{
    assert_words(cmdline_words(" ro\ta=\"b c\" \"d=e\"\r\n-- nomodeset"), "ro|a=b c|d=e");
    assert_true(parameters_have(STRINGS("vfio_pci.ids=1"), "vfio-pci.ids=1"));
    assert_false(parameters_have(STRINGS("a=b_c"), "a=b-c"));
}

static void removes_whole_words_only(void **state)
{
    assert_string_equal(
        cmdline_without("iommu=pt amd_iommu=pt iommu=pt,x iommu=pt", "iommu=pt", false),
        "amd_iommu=pt iommu=pt,x");
    assert_string_equal(cmdline_without("A='nomodeset'", "nomodeset", true), "A=''");
    assert_string_equal(cmdline_without("A=nomodeset", "nomodeset", true), "A=");
    assert_string_equal(cmdline_without("A=\"a=nomodeset\"", "nomodeset", true),
                        "A=\"a=nomodeset\"");
}

static void a_later_grub_file_extends_or_overrides(void **state)
{
    GrubDefaults defaults = {0};
    grub_defaults_read(
        &defaults,
        "#GRUB_CMDLINE_LINUX=no\nX=x\nGRUB_CMDLINE_LINUX='a'\nGRUB_CMDLINE_LINUX_DEFAULT=\"b \\\n c\"\n");
    assert_words(grub_defaults_parameters(&defaults), "a|b|c");
    grub_defaults_read(
        &defaults,
        "GRUB_CMDLINE_LINUX=\"${GRUB_CMDLINE_LINUX} $X\"\nexport GRUB_CMDLINE_LINUX_DEFAULT=d");
    assert_words(grub_defaults_parameters(&defaults), "a|x|d");
}

static void reads_menus_and_entries(void **state)
{
    Strings found;
    assert_true(grub_menu_parameters(
        "linux_gfx_mode=a b\n\tlinux\t/vmlinuz ro\nlinux /old single\n", &found));
    assert_words(found, "ro");
    assert_false(grub_menu_parameters("blscfg\n", &found));
    assert_true(boot_entry_parameters("options a\r\noptions $kernelopts\r\n", "kernelopts=b=c d\n",
                                      &found));
    assert_words(found, "a|$kernelopts|b=c|d");
    assert_false(boot_entry_parameters("options $kernelopts\n", NULL, &found));
    assert_true(kernelstub_parameters(
        "{\"default\":{\"kernel_options\":[\"a\"]},\"user\":{\"kernel_options\":[\"b\",\"c\"]}}",
        &found));
    assert_words(found, "b|c");
    assert_false(kernelstub_parameters("{", &found));
    assert_words(kernel_cmdline_parameters("# no\na\nb\n"), "a|b");
}

static void finds_what_a_transaction_removes(void **state)
{
    const char *dnf =
        "Installing:\n new  x86_64 1-1 base 1 k\n     replacing old.x86_64 0-1\nRemoving:\n a  x86_64 1-1 @base 1 k\n"
        "Removing dependent packages:\n b-long-name\n    x86_64 1-1 @base 1 k\n\nTransaction Summary:\n Removing: 2 packages\n";
    const char *zypper =
        "The following NEW package is going to be installed:\n  new\n\nThe following 3 packages are going to be REMOVED:\n  a b\n  c\n\n3 packages to remove.\n";
    assert_words(transaction_parse("apt", "Inst new (1)\nRemv a:i386 [1]\nPurg b [2]\n").removed,
                 "a|b");
    assert_words(transaction_parse("dnf", dnf).removed, "a|b-long-name");
    assert_true(transaction_parse("dnf", dnf).understood);
    assert_false(transaction_parse("dnf", "No match for argument: a\n").understood);
    assert_words(transaction_parse("zypper", zypper).removed, "a|b|c");
    assert_words(transaction_parse("pacman", "install:new\nremove:a\n").removed, "a");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(splits_as_the_kernel_does),
        cmocka_unit_test(removes_whole_words_only),
        cmocka_unit_test(a_later_grub_file_extends_or_overrides),
        cmocka_unit_test(reads_menus_and_entries),
        cmocka_unit_test(finds_what_a_transaction_removes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
