/* The input is a whole capture, or else the facts inside one: a mutated archive rarely gets past
 * its checksum. */
#include "model/capture.h"
#include "base/arena.h"
#include "diagnose/diagnose.h"
#include "model/facts_json.h"
#include "rules/rule.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    json_use_arena();
    rules_get(NULL);
    ArenaMark mark = arena_mark();
    const Capture *capture = capture_parse("input", bytes, size, NULL);
    Facts *facts = capture ? capture->facts
                           : facts_from_json(json_loadb((const char *)bytes, size, 0, NULL), NULL);
    if (facts) {
        json_t *written = facts_to_json(facts);
        if (!json_equal(written, facts_to_json(facts_from_json(written, NULL))))
            abort();
        diagnose_facts(facts, (Strings){0}, NULL);
    }
    arena_release(mark);
    return 0;
}
