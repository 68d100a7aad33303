/* Python frameworks, read from their files. No Python is started. */
#include "workload/finder.h"

#include "base/arena.h"
#include "base/path.h"
#include "base/version.h"
#include "host/file.h"
#include "host/root.h"
#include "tables/releases.h"
#include "tables/tables.h"
#include "tables/targets.h"
#include "tables/workloads.h"

static bool is_environment(const char *folder)
{
    return host_exists(path_join(folder, "pyvenv.cfg")) ||
           host_is_folder(path_join(folder, "conda-meta"));
}

const char *python_environment_at(const char *path)
{
    if (text_starts(path_base(path), "python") && host_is_file(path))
        return path_folder(path_folder(path));
    return is_environment(path) || host_glob_in(path, "lib*/python3*/*-packages").count
               ? host_resolve(path)
               : NULL;
}

static const char *active_environment(const Actor *actor)
{
    const char *python = host_find_program("python3", actor_variable(actor, "PATH"));
    FOR_EACH_TEXT (folder, STRINGS(actor_variable(actor, "VIRTUAL_ENV"),
                                   actor_variable(actor, "CONDA_PREFIX")))
        if (folder[0] == '/' && host_is_folder(folder))
            return folder;
    const char *prefix = path_folder(path_folder(python));
    return is_environment(prefix) ? prefix : NULL;
}

/* Where imports come from, first choice first. */
static Strings site_folders(const Actor *actor, const char *environment)
{
    Strings sites = host_glob_in(environment, "lib*/python3*/*-packages");
    const char *settings = text_lower(host_read_attribute(environment, "pyvenv.cfg"));
    if (is_environment(environment) &&
        !text_contains(settings, "include-system-site-packages = true"))
        return sites;
    /* Packages for another minor version than the default Python's are not seen by it. */
    const char *python = path_base(host_resolve(
        host_find_program("python3", text_or(actor_variable(actor, "PATH"), "/usr/bin"))));
    const char *folder = text_matches(python, "python3.[0-9]*") ? python : "python3*";
    strings_add_all(&sites, host_glob_in(fact_text(actor->record, "home"),
                                         text_format(".local/lib/%s/site-packages", folder)));
    FOR_EACH_TEXT (prefix, STRINGS("/usr/local", "/usr"))
        strings_add_all(&sites, host_glob_in(prefix, text_format("lib*/%s/*-packages", folder)));
    strings_add_all(&sites, host_glob("/usr/lib/python3/dist-packages"));
    return sites;
}

static const char *site_holding(Strings sites, const char *module)
{
    FOR_EACH_TEXT (site, sites)
        if (host_is_file(text_format("%s/%s/__init__.py", site, module)))
            return site;
    return NULL;
}

/* The version in NAME-VERSION.dist-info. */
static const char *distribution_version(const char *site, const char *name)
{
    const char *folder = strings_at(host_glob_in(site, text_format("%s-[0-9]*.*-info", name)), 0);
    return folder ? text_before(text_before(path_base(folder) + strlen(name) + 1, ".dist-info"),
                                ".egg-info")
                  : NULL;
}

/* The string in a line such as `hip: Optional[str] = '6.4.43482'`; NULL for None. */
static const char *assigned_string(const char *source, const char *name)
{
    FOR_EACH_TEXT (line, text_lines(source)) {
        const char *value = text_trim(text_after(line, "="));
        if (text_starts(line, name) && value && strchr(" :=", line[strlen(name)]))
            return text_unquote(value) == value ? NULL : text_unquote(value);
    }
    return NULL;
}

static void describe_torch(Record *record, const char *site)
{
    const char *file = path_join(site, "torch/version.py");
    Error error;
    const char *source = host_read(file, ATTRIBUTE_LIMIT, &error);
    if (!source) {
        fact_set_unknown(record, "build", error.message);
        return;
    }
    const char *hip = version_find(assigned_string(source, "hip")),
               *version = assigned_string(source, "__version__");
    const char *suffix = version_find(text_after(version, "+rocm")),
               *by_hip = release_from_hip(hip);
    const char *stated = text_or(version_find(assigned_string(source, "rocm")), suffix);
    fact_set_text(record, "build_file", file);
    fact_set_text(record, "build", hip ? "rocm" : assigned_string(source, "cuda") ? "cuda" : "cpu");
    fact_set_text(record, "hip", hip);
    fact_set_text(record, "rocm", !stated || version_in_series(by_hip, stated) ? by_hip : stated);
    if (fact_is(record, "name", "pytorch"))
        fact_set_text(record, "version", text_or(version, fact_text(record, "version")));
    if (!version)
        fact_set_unknown(record, "build", text_format("%s: no __version__ in it", file));
}

static bool build_flag(const char *source, const char *name)
{
    return text_starts(text_trim(text_or(text_after(source, text_format("'%s',", name)),
                                         text_after(source, text_format("%s =", name)))),
                       "True");
}

static void describe_tensorflow(Record *record, const char *site)
{
    const char *file = path_join(site, "tensorflow/python/platform/build_info.py");
    Error error;
    const char *source = host_read(file, ATTRIBUTE_LIMIT, &error);
    bool rocm = build_flag(source, "is_rocm_build") ||
                text_ends(fact_text(record, "distribution"), "-rocm");
    fact_set_text(record, "build_file", source ? file : NULL);
    fact_set_text(record, "build",
                  rocm                                  ? "rocm"
                  : build_flag(source, "is_cuda_build") ? "cuda"
                                                        : "cpu");
    if (!rocm && !source)
        fact_set_unknown(record, "build", error.message);
    FOR_EACH (const IniSection, row, rocm ? table_rows("tensorflow") : (List){0}) {
        FOR_EACH_TEXT (series, ini_words(row, "versions")) {
            if (version_in_series(fact_text(record, "version"), series)) {
                fact_set_list(record, "allowed_targets", ini_words(row, "targets"));
                fact_set_text(record, "known_bug", ini_get(row, "bug"));
                return;
            }
        }
    }
}

static void describe_environment(Workload *workload, const char *environment)
{
    Record *record = workload->record;
    const char *python = text_or(host_find_program("python3", path_join(environment, "bin")),
                                 host_find_program("python", path_join(environment, "bin")));
    workload->program =
        text_or(python, host_find_program("python3", actor_variable(workload->actor, "PATH")));
    fact_set_text(record, "python", text_or(workload->program, "python3"));
    if (!is_environment(environment))
        return;
    fact_set_text(record, "environment", environment);
    fact_set_bool(record, "conda", host_is_folder(path_join(environment, "conda-meta")));
    if (!fact_text(workload->actor->record, "service"))
        fact_set_text(record, "activation_file",
                      actor_activation_file(workload->actor, environment));
}

static Workload *find_python_workload(Survey *survey, const IniSection *row,
                                      const char *environment, bool in_use)
{
    environment = text_or(environment, active_environment(survey->actor));
    Strings sites = site_folders(survey->actor, environment);
    const char *module = ini_get(row, "module"), *site = site_holding(sites, module);
    /* A CPU build that came with the distribution, say for another package, is nobody's mistake. */
    bool incidental = path_is_within(site, "/usr") && !path_is_within(site, "/usr/local") &&
                      !workload_paths(row, "libraries", site, survey->actor).count;
    if (!site || (in_use && incidental))
        return NULL;
    Workload *workload = workload_new(survey, row, survey->actor, text_or(environment, site));
    Record *record = workload->record;
    describe_environment(workload, environment);
    FOR_EACH_TEXT (name, ini_words(row, "distributions")) {
        if (!fact_text(record, "version") && distribution_version(site, name)) {
            fact_set_text(record, "version", distribution_version(site, name));
            fact_set_text(record, "distribution", text_replace(name, "_", "-"));
        }
    }
    if (text_equal(module, "tensorflow"))
        describe_tensorflow(record, site);
    else if (site_holding(sites, "torch"))
        describe_torch(record, site_holding(sites, "torch"));
    const char *sdk = distribution_version(site, "rocm_sdk_core");
    fact_set_text(record, "rocm",
                  text_or(version_head(version_find(sdk), 3), fact_text(record, "rocm")));
    fact_set_text(record, "description",
                  text_format("%s in %s", text_or(fact_text(record, "version"), "installed"),
                              fact_text(record, "path")));
    if (!fact_is(record, "build", "cuda") && !fact_is(record, "build", "cpu"))
        workload_locate(workload, site);
    return workload;
}

const char *python_bundled_rccl(const Survey *survey)
{
    const char *site =
        site_holding(site_folders(survey->actor, active_environment(survey->actor)), "torch");
    return strings_at(host_glob_in(site, "torch/lib/librccl.so*"), 0);
}

static void add_device_wheels(Workload *workload)
{
    const char *site = workload->base;
    /* The older per-family wheels, _rocm_sdk_libraries_FAMILY, hold their code in the usual way. */
    if (!ini_get(workload->row, "device-packages") ||
        !host_is_folder(path_join(site, "_rocm_sdk_core")) ||
        host_glob_in(site, "_rocm_sdk_libraries_*").count)
        return;
    bool files_hold_code = false;
    FOR_EACH (const CodeHolder, holder, workload->holders)
        files_hold_code |= holder->targets.count > 0;
    List holders = {0};
    FOR_EACH_TEXT (prefix, ini_words(workload->row, "device-packages")) {
        CodeHolder holder = {.name = text_format("%s*", text_replace(prefix, "_", "-")),
                             .is_rocm = true};
        FOR_EACH_TEXT (folder, host_glob_in(site, text_format("%sgfx*.dist-info", prefix))) {
            const char *target = text_before(path_base(folder) + strlen(prefix), "-");
            strings_add(&holder.targets, target_to_override(target) ? target : NULL);
        }
        /* Without any wheel of a kind, what the libraries themselves hold stands, if anything. */
        bool lacking = !files_hold_code && !host_glob_in(site, text_format("%s*", prefix)).count;
        if (holder.targets.count || lacking)
            list_add(&holders, arena_copy(&holder, sizeof holder));
    }
    fact_set_bool(workload->record, "device_wheels", true);
    if (holders.count) {
        workload->holders = holders;
        workload->code_unknown = NULL;
    }
}

static void find_package(Survey *survey, const IniSection *row, Wanted wanted, List *workloads)
{
    const Workload *workload = find_python_workload(survey, row, NULL, wanted == WANTED_IF_PRESENT);
    if (workload)
        list_add(workloads, workload);
}

static bool claim_environment(Survey *survey, const char *path, List *workloads, Error *error)
{
    const char *environment = python_environment_at(path);
    Strings only = survey->request->workloads, labels = {0};
    if (!environment)
        return false;
    FOR_EACH (const IniSection, row, workload_rows()) {
        if (finder_of(row) != &finder_python || (only.count && !strings_has(only, row_name(row))))
            continue;
        const Workload *workload = find_python_workload(survey, row, environment, false);
        strings_add(&labels, text_or(ini_get(row, "label"), row_name(row)));
        if (workload)
            list_add(workloads, workload);
    }
    if (!workloads->count && !only.count)
        error_set(error, "%s: this Python environment has no %s", path, strings_join(labels, ", "));
    return true;
}

static void finish_package(Survey *survey, Workload *workload)
{
    choose_wheel(survey, workload);
}

const Finder finder_python = {
    .name = "python",
    .find = find_package,
    .claim = claim_environment,
    .add_code = add_device_wheels,
    .finish = finish_package,
};
