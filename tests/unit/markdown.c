#include "unit.h"

#include "report/markdown.h"

static void text_cannot_become_markup(void **state)
{
    assert_string_equal(markdown_text("[a](http://b) <i> `c` *d* | #1"),
                        "\\[a\\](http\\://b) \\<i\\> \\`c\\` \\*d\\* \\| \\#1");
    assert_string_equal(markdown_text("a\n# b\033[2J"), "a\\\\x0a\\# b\\\\x1b\\[2J");
    assert_string_equal(markdown_text("    - @team www.a.example"),
                        "\\- @&#8203;team www\\.a.example");
    assert_string_equal(markdown_text("1. _a_"), "1\\. \\_a\\_");
}

static void ordinary_text_stays_readable(void **state)
{
    assert_string_equal(markdown_text("6.4.1: HSA_XNACK=1 (gfx90a:xnack-)"),
                        "6.4.1: HSA_XNACK=1 (gfx90a:xnack-)");
}

static void code_cannot_close_its_span(void **state)
{
    assert_string_equal(markdown_code("a*b"), "`a*b`");
    assert_string_equal(markdown_code("`a``"), "```` `a`` ````");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_cannot_become_markup),
        cmocka_unit_test(ordinary_text_stays_readable),
        cmocka_unit_test(code_cannot_close_its_span),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
