#include "unit.h"

#include "base/text.h"
#include "rules/outline.h"

static const char *entries_text(const IniSection *section)
{
    Strings lines = {0};
    FOR_EACH (const IniEntry, entry, section->entries)
        strings_add(&lines, text_format("%d:%s=%s", entry->line, entry->key, entry->value));
    return strings_join(lines, "|");
}

static void an_outline_grows_into_the_whole_section(void **state)
{
    const char *text =
        "# a\n[a]\ntitle = x\n  [y] z\nwhen = b\n# c\n  and c\nwhence = d\n  e\n\n[b]\nwhen=f";
    List sections = {0};
    assert_true(ini_read_outline("f", text, strlen(text), STRINGS("when"), &sections, NULL));
    assert_string_equal(entries_text(sections.items[0]), "5:when=b and c");
    assert_string_equal(entries_text(sections.items[1]), "12:when=f");
    ini_read_rest(sections.items[0]);
    assert_string_equal(entries_text(sections.items[0]),
                        "3:title=x [y] z|5:when=b and c|8:whence=d e");
}

static void every_outlined_rule_becomes_the_checked_one(void **state)
{
    const RuleSet *outlined = rules_outlined(NULL);
    FOR_EACH (Rule, rule, outlined->rules) {
        const Kind *each = rule->each;
        rule_need_condition(rule);
        rule_need_all(rule);
        assert_ptr_equal(rule->each, each);
    }
    const RuleSet *whole = rules_get(NULL);
    assert_int_equal(outlined->rules.count, whole->rules.count);
    for (size_t i = 0; i < whole->rules.count; i++) {
        const Rule *late = outlined->rules.items[i], *early = whole->rules.items[i];
        assert_string_equal(entries_text(late->section), entries_text(early->section));
        assert_int_equal(late->layer, early->layer);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_outline_grows_into_the_whole_section),
        cmocka_unit_test(every_outlined_rule_becomes_the_checked_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
