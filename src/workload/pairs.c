/* How a workload meets each GPU: what the runtime will report, and whether there is code for it. */
#include "workload/workload.h"

#include "base/version.h"
#include "gpucode/visibility.h"
#include "host/file.h"
#include "machine/os.h"
#include "machine/probes.h"
#include "tables/releases.h"
#include "tables/tables.h"
#include "tables/targets.h"

#define OVERRIDE "HSA_OVERRIDE_GFX_VERSION"

typedef struct {
    Survey *survey;
    const Workload *workload;
    Record *pair;
    const Record *gpu;
    const char *gfx;
} Meeting;

static const char *device_id(const Workload *workload, const char *gfx)
{
    if (!ini_is_true(table_row("target", gfx), "xnack"))
        return gfx;
    /* Whether HSA_XNACK=1 takes effect is up to the kernel, so then either kind of code may fit. */
    return text_equal(actor_variable(workload->actor, "HSA_XNACK"), "1")
               ? gfx
               : text_format("%s:xnack-", gfx);
}

static bool has_code(const Meeting *meeting, const char *gfx)
{
    return workload_has_code(meeting->workload, device_id(meeting->workload, gfx));
}

static const char *first_with_code(const Meeting *meeting, OverrideClass kind)
{
    FOR_EACH_TEXT (target, target_stand_ins(meeting->gfx, kind))
        if (has_code(meeting, target))
            return target;
    return NULL;
}

/* Some distributions' HIP runs a related target's code unasked. */
static bool takes_sibling_code(const Meeting *meeting, const char *sibling)
{
    const Record *record = meeting->workload->record;
    const IniSection *distro = meeting->survey->distro;
    /* Only a distribution's build lies in a multiarch folder, wherever it was unpacked. */
    bool packaged = fact_is(record, "layout", "distribution") ||
                    text_contains(fact_text(record, "runtime"), "-linux-gnu/");
    return packaged && strings_has(ini_words(distro, "sibling-targets"), sibling) &&
           strings_has(ini_words(distro, "sibling-hip"), version_head(fact_text(record, "hip"), 2));
}

static OverrideClass describe_override(const Meeting *meeting)
{
    const Workload *workload = meeting->workload;
    const char *own =
        text_format(OVERRIDE "_%lld", (long long)fact_int(meeting->gpu, "runtime_node"));
    const char *name =
        fact_bool(workload->record, "per_node_override") && actor_variable(workload->actor, own)
            ? own
            : OVERRIDE;
    const char *value = actor_variable(workload->actor, name);
    OverrideClass kind = override_classify(meeting->gfx, value);
    fact_set_text(meeting->pair, "override", value);
    fact_set_text(meeting->pair, "override_variable", value ? name : NULL);
    fact_set_text(meeting->pair, "override_source",
                  value ? actor_variable_file(meeting->survey->facts, workload->actor, name)
                        : NULL);
    fact_set_text(meeting->pair, "override_class", override_class_name(kind));
    fact_set_text(meeting->pair, "effective",
                  value && kind != OVERRIDE_MALFORMED ? target_from_override(value) : meeting->gfx);
    return kind;
}

/* The program's own code can be rebuilt, but only for a target that its ROCm libraries have. */
static const char *target_to_build(const Meeting *meeting)
{
    Strings choices = STRINGS(meeting->gfx);
    strings_add_all(&choices, target_stand_ins(meeting->gfx, OVERRIDE_SAFE));
    FOR_EACH_TEXT (target, choices) {
        bool possible = true;
        FOR_EACH (const CodeHolder, holder, meeting->workload->holders)
            possible &= !holder->is_rocm ||
                        target_find(holder->targets, device_id(meeting->workload, target));
        if (possible)
            return target;
    }
    return NULL;
}

/* Without matching code, the nearest that the workload has: the runtime's refusal is the proof. */
static void choose_test(const Meeting *meeting, const char *loading, OverrideClass kind)
{
    Strings held = fact_list(meeting->workload->record, "targets");
    bool harmless = kind == OVERRIDE_NONE || kind == OVERRIDE_OWN || kind == OVERRIDE_SAFE;
    const char *nearest = text_or(fact_text(meeting->pair, "safe_target"), strings_at(held, 0));
    FOR_EACH (const CodeHolder, holder, meeting->workload->holders)
        if (!target_find(holder->targets, fact_text(meeting->pair, "effective")))
            nearest = text_or(nearest, target_processor(strings_at(holder->targets, 0)));
    fact_set_text(meeting->pair, "test_target", text_or(loading, nearest));
    fact_set_bool(meeting->pair, "test_launch", harmless && loading);
}

static void describe_code(const Meeting *meeting, OverrideClass kind)
{
    Record *pair = meeting->pair;
    const Workload *workload = meeting->workload;
    const char *effective = fact_text(pair, "effective"),
               *safe = first_with_code(meeting, OVERRIDE_SAFE);
    bool sibling = text_equal(effective, meeting->gfx) && takes_sibling_code(meeting, safe);
    const char *loading = has_code(meeting, effective) ? effective : sibling ? safe : NULL;
    fact_set_bool(pair, "native", has_code(meeting, meeting->gfx));
    fact_set_bool(pair, "runs", loading);
    fact_set_text(pair, "safe_target", safe);
    fact_set_text(pair, "safe_override", target_to_override(safe));
    fact_set_text(pair, "risky_override",
                  target_to_override(first_with_code(meeting, OVERRIDE_RISKY)));
    FOR_EACH (const CodeHolder, holder, workload->holders)
        if (!target_find(holder->targets, device_id(workload, meeting->gfx)))
            fact_add(pair, "lacking", holder->name);
    fact_set_text(pair, "build_target", target_to_build(meeting));
    if (fact_is(workload->record, "layout", "core") && !fact_is(pair, "build_target", meeting->gfx))
        fact_set_text(pair, "device_package",
                      package_name(meeting->survey, "device", meeting->gfx));
    choose_test(meeting, loading, kind);
}

static void add_pair(Survey *survey, const Workload *workload, const Record *gpu, List visible)
{
    Record *pair = facts_add(survey->facts, "pair",
                             text_format("%s/%s", record_id(workload->record), record_id(gpu)));
    Meeting meeting = {survey, workload, pair, gpu, fact_text(gpu, "gfx")};
    record_link(pair, workload->record);
    record_link(pair, gpu);
    fact_set_int(pair, "node", fact_int(gpu, "runtime_node"));
    fact_set_bool(pair, "visible", false);
    for (size_t i = 0; i < visible.count; i++) {
        if (visible.items[i] == gpu) {
            fact_set_bool(pair, "visible", true);
            fact_set_int(pair, "index", (int64_t)i);
        }
    }
    OverrideClass kind = describe_override(&meeting);
    fact_set_bool(pair, "test_launch",
                  kind == OVERRIDE_NONE || kind == OVERRIDE_OWN || kind == OVERRIDE_SAFE);
    const char *unknown =
        text_or(workload->code_unknown,
                meeting.gfx ? NULL : "the kernel does not say which target this GPU is");
    if (unknown) {
        fact_set_unknown(pair, "native", unknown);
        fact_set_unknown(pair, "runs", unknown);
    } else if (workload->holders.count) {
        describe_code(&meeting, kind);
    }
    /* The process may well have an override that its start-up files do not show. */
    if (workload->actor->process && workload->actor->environment_gap && kind == OVERRIDE_NONE &&
        !fact_bool(pair, "runs"))
        fact_set_unknown(pair, "runs", workload->actor->environment_gap);
    Strings supported = ini_words(release_of(fact_text(workload->record, "rocm")), "targets"),
            allowed = fact_list(workload->record, "allowed_targets");
    if (supported.count)
        fact_set_bool(pair, "supported", strings_has(supported, meeting.gfx));
    if (allowed.count)
        fact_set_bool(pair, "listed", strings_has(allowed, fact_text(pair, "effective")));
}

/* Partitions share a UUID, and some cards have none. */
static bool has_own_uuid(List gpus, const Record *gpu)
{
    size_t holders = 0;
    FOR_EACH (const Record, other, gpus)
        holders += fact_is(other, "uuid", fact_text(gpu, "uuid"));
    return holders == 1;
}

/* The value of ROCR_VISIBLE_DEVICES that leaves the discrete ones of `chosen`, or NULL. */
static const char *select_discrete(List usable, List chosen)
{
    Strings selection = {0};
    FOR_EACH (const Record, gpu, chosen) {
        if (fact_bool(gpu, "integrated"))
            continue;
        size_t index = 0;
        while (list_items(usable)[index] != gpu)
            index++;
        strings_add(&selection,
                    has_own_uuid(usable, gpu) ? fact_text(gpu, "uuid") : text_format("%zu", index));
    }
    return selection.count ? strings_join(selection, ",") : NULL;
}

static void describe_selection(Record *record, List usable, List visible)
{
    Strings cards = {0};
    FOR_EACH (const Record, gpu, visible)
        if (!fact_bool(gpu, "integrated"))
            strings_add_unique(&cards, fact_text(gpu, "pci"));
    fact_set_int(record, "usable_gpus", (int64_t)usable.count);
    fact_set_int(record, "visible_gpus", (int64_t)visible.count);
    fact_set_int(record, "visible_cards", (int64_t)cards.count);
    fact_set_text(record, "discrete_selection",
                  select_discrete(usable, cards.count ? visible : usable));
}

/* The search of the library takes a millisecond, so it is made only where the answer can matter. */
static void probe_per_node_override(const Workload *workload, List usable)
{
    bool matters = false;
    FOR_EACH (const Record, gpu, usable)
        matters |= !fact_is(gpu, "gfx", fact_text(list_items(usable)[0], "gfx"));
    FOR_EACH_TEXT (entry, workload->environment)
        matters |= text_starts(entry, OVERRIDE "_");
    const LoadedObject *thunk = loader_find(workload->image, "libhsakmt*");
    if (matters)
        fact_set_bool(
            workload->record, "per_node_override",
            host_file_contains(thunk ? thunk->real_path : fact_text(workload->record, "hsa"),
                               OVERRIDE "_%d"));
}

void examine_pairs(Survey *survey, Workload *workload)
{
    List usable = {0};
    const char *hiding;
    FOR_EACH_RECORD (gpu, survey->facts, "gpu")
        if (fact_bool(gpu, "kfd") && !fact_bool(gpu, "isolated"))
            list_add(&usable, gpu);
    List visible =
        visible_gpus(usable, workload->environment, fact_text(workload->record, "hip"), &hiding);
    fact_set_text(workload->record, "hiding_variable", hiding);
    describe_selection(workload->record, usable, visible);
    probe_per_node_override(workload, usable);
    FOR_EACH (const Record, gpu, usable)
        add_pair(survey, workload, gpu, visible);
}
