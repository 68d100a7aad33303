#include "unit.h"

#include "base/text.h"
#include "model/facts_json.h"

static Facts *parse(const char *text, Error *error)
{
    return facts_from_json(json_loads(text_replace(text, "'", "\""), 0, NULL), error);
}

static Facts *round_trip(const Facts *facts)
{
    return facts_from_json(json_loads(json_dumps(facts_to_json(facts), 0), 0, NULL), NULL);
}

static void absent_empty_and_unknown_stay_apart(void **state)
{
    Facts *facts = facts_new();
    Record *gpu = facts_add(facts, "gpu", "one");
    fact_set_text(gpu, "name", "");
    fact_set_unknown(gpu, "gfx", "no topology");
    fact_set_int(gpu, "vram", INT64_MAX);
    fact_set_bool(gpu, "kfd", false);
    fact_set_list(facts_single(facts, "kernel"), "parameters", (Strings){0});
    facts_set_incomplete(facts, "log", "not allowed");

    facts = round_trip(facts);
    gpu = facts_find(facts, "gpu", "one");
    assert_string_equal(fact_text(gpu, "name"), "");
    assert_int_equal(fact_value(gpu, "uuid").state, VALUE_ABSENT);
    assert_int_equal(fact_value(gpu, "gfx").state, VALUE_UNKNOWN);
    assert_string_equal(fact_value(gpu, "gfx").text, "no topology");
    assert_true(fact_int(gpu, "vram") == INT64_MAX);
    assert_int_equal(fact_value(gpu, "kfd").state, VALUE_PRESENT);
    assert_int_equal(fact_value(facts_first(facts, "kernel"), "parameters").state, VALUE_PRESENT);
    assert_string_equal(facts->incomplete[schema_kind("log")->index], "not allowed");
    assert_null(facts->incomplete[schema_kind("gpu")->index]);
}

static void links_survive_equal_ids(void **state)
{
    Facts *facts = facts_new();
    facts_add(facts, "gpu", "same");
    record_link(facts_add(facts, "log", "hang"), facts_add(facts, "gpu", "same"));
    facts = round_trip(facts);
    assert_ptr_equal(record_linked(facts_first(facts, "log"), "gpu"),
                     facts_all(facts, "gpu").items[1]);
}

static void what_is_lacking_or_mistyped_is_unknown(void **state)
{
    Facts *facts = parse("{'gpu': {'records': [{'id': 'a', 'vram': '8', 'kfd': 1, 'new': 1}]},"
                         " 'kernel': {'records': [{'id': 'k', 'parameters': ['a', 1]}]},"
                         " 'later': {'records': [{}]}, 'log': 7}",
                         NULL);
    FOR_EACH_TEXT (name, STRINGS("vram", "kfd", "gfx"))
        assert_int_equal(fact_value(facts_first(facts, "gpu"), name).state, VALUE_UNKNOWN);
    assert_int_equal(fact_value(facts_first(facts, "kernel"), "parameters").state, VALUE_UNKNOWN);
    assert_int_equal(fact_value(facts_first(facts, "os"), "name").state, VALUE_UNKNOWN);
    assert_non_null(facts->incomplete[schema_kind("log")->index]);
    assert_non_null(facts->incomplete[schema_kind("pair")->index]);
}

static void links_cannot_loop_or_dangle(void **state)
{
    Error error;
    Facts *facts = parse("{'gpu': {'records': [{'id': 'a', '@links': {'gpu': 0, 'log': 0}}]},"
                         " 'log': {'records': [{'id': 'b', '@links': {'gpu': 0, 'log': 0}}]}}",
                         NULL);
    assert_int_equal(facts_first(facts, "gpu")->links.count, 0);
    assert_int_equal(facts_first(facts, "log")->links.count, 1);
    FOR_EACH_TEXT (position, STRINGS("1", "-1", "'0'")) {
        assert_null(parse(
            text_format(
                "{'gpu': {'records': [{'id': 'a'}]}, 'log': {'records': [{'id': 'b', '@links': {'gpu': %s}}]}}",
                position),
            &error));
        assert_contains(error.message, "links to a gpu that is not there");
    }
}

static void too_many_records_are_refused(void **state)
{
    Error error;
    Facts *facts = facts_new();
    for (int i = 0; i <= MAX_RECORDS_OF_KIND; i++)
        facts_add(facts, "pin", "a");
    assert_null(facts_from_json(facts_to_json(facts), &error));
    assert_contains(error.message, "more than 2048 records of kind pin");
    facts = facts_new();
    for (int i = 0; i <= MAX_LINKED_RECORDS; i++)
        facts_add(facts, "workload", "a");
    assert_null(facts_from_json(facts_to_json(facts), &error));
    assert_contains(error.message, "more than 256 records of kind workload");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(absent_empty_and_unknown_stay_apart),
        cmocka_unit_test(links_survive_equal_ids),
        cmocka_unit_test(what_is_lacking_or_mistyped_is_unknown),
        cmocka_unit_test(links_cannot_loop_or_dangle),
        cmocka_unit_test(too_many_records_are_refused),
    };
    json_use_arena();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
