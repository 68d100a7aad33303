#include "repo/installer.h"

#include "base/arena.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
const char *__asan_default_options(void);

/* installer_read caps its memory, and counts on malloc to fail as it does outside the sanitizer. */
const char *__asan_default_options(void)
{
    return "allocator_may_return_null=1:quarantine_size_mb=16";
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ArenaMark mark = arena_mark();
    installer_read("input", data, size, NULL);
    arena_release(mark);
    return 0;
}
