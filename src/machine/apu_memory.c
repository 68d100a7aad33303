/* The memory that an APU's programs get, and what they could be given. */
#include "machine/probes.h"

enum { GIB = 1 << 30, PAGE = 4096 };

void probe_apu_memory(Survey *survey)
{
    Record *system = facts_single(survey->facts, "system");
    FOR_EACH_RECORD (gpu, survey->facts, "gpu") {
        if (!fact_bool(gpu, "integrated") || !fact_int(gpu, "memory"))
            continue;
        int64_t ample = fact_int(system, "ram") / 4 * 3 / GIB * GIB;
        fact_set_int(system, "apu_memory", fact_int(gpu, "memory"));
        fact_set_int(system, "apu_ample_memory", ample);
        fact_set_int(system, "apu_ample_pages", ample / PAGE);
    }
}
