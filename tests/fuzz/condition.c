#include "rules/condition.h"
#include "base/arena.h"
#include "sample_facts.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    sample_facts();
    ArenaMark mark = arena_mark();
    const char *text = text_slice((const char *)bytes, size), *rest, *reason;
    KindSet kinds = kinds_with(0, schema_kind("pair"));
    Error error;
    condition_parse(text, kinds, &rest, &error);
    const Condition *condition = condition_parse(text, kinds, NULL, &error);
    for (int state = 0; condition && state < SAMPLE_STATES; state++) {
        Scope scope = sample_scope(state);
        Strings lines = {0};
        condition_evaluate(condition, &scope, &reason);
        condition_trace(condition, &scope, &lines);
    }
    arena_release(mark);
    return 0;
}
