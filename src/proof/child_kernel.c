/* Decides for each GPU which code to load and whether it may run, then gives each a thread. */
#include "proof/children.h"

#include "base/arena.h"
#include "base/text.h"
#include "host/account.h"
#include "proof/hip.h"
#include "proof/kernel.h"
#include "proof/reply.h"
#include "tables/targets.h"

#include <dlfcn.h>
#include <pthread.h>

enum { INDEX, PCI, CODE, ALLOWED, LAUNCH, FIELD_COUNT };

typedef struct {
    int slot;
    const HipDevice *device;
    const char *wanted; /* the workload's target, or NULL */
    Strings allowed;    /* the processors that are native or safe for the GPU */
    bool launch;
    const char *measure, *target;
    const void *code;
    pthread_t thread;
    bool has_thread;
} Trial;

/* The function is left out: HIP gives it as 0, or as the number of a partition. */
static bool is_at(const HipDevice *device, const char *pci)
{
    return text_is_empty(pci) || text_equal(text_before(device->pci, "."), text_before(pci, "."));
}

static const HipDevice *find_device(const HipDevice *devices, int count, Strings fields)
{
    int64_t index = text_integer_or(fields.items[INDEX], 10, -1);
    if (index >= 0 && index < count && is_at(&devices[index], fields.items[PCI]))
        return &devices[index];
    for (int i = 0; i < count && *fields.items[PCI]; i++)
        if (is_at(&devices[i], fields.items[PCI]))
            return &devices[i];
    return NULL;
}

static List named_trials(Strings job, const HipDevice *devices, int count)
{
    List trials = {0};
    FOR_EACH_TEXT (word, job) {
        Strings fields = text_fields(text_starts(word, "gpu=") ? text_after(word, "=") : NULL, ',');
        if (fields.count != FIELD_COUNT)
            continue;
        Trial trial = {.slot = (int)trials.count,
                       .device = find_device(devices, count, fields),
                       .wanted = *fields.items[CODE] ? fields.items[CODE] : NULL,
                       .allowed = text_words(fields.items[ALLOWED]),
                       .launch = text_equal(fields.items[LAUNCH], "launch")};
        list_add(&trials, arena_copy(&trial, sizeof trial));
    }
    return trials;
}

static bool has_override(void)
{
    FOR_EACH_TEXT (variable, environment_own())
        if (text_starts(variable, "HSA_OVERRIDE_GFX_VERSION"))
            return true;
    return false;
}

static List found_trials(Strings job, const HipDevice *devices, int count)
{
    Strings held = text_words(environment_get(job, "targets"));
    List trials = {0};
    for (const HipDevice *device = devices; device < devices + count; device++) {
        if (!is_at(device, environment_get(job, "only")))
            continue;
        const char *fitting = target_find(held, device->target);
        Trial trial = {.slot = (int)trials.count,
                       .device = device,
                       .wanted = fitting ? fitting : strings_at(held, 0),
                       .launch = true};
        if (!has_override())
            strings_add(&trial.allowed, target_processor(device->target));
        list_add(&trials, arena_copy(&trial, sizeof trial));
    }
    return trials;
}

/* Code that fits the device stands for a generic target or SPIR-V as well. Features are kept only
 * where they are what keeps the workload's code from loading. */
static const char *code_target(const char *wanted, const char *reported)
{
    if (!wanted || target_loads_on(wanted, reported))
        return target_processor(reported);
    return target_loads_on(target_processor(wanted), reported) ? wanted : target_processor(wanted);
}

static bool prepare(Trial *trial)
{
    const HipDevice *device = trial->device;
    reply_stage(trial->slot, "find device");
    if (!device)
        return reply_failed(trial->slot, "the runtime does not list this GPU");
    reply(trial->slot, "device", "%s", device->name);
    reply(trial->slot, "device_target", "%s", device->target);
    reply(trial->slot, "pci", "%s", device->pci);
    if (!strings_has(trial->allowed, target_processor(device->target)))
        return reply_skipped(
            trial->slot, "the runtime treats this GPU as %s, which is not known to be safe for it",
            device->target);

    reply_stage(trial->slot, "load code");
    trial->target = code_target(trial->wanted, device->target);
    trial->launch = trial->launch && strings_has(trial->allowed, trial->target);
    trial->code = hip_code(trial->target, trial->measure);
    if (!trial->code)
        return reply_skipped(
            trial->slot,
            "rocdoctor was built without a kernel for %s, and hiprtc could not compile one",
            trial->target);
    reply(trial->slot, "target", "%s", trial->target);
    return true;
}

static void *run_trial(void *argument)
{
    const Trial *trial = argument;
    void *module;
    if (!HIP_CALL(trial->slot, hipSetDevice, trial->device->index) ||
        !HIP_CALL(trial->slot, hipModuleLoadData, &module, trial->code))
        return NULL;
    if (!trial->launch)
        reply_skipped(
            trial->slot,
            "the runtime accepts code for %s, but that is not known to be safe to launch on this GPU",
            trial->target);
    else if (kernel_test(trial->slot, module) &&
             (!trial->measure || bench_measure(trial->slot, module, trial->measure)))
        reply_passed(trial->slot);
    return NULL;
}

/* The workload may find these through its own RPATH, which rocdoctor does not inherit. */
static void preload(const char *path)
{
    if (path)
        dlopen(path, RTLD_LAZY | RTLD_GLOBAL);
}

void child_kernel(Strings job)
{
    reply_stage(SHARED_SLOT, "load");
    preload(environment_get(job, "hsa"));
    preload(environment_get(job, "comgr"));
    if (!hip_load(text_or(environment_get(job, "runtime"), "libamdhip64.so"),
                  environment_get(job, "python")))
        return;

    reply_stage(SHARED_SLOT, "initialise");
    HipDevice *devices;
    int count = hip_start(&devices);
    if (!count)
        return;

    reply_stage(SHARED_SLOT, "find device");
    List trials = (environment_get(job, "gpu") ? named_trials : found_trials)(job, devices, count);
    if (!trials.count)
        reply_failed(SHARED_SLOT, "the runtime does not list this GPU");
    FOR_EACH (Trial, trial, trials) {
        trial->measure = environment_get(job, "measure");
        if (!prepare(trial))
            continue;
        trial->has_thread =
            trials.count > 1 && !pthread_create(&trial->thread, NULL, run_trial, trial);
        if (!trial->has_thread)
            run_trial(trial);
    }
    FOR_EACH (Trial, trial, trials)
        if (trial->has_thread)
            pthread_join(trial->thread, NULL);
}
