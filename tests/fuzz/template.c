#include "rules/template.h"
#include "base/arena.h"
#include "sample_facts.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    sample_facts();
    ArenaMark mark = arena_mark();
    Error error;
    const Template *template = template_parse(text_slice((const char *)bytes, size),
                                              kinds_with(0, schema_kind("pair")), &error);
    for (int state = 0; template && state < SAMPLE_STATES; state++) {
        Scope scope = sample_scope(state);
        const char *filled = template_fill(template, &scope);
        if (filled && !text_equal(filled, template_fill_anyway(template, &scope)))
            __builtin_trap();
        template_fill_each(template, &scope);
    }
    arena_release(mark);
    return 0;
}
