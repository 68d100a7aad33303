#include "repo/installer.h"

#include "base/arena.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ArenaMark mark = arena_mark();
    installer_read("input", data, size, NULL);
    arena_release(mark);
    return 0;
}
