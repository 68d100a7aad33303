/* How a reviewed container's ROCm release and variables meet each GPU. */
#include "base/version.h"
#include "container/container_review.h"
#include "gpucode/gpu_choice.h"
#include "gpucode/target_choice.h"
#include "gpucode/visibility.h"
#include "tables/releases.h"
#include "tables/tables.h"
#include "tables/targets.h"

typedef struct {
    Facts *facts;
    const ContainerSpec *spec;
    Record *reviewed;
    const char *release; /* the image's, or a usual one */
    List counting;       /* those of its visible GPUs that count */
    Strings wanted;      /* the override that each GPU in use needs, or "" */
} Subject;

static const char *first_release(const char *gfx)
{
    FOR_EACH (const IniSection, row, table_rows("code-since"))
        if (strings_has(ini_words(row, "targets"), gfx))
            return row_name(row);
    return NULL;
}

/* People name an image after the target that they built it for. */
static bool has_code(const void *code, const char *gfx)
{
    const Subject *subject = code;
    return version_compare(subject->release, first_release(gfx)) >= 0 ||
           text_contains(fact_text(subject->reviewed, "image"), gfx);
}

static const char *safe_override(const Subject *subject, const char *gfx)
{
    const char *target = target_to_run(gfx, has_code, subject);
    return text_equal(target, gfx) ? NULL : target_to_override(target);
}

static const char *variable_option(const Subject *subject, const char *name, const char *value)
{
    if (text_is_empty(value))
        return NULL;
    return container_option_text(subject->spec->style, OPTION_VARIABLE,
                                 STRINGS(text_format("%s=%s", name, value)));
}

static bool is_secondary(const Subject *subject, const Record *gpu)
{
    return !list_has(subject->counting, gpu);
}

static void add_pair(const Subject *subject, const Record *gpu, int64_t node)
{
    const char *gfx = fact_text(gpu, "gfx"), *own_name = override_variable_for_node(node);
    const char *name = spec_variable(subject->spec, own_name) ? own_name : OVERRIDE_VARIABLE;
    const SpecVariable *override = spec_variable(subject->spec, name);
    OverrideClass kind = override_classify(gfx, spec_value(subject->spec, name));
    bool pretends = kind == OVERRIDE_SAFE || kind == OVERRIDE_RISKY;
    Record *pair = facts_add(subject->facts, "reviewed_gpu",
                             text_format("%s/%s", subject->spec->name, record_id(gpu)));
    record_link(pair, subject->reviewed);
    record_link(pair, gpu);
    fact_set_bool(pair, "secondary", is_secondary(subject, gpu));
    fact_set_bool(pair, "native", has_code(subject, gfx));
    fact_set_bool(pair, "runs",
                  has_code(subject, pretends ? target_from_override(override->value) : gfx));
    fact_set_bool(
        pair, "supported",
        strings_has(ini_words(release_of(fact_text(subject->reviewed, "rocm")), "targets"), gfx));
    fact_set_text(pair, "first_rocm", first_release(gfx));
    fact_set_text(pair, "override_class", override_class_name(kind));
    fact_set_text(pair, "safe_override", safe_override(subject, gfx));
    fact_set_text(pair, "override_option",
                  variable_option(subject, subject->wanted.count > 1 ? own_name : name,
                                  safe_override(subject, gfx)));
    if (override) {
        fact_set_text(pair, "override", override->value);
        fact_set_text(pair, "override_variable", name);
        fact_set_text(pair, "override_place", override->place);
    } else if (subject->spec->gap) {
        fact_set_unknown(pair, "override_class", subject->spec->gap);
        fact_set_unknown(pair, "runs", subject->spec->gap);
    }
}

static List select_gpus(const Subject *subject, List gpus)
{
    Strings environment = {0};
    const char *hiding = NULL;
    FOR_EACH_TEXT (name,
                   STRINGS("ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES"))
        environment = environment_with(environment, name, spec_value(subject->spec, name));
    List visible = visible_gpus(gpus, environment, HIP_SELECTORS, NULL, &hiding);
    if (!hiding)
        return visible;
    fact_set_text(subject->reviewed, "hiding_variable", hiding);
    fact_set_text(subject->reviewed, "hiding_value", spec_value(subject->spec, hiding));
    fact_set_text(subject->reviewed, "hiding_place", spec_variable(subject->spec, hiding)->place);
    return gpus;
}

static void describe_override(const Subject *subject)
{
    const SpecVariable *override = spec_variable(subject->spec, OVERRIDE_VARIABLE);
    Record *reviewed = subject->reviewed;
    if (override) {
        fact_set_text(reviewed, "override", override->value);
        fact_set_text(reviewed, "override_place", override->place);
    }
    fact_set_bool(reviewed, "override_malformed",
                  override && !target_from_override(override->value));
    if (!override && subject->spec->gap)
        fact_set_unknown(reviewed, "override_malformed", subject->spec->gap);
    if (subject->wanted.count == 1)
        fact_set_text(reviewed, "override_option",
                      variable_option(subject, OVERRIDE_VARIABLE, subject->wanted.items[0]));
}

void probe_reviewed_code(Facts *facts, const ContainerSpec *spec, Record *reviewed, List gpus)
{
    const char *usual = strings_at(table_words("listed", "usual-image-release", "names"), 0);
    Subject subject = {.facts = facts,
                       .spec = spec,
                       .reviewed = reviewed,
                       .release = text_or(fact_text(reviewed, "rocm"), usual)};
    List visible = select_gpus(&subject, gpus);
    Strings discrete = {0};
    subject.counting = gpus_that_count(visible);
    FOR_EACH (const Record, gpu, visible)
        if (fact_text(gpu, "gfx") && !is_secondary(&subject, gpu))
            strings_add_unique(&subject.wanted,
                               text_or(safe_override(&subject, fact_text(gpu, "gfx")), ""));
    /* The runtime numbers the CPU nodes first, then the GPUs that the container may open. */
    int64_t cpu_nodes = fact_int(facts_first(facts, "system"), "numa_nodes");
    for (size_t i = 0; i < gpus.count; i++) {
        const Record *gpu = gpus.items[i];
        if (!list_has(visible, gpu) || !fact_text(gpu, "gfx"))
            continue;
        add_pair(&subject, gpu, (cpu_nodes ? cpu_nodes : 1) + (int64_t)i);
        if (!fact_bool(gpu, "integrated"))
            strings_add(&discrete, text_format("%zu", i));
    }
    describe_override(&subject);
    fact_set_text(reviewed, "discrete_option",
                  variable_option(&subject, "ROCR_VISIBLE_DEVICES", strings_join(discrete, ",")));
}
