#include "base/arena.h"
#include "format/sysfs.h"
#include "health/gpu_metrics.h"
#include "health/pci_config.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    ArenaMark mark = arena_mark();
    Buffer content = {.bytes = (char *)bytes, .length = length};
    XgmiLinks links;
    bool answer;
    int64_t number;
    gpu_metrics_links(content, &links, NULL);
    pci_config_answers(content, &answer);
    pci_config_redirects(content, &answer);
    sysfs_number(text_slice(content.bytes, length), "ue", &number);
    arena_release(mark);
    return 0;
}
