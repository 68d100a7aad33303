#include "elf/named_libraries.h"
#include "base/arena.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    ArenaMark mark = arena_mark();
    Source source;
    source_of_bytes(&source, "input", bytes, size);
    libraries_named_in(&source, "libamdhip64.so");
    arena_release(mark);
    return 0;
}
