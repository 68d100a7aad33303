/* The one RCCL build that serves this node and its peers. */

#include "base/escape.h"
#include "base/path.h"
#include "base/text.h"
#include "gpucode/gpu_choice.h"
#include "gpucode/target_choice.h"
#include "tables/tables.h"
#include "tables/targets.h"
#include "workload/rccl.h"

/* What Fedora budgets for a compile job, and about what one link takes with lld. */
static const int64_t bytes_per_job = (int64_t)16 << 30, bytes_for_lld = (int64_t)30 << 30;
enum { MAX_JOBS = 16 };

/* RCCL builds only its default targets reliably, so another GPU gets its safe stand-in's code. */
static const char *buildable(const char *gfx, Strings defaults)
{
    return text_or(target_among(gfx, defaults), gfx);
}

static void choose_targets(const Facts *facts, Record *rccl)
{
    Strings defaults = fact_list(rccl, "default_targets"), own = targets_that_count(facts),
            targets = {0}, missing = {0};
    FOR_EACH_TEXT (gfx, own) {
        strings_add_unique(&targets, buildable(gfx, defaults));
        strings_add(&missing, strings_has(defaults, gfx) ? NULL : gfx);
    }
    FOR_EACH_RECORD (peer, facts, "peer")
        FOR_EACH_TEXT (gfx, fact_list(peer, "targets"))
            strings_add_unique(&targets, buildable(gfx, defaults));
    strings_sort(&targets);
    Strings configured = fact_list(rccl, "configured_targets");
    bool covered = configured.count && configured.count < defaults.count;
    FOR_EACH_TEXT (target, targets)
        covered &= target_find(configured, target) != NULL;
    fact_set_list(rccl, "targets", targets);
    fact_set_list(rccl, "own_targets_missing", missing);
    fact_set_bool(rccl, "configured", covered);
}

static Strings target_options(const Record *rccl)
{
    const char *targets = strings_join(fact_list(rccl, "targets"), ";");
    if (!*targets)
        return (Strings){0};
    return STRINGS(text_format("-DGPU_TARGETS=%s", targets),
                   fact_bool(rccl, "reads_amdgpu_targets")
                       ? text_format("-DAMDGPU_TARGETS=%s", targets)
                       : NULL);
}

static void add_definition(Strings *command, const char *name, const char *value)
{
    if (value)
        strings_add(command, text_format("-D%s=%s", name, value));
}

/* HIP's CMake package puts the environment's value in place of -DROCM_PATH, and RCCL looks for the
 * version file only after that. */
static bool exports_other_rocm_path(const Facts *facts, const char *wanted)
{
    FOR_EACH_RECORD (variable, facts, "variable")
        if (fact_is(variable, "name", "ROCM_PATH") && fact_text(variable, "value") &&
            !fact_is(variable, "value", wanted))
            return true;
    return false;
}

static void write_commands(const Facts *facts, Record *rccl)
{
    const char *source = text_or(fact_text(rccl, "source"), "rccl"),
               *build = path_join(source, "build");
    const char *prefix = fact_text(facts_first(facts, "rocm"), "prefix"),
               *private = fact_text(rccl, "private_prefix");
    int64_t memory = fact_int(facts_first(facts, "system"), "memory_limit"),
            jobs = (memory + bytes_per_job / 8) / bytes_per_job;
    bool explicit = fact_bool(rccl, "explicit_version");
    const char *version_prefix = text_or(fact_text(rccl, "version_prefix"), prefix);
    const char *hipcc = text_or(fact_text(facts_first(facts, "toolchain"), "hipcc"), "hipcc");
    Strings command = exports_other_rocm_path(facts, version_prefix)
                          ? STRINGS("env", "-u", "ROCM_PATH")
                          : (Strings){0};
    strings_add_all(&command, STRINGS("cmake", "-S", source, "-B", build));
    /* A change of compiler makes CMake start its cache afresh, without the other options. */
    add_definition(&command, "CMAKE_CXX_COMPILER",
                   text_or(fact_text(rccl, "configured_compiler"), hipcc));
    add_definition(&command, "CMAKE_PREFIX_PATH", prefix);
    add_definition(&command, "CMAKE_INSTALL_PREFIX", fact_text(rccl, "install_prefix"));
    add_definition(&command, "ROCM_PATH", version_prefix);
    add_definition(&command, "EXPLICIT_ROCM_VERSION",
                   explicit ? fact_text(rccl, "rocm_version") : NULL);
    add_definition(&command, "CMAKE_CXX_FLAGS",
                   fact_bool(rccl, "uses_private_header") && private
                       ? text_format("-I%s", escape_shell(path_join(private, "include")))
                       : NULL);
    add_definition(&command, "CMAKE_SHARED_LINKER_FLAGS",
                   memory && memory < bytes_for_lld ? "-fuse-ld=bfd" : NULL);
    strings_add_all(&command, target_options(rccl));
    strings_add_all(&command, table_words("workload", "rccl-build", "cmake-options"));

    jobs = jobs < 1 ? 1 : jobs > MAX_JOBS ? MAX_JOBS : jobs;
    fact_set_int(rccl, "jobs", jobs);
    fact_set_text(rccl, "target_option",
                  target_options(rccl).count ? escape_command(target_options(rccl)) : NULL);
    fact_set_text(rccl, "configure_command", escape_command(command));
    fact_set_text(rccl, "build_command",
                  escape_command(STRINGS("cmake", "--build", build, "-j",
                                         text_format("%d", (int)jobs), "--target", "install")));
}

static void write_environment(const Facts *facts, Record *rccl)
{
    Strings lines = {0}, own = targets_that_count(facts);
    if (fact_text(rccl, "install_prefix"))
        strings_add(&lines,
                    text_format("LD_LIBRARY_PATH=%s",
                                escape_shell(path_join(fact_text(rccl, "install_prefix"), "lib"))));
    FOR_EACH_RECORD (gpu, facts, "gpu") {
        const char *gfx = fact_text(gpu, "gfx"),
                   *built = buildable(gfx, fact_list(rccl, "default_targets"));
        if (!strings_has(own, gfx) || text_equal(built, gfx))
            continue;
        const char *node = facts_all(facts, "gpu").count > 1 && fact_int(gpu, "runtime_node")
                               ? text_format("_%d", (int)fact_int(gpu, "runtime_node"))
                               : "";
        strings_add_unique(
            &lines, text_format("HSA_OVERRIDE_GFX_VERSION%s=%s", node, target_to_override(built)));
    }
    fact_set_list(rccl, "runtime_environment", lines);
}

void plan_rccl_build(Facts *facts)
{
    Record *rccl = facts_first(facts, "rccl");
    if (!rccl || !fact_bool(facts_first(facts, "request"), "rccl"))
        return;
    if (!fact_list(rccl, "default_targets").count)
        fact_set_list(rccl, "default_targets",
                      table_words("workload", "rccl-build", "default-targets"));
    choose_targets(facts, rccl);
    write_commands(facts, rccl);
    write_environment(facts, rccl);
}
