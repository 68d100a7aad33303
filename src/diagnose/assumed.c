#include "diagnose/assumed.h"

static size_t count_assumed(const Finding *finding)
{
    size_t count = 0;
    FOR_EACH (const Record, workload, finding->workloads)
        if (fact_bool(workload, "assumed"))
            count++;
    return count;
}

static bool has_error_of_another(List findings)
{
    FOR_EACH (const Finding, finding, findings)
        if (finding->severity == SEVERITY_ERROR && finding->workloads.count &&
            !count_assumed(finding))
            return true;
    return false;
}

void defer_assumed_errors(List *findings)
{
    if (!has_error_of_another(*findings))
        return;
    List kept = {0}, deferred = {0};
    FOR_EACH (Finding, finding, *findings) {
        bool is_unasked = finding->severity == SEVERITY_ERROR && finding->workloads.count == 1 &&
                          count_assumed(finding);
        if (is_unasked) {
            finding->severity = SEVERITY_INFO;
            finding->prominent = true;
        }
        list_add(is_unasked ? &deferred : &kept, finding);
    }
    FOR_EACH (const Finding, finding, deferred)
        list_add(&kept, finding);
    *findings = kept;
}
