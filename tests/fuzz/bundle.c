#include "gpucode/bundle.h"
#include "base/arena.h"
#include "gpucode/target_id.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    ArenaMark mark = arena_mark();
    Source source;
    Strings targets = {0};
    Error error;
    bool found;
    source_of_bytes(&source, "input", bytes, size);
    bundles_read(&source, (Extent){0, size}, &targets, &error);
    bundles_scan(&source, &targets, &found, &error);
    FOR_EACH_TEXT (target, targets)
        if (!target_id_is_valid(target))
            __builtin_trap();
    arena_release(mark);
    return 0;
}
