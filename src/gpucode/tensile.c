#include "gpucode/tensile.h"

#include "gpucode/target_id.h"

enum { MAX_TARGETS = 512 };

bool tensile_owns(const char *name)
{
    return text_starts(name, "TensileLibrary") || text_starts(name, "Kernels.so-");
}

static bool is_index(const char *name)
{
    return text_contains(name, ".dat") || text_contains(name, ".yaml");
}

static void add_named_target(Strings *targets, const char *name)
{
    const char *target = target_id_in_file_name(name);
    if (target && targets->count < MAX_TARGETS)
        strings_add_unique(targets, target);
}

/* An index names the processor alone, while its kernels may be built for one XNACK mode. */
static void add_variants(Strings *targets, const char *processor, Strings kernels)
{
    const char *with_features = text_format("%s:", processor);
    bool any = false;
    FOR_EACH_TEXT (kernel, kernels) {
        if (text_equal(kernel, processor) || text_starts(kernel, with_features)) {
            strings_add_unique(targets, kernel);
            any = true;
        }
    }
    if (!any)
        strings_add_unique(targets, processor);
}

Strings tensile_targets(Strings names)
{
    Strings indexed = {0}, kernels = {0}, assembled = {0}, targets = {0};
    bool single_index = false;
    FOR_EACH_TEXT (name, names) {
        if (text_starts(name, "Kernels.so-"))
            add_named_target(&kernels, name);
        else if (text_starts(name, "TensileLibrary."))
            single_index = single_index || is_index(name);
        else if (text_starts(name, "TensileLibrary_gfx") ||
                 text_starts(name, "TensileLibrary_lazy_gfx"))
            add_named_target(is_index(name) ? &indexed : &assembled, name);
    }
    if (!indexed.count && single_index) {
        targets = kernels;
        indexed = assembled;
    }
    FOR_EACH_TEXT (processor, indexed)
        add_variants(&targets, processor, kernels);
    return targets;
}
