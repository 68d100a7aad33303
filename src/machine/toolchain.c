/* What compiles HIP here. */
#include "machine/probes.h"

#include "base/path.h"
#include "base/version.h"
#include "host/file.h"
#include "host/root.h"

static const char *first_under(Strings prefixes, const char *patterns)
{
    FOR_EACH_TEXT (prefix, prefixes) {
        FOR_EACH_TEXT (pattern, text_words(patterns)) {
            Strings paths = host_glob_in(prefix, pattern);
            if (paths.count)
                return paths.items[paths.count - 1];
        }
    }
    return NULL;
}

/* clang takes the newest GCC that has crtbegin.o, and only then looks for its headers. */
static void probe_gcc(Record *toolchain)
{
    const char *newest = NULL;
    FOR_EACH_TEXT (file, host_glob("/usr/lib*/gcc/*-linux*/[0-9]*/crtbegin.o")) {
        const char *version = path_base(path_folder(file));
        if (!text_matches(file, "*/gcc/i?86-*") && version_compare(version, newest) > 0)
            newest = version;
    }
    fact_set_text(toolchain, "gcc", version_find(newest));
    fact_set_bool(
        toolchain, "cxx_headers",
        newest && first_under(STRINGS("/usr"),
                              text_format("include/c++/%s/cmath lib/gcc/*/%s/include/g++-v*/cmath",
                                          newest, newest)));
}

static void probe_device_libraries(Record *toolchain, const Actor *actor, Strings prefixes)
{
    const char *found = path_folder(first_under(
        prefixes,
        "amdgcn/bitcode/ockl.bc lib/llvm/amdgcn/bitcode/ockl.bc lib*/llvm*/lib/clang/*/amdgcn/bitcode/ockl.bc lib*/llvm*/lib/clang/*/lib/amdgcn/bitcode/ockl.bc"));
    found = text_or(
        found,
        path_folder(first_under(
            prefixes,
            "lib*/rocm/llvm/lib/clang/*/amdgcn/bitcode/ockl.bc lib*/rocm/llvm/lib/clang/*/lib/amdgcn/bitcode/ockl.bc lib*/clang/*/amdgcn/bitcode/ockl.bc lib/*/amdgcn/bitcode/ockl.bc lib*/amdgcn/bitcode/ockl.bc")));
    Strings chosen = text_split(actor_variable(actor, "HIP_DEVICE_LIB_PATH"), ":");
    const char *used = chosen.count ? path_folder(first_under(chosen, "ockl.bc")) : found;
    fact_set_text(toolchain, "device_libs", used);
    if (!used)
        fact_set_text(toolchain, "device_libs_elsewhere",
                      text_or(found, path_folder(first_under(
                                         STRINGS("/opt", "/usr/local"),
                                         "*/amdgcn/bitcode/ockl.bc amdgcn/bitcode/ockl.bc"))));
}

void probe_toolchain(Survey *survey)
{
    Record *toolchain = facts_single(survey->facts, "toolchain");
    const char *prefix = fact_text(facts_first(survey->facts, "rocm"), "prefix");
    const char *on_path = host_find_program("hipcc", actor_variable(survey->actor, "PATH"));
    const char *hipcc =
        text_or(on_path, first_under(STRINGS(prefix, "/opt/rocm"), "bin/hipcc bin/amdclang++"));
    Strings prefixes = STRINGS(path_folder(path_folder(host_resolve(hipcc))), prefix);
    fact_set_text(toolchain, "hipcc", hipcc);
    fact_set_text(
        toolchain, "linker",
        first_under(prefixes, "lib/llvm/bin/ld.lld llvm/bin/ld.lld lib64/rocm/llvm/bin/ld.lld"));
    fact_set_text(toolchain, "headers", first_under(prefixes, "include/hip/hip_runtime.h"));
    probe_gcc(toolchain);
    probe_device_libraries(toolchain, survey->actor, prefixes);
}
