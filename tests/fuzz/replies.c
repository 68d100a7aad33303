/* What a child wrote, which a broken library may have garbled. */
#include "base/arena.h"
#include "proof/child.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    ArenaMark mark = arena_mark();
    Process process = {.state = PROCESS_CRASHED, .code = 6};
    buffer_add_bytes(&process.output, bytes, length);
    buffer_add_bytes(&process.errors, bytes, length);
    child_outcome(&process, SHARED_SLOT);
    child_outcome(&process, child_slots(&process) - 1);
    arena_release(mark);
    return 0;
}
