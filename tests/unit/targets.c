#include "unit.h"

#include "base/text.h"
#include "gpucode/visibility.h"
#include "model/facts.h"
#include "tables/releases.h"
#include "tables/tables.h"
#include "tables/targets.h"

static void numbers_names_and_overrides_convert(void **state)
{
    assert_string_equal(target_from_number(90010), "gfx90a");
    assert_string_equal(target_from_number(120500), "gfx1250");
    FOR_EACH (const IniSection, row, table_rows("target"))
        assert_string_equal(target_from_override(target_to_override(row_name(row))), row_name(row));
    assert_string_equal(target_from_override(" 10.3.0"), "gfx1030");
    FOR_EACH_TEXT (value, STRINGS("", "10.3", "gfx1030", "9.0.a", "10.3.0 ", "\"10.3.0\"", "99.0.0",
                                  "10.3.0.1", "10.3.9", "10.0.48"))
        assert_int_equal(override_classify("gfx1032", value), OVERRIDE_MALFORMED);
}

static void a_safe_override_stays_in_its_family(void **state)
{
    FOR_EACH (const IniSection, row, table_rows("target"))
        FOR_EACH_TEXT (target, target_stand_ins(row_name(row), OVERRIDE_SAFE))
            assert_string_equal(ini_get(table_row("target", target), "family"),
                                ini_get(row, "family"));
    assert_int_equal(override_classify("gfx1103", "11.0.2"), OVERRIDE_SAFE);
    assert_int_equal(override_classify("gfx1103", "11.0.0"), OVERRIDE_RISKY);
    assert_int_equal(override_classify("gfx1010", "10.3.0"), OVERRIDE_BROKEN);
    assert_int_equal(override_classify("gfx908", "9.0.10"), OVERRIDE_BROKEN);
}

static void code_matches_by_processor_features_and_generic_target(void **state)
{
    assert_true(target_loads_on("gfx90a", "gfx90a:xnack-"));
    assert_false(target_loads_on("gfx90a:xnack+", "gfx90a:sramecc+:xnack-"));
    assert_false(target_loads_on("gfx906:sramecc-", "gfx906:sramecc+"));
    assert_false(target_loads_on("gfx1030", "gfx1032"));
    assert_true(target_loads_on("gfx10-3-generic", "gfx1032"));
    assert_false(target_loads_on("gfx9-generic", "gfx90a"));
}

static void hip_versions_name_their_release(void **state)
{
    assert_string_equal(release_from_hip("7.15.26333"), "10.0");
    assert_string_equal(release_from_hip("7.2.26015"), "7.2.0");
    assert_string_equal(release_from_hip("6.3.60301"), "6.3.1");
    assert_string_equal(release_from_code("30300100"), "30.30.1");
    assert_null(release_from_hip("7.40.1"));
}

static const char *visible(Strings environment)
{
    Facts *facts = facts_new();
    fact_set_text(facts_add(facts, "gpu", "a"), "uuid", "GPU-5c1e7a903b44d203");
    fact_set_text(facts_add(facts, "gpu", "b"), "uuid", "GPU-5c1e7a903b44d207");
    const char *hiding;
    Buffer ids = {0};
    FOR_EACH (const Record, gpu,
              visible_gpus(facts_all(facts, "gpu"), environment, HIP_SELECTORS, "6.4", &hiding))
        buffer_add(&ids, record_id(gpu));
    return text_or(hiding, buffer_text(&ids));
}

static void the_filters_read_as_the_runtime_reads_them(void **state)
{
    assert_string_equal(visible(STRINGS("ROCR_VISIBLE_DEVICES=0x1, 0")), "ba");
    assert_string_equal(visible(STRINGS("ROCR_VISIBLE_DEVICES=0,0,1")), "a");
    assert_string_equal(visible(STRINGS("HIP_VISIBLE_DEVICES=0,0,1")), "ab");
    assert_string_equal(visible(STRINGS("HIP_VISIBLE_DEVICES=0, 1")), "a");
    assert_string_equal(visible(STRINGS("ROCR_VISIBLE_DEVICES=gpu-5C1E7A903B44D207")), "b");
    assert_string_equal(visible(STRINGS("ROCR_VISIBLE_DEVICES=GPU-5c1e")), "ROCR_VISIBLE_DEVICES");
    assert_string_equal(visible(STRINGS("HIP_VISIBLE_DEVICES=1", "CUDA_VISIBLE_DEVICES=")), "b");
    assert_string_equal(visible(STRINGS("CUDA_VISIBLE_DEVICES=")), "CUDA_VISIBLE_DEVICES");
    assert_string_equal(visible(STRINGS("ROCR_VISIBLE_DEVICES=1", "HIP_VISIBLE_DEVICES=1")),
                        "HIP_VISIBLE_DEVICES");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_names_and_overrides_convert),
        cmocka_unit_test(a_safe_override_stays_in_its_family),
        cmocka_unit_test(code_matches_by_processor_features_and_generic_target),
        cmocka_unit_test(hip_versions_name_their_release),
        cmocka_unit_test(the_filters_read_as_the_runtime_reads_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
