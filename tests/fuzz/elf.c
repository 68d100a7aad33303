#include "base/arena.h"
#include "gpucode/target_id.h"
#include "tables/tables.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    table_rows("listed"); /* fills the tables' caches ahead of the mark */
    ArenaMark mark = arena_mark();
    Source source;
    ElfFile file;
    ElfLinking linking;
    Extent section;
    Strings imports;
    Error error;
    source_of_bytes(&source, "input", bytes, size);
    if (elf_is_supported(&source) && elf_open(&file, &source, &error)) {
        target_id_of_code_object(&file, &error);
        if (elf_find_section(&file, ".hip_fatbin", &section, &error) &&
            !source_holds(&source, section.offset, section.size))
            __builtin_trap();
        if (elf_read_linking(&file, &linking, &error)) {
            elf_defines(&file, &linking, "offered");
            elf_read_imports(&file, &linking, &imports, &error);
        }
    }
    arena_release(mark);
    return 0;
}
