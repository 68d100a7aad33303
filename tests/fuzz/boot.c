#include "base/arena.h"
#include "format/boot_config.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    ArenaMark mark = arena_mark();
    const char *text = text_slice((const char *)bytes, length);
    GrubDefaults defaults = {0};
    Strings parameters;
    FOR_EACH (const Assignment, assignment, grub_defaults_read(&defaults, text))
        cmdline_without(text_slice(text + assignment->word.start,
                                   assignment->word.end - assignment->word.start),
                        "nomodeset", true);
    parameters_named(grub_defaults_parameters(&defaults), "iommu");
    grub_menu_parameters(text, &parameters);
    boot_entry_parameters(text, text, &parameters);
    kernelstub_parameters(text, &parameters);
    parameters_have(kernel_cmdline_parameters(text), "vfio-pci.ids=1");
    cmdline_without(text, "iommu=pt", false);
    arena_release(mark);
    return 0;
}
