#include "unit.h"

#include "base/arena.h"
#include "base/text.h"
#include "fix/take_back.h"
#include "format/line_edit.h"

#include <stdlib.h>

enum { ROUNDS = 2000, MOST_LINES = 12 };

static const char *take_back_lines(const char *before, const char *after, const char *now)
{
    return take_back_edit(before, after, now, TEXT_LINES);
}

static size_t pick(size_t count)
{
    return (size_t)random() % count;
}

/* Lines that look like the one that is edited, in every form that a file may have. */
static Strings random_lines(void)
{
    static const char *const samples[] = {"deb a jammy main",
                                          "deb a/jammy jammy-updates\r",
                                          "",
                                          "# jammy",
                                          "\t jammy ",
                                          "\xff\xfe jammy",
                                          "[jammy]"};
    const char *lines[MOST_LINES];
    for (size_t i = 0; i < MOST_LINES; i++)
        lines[i] = samples[pick(COUNT(samples))];
    return strings_from(lines, 1 + pick(MOST_LINES));
}

static void other_lines_survive_an_edit(void **state)
{
    srandom(1);
    for (int round = 0; round < ROUNDS; round++) {
        Strings lines = random_lines();
        size_t own = pick(lines.count);
        const char *range = line_range(own + 1, own + 1);
        const LineEdit edits[] = {
            {.ranges = STRINGS(range), .replace = "jammy", .with = "noble"},
            {.ranges = STRINGS(range), .comment_out = STRINGS("deb a jammy main")},
            {.ranges = STRINGS(range)},
        };
        size_t kind = pick(COUNT(edits));
        lines.items[own] = "deb a jammy main";
        const char *edited = line_edit(&edits[kind], strings_join(lines, "\n"));
        lines.items[own] = kind ? "# deb a jammy main" : "deb a noble main";
        assert_string_equal(edited, strings_join(lines, "\n"));
    }
}

static void a_word_is_preferred_to_a_part_of_one(void **state)
{
    LineEdit edit = {.ranges = STRINGS("1"), .replace = "gtt=1", .with = ""};
    assert_string_equal(line_edit(&edit, "options a gtt=12 gtt=1\n"), "options a gtt=12 \n");
    edit = (LineEdit){.ranges = STRINGS("1"), .replace = "/6.4.0", .with = "/6.4"};
    assert_string_equal(line_edit(&edit, "deb a/6.4.0/b c\n"), "deb a/6.4/b c\n");
}

/* Each line is the fix's, or is changed by someone else afterwards, or stays. */
static void later_changes_survive_taking_back(void **state)
{
    static const struct {
        const char *before, *after, *now, *expected;
    } fates[] = {
        {"a@\n", "a@\n", "a@\n", "a@\n"},
        {"a@\r\n", "a@\r\n", "b@\r\n", "b@\r\n"},
        {"a@\n", "a@\n", "", ""},
        {"", "", "\xff c@\n", "\xff c@\n"},
        {"a@\n", "a@\nexport A@=1\n", "a@\nexport A@=1\n", "a@\n"},
        {"a@\n", "a@\nexport A@=1\n", "a@\n", "a@\n"},
        {"a@\nd@\ne@\n", "a@\n# d@\ne@\n", "a@\n# d@\ne@\n", "a@\nd@\ne@\n"},
        {"a@\nd@\ne@\n", "a@\ne@\n", "a@\ne@\n", "a@\nd@\ne@\n"},
        {"a@\nB@=1\ne@\n", "a@\nB@=2\ne@\n", "a@\nB@=1\ne@\n", "a@\nB@=1\ne@\n"},
    };
    srandom(2);
    for (int round = 0; round < ROUNDS; round++) {
        Buffer before = {0}, after = {0}, now = {0}, expected = {0};
        for (size_t line = pick(MOST_LINES); line--;) {
            size_t fate = pick(COUNT(fates));
            const char *number = text_format("%zu", line);
            buffer_add(&before, text_replace(fates[fate].before, "@", number));
            buffer_add(&after, text_replace(fates[fate].after, "@", number));
            buffer_add(&now, text_replace(fates[fate].now, "@", number));
            buffer_add(&expected, text_replace(fates[fate].expected, "@", number));
        }
        const char *once =
            take_back_lines(buffer_text(&before), buffer_text(&after), buffer_text(&now));
        assert_non_null(once);
        assert_string_equal(once, buffer_text(&expected));
        assert_string_equal(take_back_lines(buffer_text(&before), buffer_text(&after), once), once);
    }
}

static void a_rewritten_line_is_not_taken_back(void **state)
{
    assert_null(take_back_lines("a\n", "a\nexport A=1\n", "a\nexport A=2\n"));
    assert_null(take_back_lines("B=\"x y\"\n", "B=\"x\"\n", "B=\"x z\"\n"));
}

static void moved_lines_headings_and_last_lines(void **state)
{
    assert_string_equal(take_back_lines("a\nb\n", "a\nb\nA=1\n", "A=1\na\nb\n"), "a\nb\n");
    assert_string_equal(take_back_lines("", "[Service]\nA=1\n", "[Service]\nA=1\nB=2\n"),
                        "[Service]\nB=2\n");
    assert_string_equal(take_back_lines("a", "a\nA=1\n", "a\nA=1\nb"), "a\nb");
}

static void kernel_parameters_are_taken_back_one_by_one(void **state)
{
    static const char *const cases[][4] = {
        {"A=\"quiet nomodeset\"\n", "A=\"quiet\"\n", "A=\"quiet b\"\n",
         "A=\"quiet b nomodeset\"\n"},
        {"A=\"nomodeset\"\n", "A=\"\"\n", "A='b'\n", "A='b nomodeset'\n"},
        {"A=\"a=1\"\n", "A=\"a=2\"\n", "A=\"a=2 b\"\n", "A=\"b a=1\"\n"},
        {"A=\"a=1\"\n", "A=\"a=2\"\n", "A=\"b a=1\"\n", "A=\"b a=1\"\n"},
        {"quiet\n", "quiet iommu=pt\n", "b quiet iommu=pt\n", "b quiet\n"},
        {"A=\"a=1\"\n", "A=\"a=2\"\n", "A=\"a=3\"\n", "refused"},
        {"A=\"a b\"\n", "A=\"a\"\n", "A=\"a c\" # mine\n", "refused"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_string_equal(
            text_or(take_back_edit(cases[i][0], cases[i][1], cases[i][2], TEXT_KERNEL_PARAMETERS),
                    "refused"),
            cases[i][3]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_lines_survive_an_edit),
        cmocka_unit_test(a_word_is_preferred_to_a_part_of_one),
        cmocka_unit_test(later_changes_survive_taking_back),
        cmocka_unit_test(a_rewritten_line_is_not_taken_back),
        cmocka_unit_test(kernel_parameters_are_taken_back_one_by_one),
        cmocka_unit_test(moved_lines_headings_and_last_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
