/* The ROCm build of a Python framework that has code for this machine's GPU. */
#include "workload/workload.h"

#include "base/text.h"
#include "base/version.h"
#include "gpucode/gpu_choice.h"
#include "tables/releases.h"
#include "tables/tables.h"

static const char *fill(const char *text, const char *gfx, const IniSection *release)
{
    if ((text_contains(text, "%gfx") && !gfx) ||
        (text_contains(text, "%version") && !ini_get(release, "tensorflow")) ||
        (text_contains(text, "%series") && !ini_get(release, "tensorflow")))
        return NULL;
    return text_replace(text_replace(text_replace(text, "%gfx", gfx), "%series", row_name(release)),
                        "%version", ini_get(release, "tensorflow"));
}

void choose_wheel(const Survey *survey, const Workload *workload)
{
    const char *gfx = strings_at(targets_that_count(survey->facts), 0);
    const IniSection *release =
        release_of(fact_text(facts_first(survey->facts, "rocm"), "version"));
    FOR_EACH (const IniSection, row, table_rows("wheels")) {
        Strings targets = ini_words(row, "targets");
        if (!strings_has(ini_words(row, "workload"), fact_text(workload->record, "name")) ||
            (gfx && targets.count && !strings_has(targets, gfx)))
            continue;
        const char *requirement = fill(ini_get(row, "requirement"), gfx, release);
        fact_set_text(workload->record, "wheel", requirement);
        fact_set_text(workload->record, "wheel_index", fill(ini_get(row, "index"), gfx, release));
        fact_set_bool(workload->record, "wheel_installed",
                      version_in_series(fact_text(workload->record, "version"),
                                        version_head(text_after(requirement, "=="), 2)));
        return;
    }
}
