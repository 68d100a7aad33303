#include "base/arena.h"
#include "base/text.h"
#include "format/modprobe_conf.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    ArenaMark mark = arena_mark();
    List lines = {0};
    modprobe_conf_read(&lines, "fuzz.conf", text_slice((const char *)bytes, length));
    arena_release(mark);
    return 0;
}
