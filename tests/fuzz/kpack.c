#include "gpucode/kpack.h"
#include "base/arena.h"
#include "gpucode/tensile.h"

/* The input is also taken as a list of file names, since those alone can give the targets. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    ArenaMark mark = arena_mark();
    Source source;
    Strings paths, targets = {0};
    Error error;
    source_of_bytes(&source, "input", bytes, size);
    kpack_read_marker(&source, (Extent){0, size}, &paths, &error);
    kpack_read_targets(&source, &targets, &error);
    tensile_targets(text_lines(text_slice((const char *)bytes, size)));
    arena_release(mark);
    return 0;
}
