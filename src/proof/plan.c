#include "proof/plan.h"

#include "tables/targets.h"

#include <inttypes.h>

/* HIP compiles its own copy kernels for one GPU at a time. */
enum { SECONDS_PER_FURTHER_GPU = 3 };

static const char *pci_in_full(const char *address)
{
    return text_fields(address, ':').count == 2 ? text_format("0000:%s", text_lower(address))
                                                : text_lower(address);
}

bool gpu_is_chosen(const Record *gpu, const char *address)
{
    return !address || fact_is(gpu, "pci", pci_in_full(address));
}

const char *pair_obstacle(const Record *pair)
{
    const char *kind = fact_text(pair, "override_class");
    if (!strings_has(STRINGS("risky", "broken", "unknown"), kind))
        return NULL;
    return text_format("%s=%s is %s on %s, and foreign code can hang a GPU",
                       text_or(fact_text(pair, "override_variable"), "the override"),
                       text_or(fact_text(pair, "override"), ""),
                       text_equal(kind, "unknown") ? "not known to be safe" : kind,
                       text_or(fact_text(record_linked(pair, "gpu"), "gfx"), "this GPU"));
}

static const char *slot_word(const Record *pair)
{
    const Record *gpu = record_linked(pair, "gpu");
    const char *own = text_or(fact_text(gpu, "gfx"), "");
    return text_format("gpu=%" PRId64 ",%s,%s,%s %s,%s", fact_int(pair, "index"),
                       text_or(fact_text(gpu, "pci"), ""),
                       text_or(fact_text(pair, "test_target"), ""), own,
                       strings_join(target_stand_ins(own, OVERRIDE_SAFE), " "),
                       fact_bool(pair, "test_launch") ? "launch" : "load");
}

static void add_word(Strings *job, const char *name, const char *value)
{
    if (!text_is_empty(value))
        strings_add(job, text_format("%s=%s", name, value));
}

Errand kernel_errand(const Record *workload, const Actor *actor, List pairs, const Request *request)
{
    Errand errand = {.kind = "kernel",
                     .actor = actor,
                     .library_path = fact_text(workload, "library_path"),
                     .timeout_seconds = request->timeout_seconds};
    FOR_EACH_TEXT (name, STRINGS("runtime", "hsa", "comgr", "python"))
        add_word(&errand.job, name, fact_text(workload, name));
    FOR_EACH_TEXT (name, STRINGS("runtime", "hsa", "comgr"))
        strings_add(&errand.loads, fact_text(workload, name));
    add_word(&errand.job, "targets", strings_join(fact_list(workload, "targets"), " "));
    add_word(&errand.job, "only", pci_in_full(request->gpu));
    FOR_EACH (const Record, pair, pairs)
        strings_add(&errand.job, slot_word(pair));
    if (!errand.timeout_seconds && pairs.count)
        errand.timeout_seconds =
            ERRAND_SECONDS + SECONDS_PER_FURTHER_GPU * (unsigned)(pairs.count - 1);
    return errand;
}
