#include "format/ini.h"
#include "base/arena.h"
#include "base/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    ArenaMark mark = arena_mark();
    List sections = {0};
    Error error;
    if (!ini_read("input", text_slice((const char *)bytes, size), size, &sections, &error) &&
        !text_starts(error.message, "input:"))
        __builtin_trap();
    FOR_EACH (const IniSection, section, sections)
        FOR_EACH (const IniEntry, entry, section->entries)
            if (!entry->value || entry->line < section->line)
                __builtin_trap();
    arena_release(mark);
    return 0;
}
