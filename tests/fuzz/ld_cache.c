#include "elf/ld_cache.h"
#include "base/arena.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    ArenaMark mark = arena_mark();
    LdCache cache;
    Error error;
    ld_cache_parse(&cache, "input", bytes, size, &error);
    text_copy(ld_cache_find(&cache, "liba.so.1", STRINGS("x86-64-v3", "x86-64-v2")));
    strings_join(ld_cache_matching(&cache, "lib*.so*"), " ");
    arena_release(mark);
    return 0;
}
