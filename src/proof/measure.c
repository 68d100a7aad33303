#include "proof/measure.h"

#include "base/arena.h"
#include "base/path.h"
#include "host/file.h"
#include "host/root.h"
#include "proof/kinds.h"

#include <inttypes.h>

static const struct {
    const char *name, *label;
} steps[] = {
    {"latency", "launch latency"},
    {"copy", "copy bandwidth"},
    {"fp32", "FP32 matrix product"},
    {"fp16", "FP16 matrix product"},
};

static const char *battery_note(void)
{
    FOR_EACH_TEXT (supply, host_glob("/sys/class/power_supply/*"))
        if (text_equal(host_read_attribute(supply, "type"), "Battery") &&
            text_equal(host_read_attribute(supply, "status"), "Discharging") &&
            !text_equal(host_read_attribute(supply, "scope"), "Device"))
            return "The machine is on battery power, which usually lowers the GPU's clocks.";
    return NULL;
}

/* Newer cards hold a switch of their own, behind which the GPU always sees a full link. So this
 * looks at each of AMD's devices on the way up to the slot. */
static const char *link_note(const Record *gpu)
{
    if (!fact_text(gpu, "pci") || fact_bool(gpu, "integrated"))
        return NULL;
    for (const char *device =
             host_resolve(path_join("/sys/bus/pci/devices", fact_text(gpu, "pci")));
         text_equal(host_read_attribute(device, "vendor"), "0x1002");
         device = path_folder(device)) {
        int64_t lanes, widest;
        if (host_read_integer(device, "current_link_width", &lanes) &&
            host_read_integer(device, "max_link_width", &widest) && lanes > 0 && lanes < widest &&
            widest <= 32)
            return text_format("The PCIe link has %" PRId64 " of the card's %" PRId64
                               " lanes, which slows copies.",
                               lanes, widest);
    }
    return NULL;
}

static Measurement *measure(const Survey *survey, const Record *run, Progress progress)
{
    Measurement *measurement = NEW(Measurement);
    Strings replies = {0};
    measurement->run = run;
    for (size_t i = 0; i < COUNT(steps); i++) {
        ProofJob *job = proof_job_again(survey, &proof_kernel, run);
        proof_job_add(job, "measure", steps[i].name);
        progress(run, steps[i].label);
        measurement->outcome = child_outcome(child_run(job), 0);
        strings_add_all(&replies, measurement->outcome.replies);
        if (measurement->outcome.status != OUTCOME_PASSED)
            break;
    }
    measurement->outcome.replies = replies;
    strings_add(&measurement->notes, battery_note());
    strings_add(&measurement->notes, link_note(record_linked(run, "gpu")));
    return measurement;
}

List measure_gpus(const Survey *survey, Progress progress)
{
    List measurements = {0};
    Strings measured = {0};
    FOR_EACH_RECORD (run, survey->facts, "run") {
        const Record *gpu = record_linked(run, "gpu");
        const char *id = gpu ? record_id(gpu) : "without an address";
        if (!fact_is(run, "status", "passed") || strings_has(measured, id))
            continue;
        strings_add(&measured, id);
        list_add(&measurements, measure(survey, run, progress));
    }
    return measurements;
}
