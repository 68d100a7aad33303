#include "gpucode/visibility.h"

#include "base/text.h"
#include "base/version.h"
#include "host/account.h"
#include "model/facts.h"

enum { SHORTEST_UUID = 5, LONGEST_UUID = 20 };

static const Record *at_index(List gpus, int64_t index)
{
    return index >= 0 && (uint64_t)index < gpus.count ? gpus.items[index] : NULL;
}

/* ROCr trims an entry, reads a number in any base, and takes a UUID by a prefix that is unique. */
static const Record *rocr_entry(List gpus, const char *entry)
{
    entry = text_lower(text_trim(entry));
    if (entry[0] != 'g')
        return at_index(gpus, text_integer_or(entry, 0, -1));
    const Record *found = NULL;
    FOR_EACH (const Record, gpu,
              strlen(entry) >= SHORTEST_UUID && strlen(entry) <= LONGEST_UUID ? gpus : (List){0}) {
        if (!text_starts(text_lower(fact_text(gpu, "uuid")), entry))
            continue;
        if (found && !fact_is(found, "uuid", fact_text(gpu, "uuid")))
            return NULL;
        found = found ? found : gpu;
    }
    return found;
}

/* HIP takes a number only as it would print it, and the first UUID that holds the entry. */
static const Record *hip_entry(List gpus, const char *entry)
{
    int64_t index = text_integer_or(entry, 10, -1);
    if (!text_contains(entry, "GPU-"))
        return text_equal(text_format("%lld", (long long)index), entry) ? at_index(gpus, index)
                                                                        : NULL;
    FOR_EACH (const Record, gpu, gpus)
        if (text_contains(fact_text(gpu, "uuid"), entry))
            return gpu;
    return NULL;
}

/* Both stop at a bad entry and keep those before it. Only ROCr stops at a repeated one. */
static List filter(List gpus, const char *value, bool is_rocr)
{
    List kept = {0};
    FOR_EACH_TEXT (entry, text_fields(value, ',')) {
        const Record *gpu = is_rocr ? rocr_entry(gpus, entry) : hip_entry(gpus, entry);
        if (!gpu || (is_rocr && list_has(kept, gpu)))
            break;
        if (!list_has(kept, gpu))
            list_add(&kept, gpu);
    }
    return kept;
}

List visible_gpus(List gpus, Strings environment, const char *hip, const char **hiding)
{
    const char *names[] = {"ROCR_VISIBLE_DEVICES",
                           environment_get(environment, "HIP_VISIBLE_DEVICES")
                               ? "HIP_VISIBLE_DEVICES"
                               : "CUDA_VISIBLE_DEVICES"};
    *hiding = NULL;
    for (size_t i = 0; i < 2 && gpus.count; i++) {
        const char *value = environment_get(environment, names[i]);
        bool ignores_empty = i == 1 && hip && version_compare(hip, "5.3") < 0;
        if (!value || (!*value && ignores_empty))
            continue;
        gpus = filter(gpus, value, i == 0);
        *hiding = gpus.count ? NULL : names[i];
    }
    return gpus;
}
