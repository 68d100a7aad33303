/* Chooses and finds what is judged. */
#include "workload/workload.h"

#include "base/arena.h"
#include "base/path.h"
#include "host/file.h"
#include "host/root.h"
#include "tables/tables.h"

#include <unistd.h>

Workload *workload_new(Survey *survey, const IniSection *row, Actor *actor, const char *path)
{
    Workload *workload = NEW(Workload);
    const char *name = text_or(row_name(row), "app"),
               *proof = text_or(ini_get(row, "proof"), "kernel");
    Record *record = facts_add(survey->facts, "workload", name);
    *workload =
        (Workload){.record = record, .row = row, .actor = actor, .environment = actor->environment};
    record_link(record, actor->record);
    fact_set_text(record, "name", name);
    fact_set_text(record, "label", row ? text_or(ini_get(row, "label"), name) : path_base(path));
    fact_set_text(record, "finder", text_or(ini_get(row, "finder"), "program"));
    fact_set_text(record, "path", path);
    fact_set_text(record, "description", path);
    fact_set_bool(record, "found", path);
    fact_set_text(record, "proof", proof);
    fact_set_bool(record, "computes", text_equal(proof, "kernel") || text_equal(proof, "cuinit"));
    fact_set_list(record, "kernel_parameters", ini_words(row, "kernel-parameters"));
    fact_set_bool(record, "needs_shm", ini_is_true(row, "needs-shm"));
    fact_set_bool(record, "uses_rccl", ini_is_true(row, "uses-rccl"));
    return workload;
}

Strings workload_paths(const IniSection *row, const char *key, const char *base, const Actor *actor)
{
    Strings paths = {0};
    FOR_EACH_TEXT (pattern, ini_words(row, key)) {
        const char *folder = pattern[0] == '/' ? "/" : base;
        if (text_starts(pattern, "~/")) {
            folder = fact_text(actor->record, "home");
            pattern += strlen("~/");
        }
        for (; text_starts(pattern, "../"); pattern += strlen("../"))
            folder = path_folder(folder);
        strings_add_all(&paths, host_glob_in(folder, pattern));
    }
    return paths;
}

void workload_locate(Workload *workload, const char *base)
{
    Strings folders = workload_paths(workload->row, "library-path", base, workload->actor);
    workload->base = base;
    /* Of several copies with one name, the first that the row lists is the one that loads. */
    Strings names = {0};
    FOR_EACH_TEXT (library, workload_paths(workload->row, "libraries", base, workload->actor)) {
        const char *name = text_before(path_base(library), ".so");
        if (!strings_has(names, name))
            strings_add(&workload->libraries, library);
        strings_add(&names, name);
    }
    if (!folders.count)
        return;
    fact_set_text(workload->record, "library_path", strings_join(folders, ":"));
    strings_add(&folders, environment_get(workload->environment, "LD_LIBRARY_PATH"));
    workload->environment =
        environment_with(workload->environment, "LD_LIBRARY_PATH", strings_join(folders, ":"));
}

static Workload *system_workload(Survey *survey, const IniSection *row)
{
    const Record *install = facts_first(survey->facts, "install");
    Workload *workload = workload_new(survey, row, survey->actor, fact_text(install, "prefix"));
    strings_add(&workload->libraries, fact_text(install, "runtime"));
    if (install)
        fact_set_text(workload->record, "description",
                      text_format("%s in %s",
                                  text_or(fact_text(install, "version"), "unknown release"),
                                  fact_text(install, "prefix")));
    return workload;
}

static Workload *program_workload(Survey *survey, const IniSection *row, Actor *actor,
                                  const char *path)
{
    Workload *workload = workload_new(survey, row, actor, path);
    const char *real = host_resolve(path);
    if (text_matches(path_base(real), "*.so") || text_matches(path_base(real), "*.so.[0-9]*"))
        strings_add(&workload->libraries, path);
    else
        workload->program = path;
    workload_locate(workload, path_folder(real));
    return workload;
}

static const char *locate_program(const IniSection *row, const Actor *actor)
{
    const char *command = strings_at(actor->command, 0), *found = NULL;
    Strings folders = text_split(actor_variable(actor, "PATH"), ":");
    strings_add_all(&folders, workload_paths(row, "folders", NULL, actor));
    if (strings_has(ini_words(row, "programs"), path_base(command)) && host_is_file(command))
        return command;
    FOR_EACH_TEXT (name, ini_words(row, "programs"))
        found = found ? found : host_find_program(name, strings_join(folders, ":"));
    return found;
}

static bool names_an_actor(const Request *request)
{
    return request->service || request->pid;
}

/* A workload with an enabled service runs as that service, whoever asks. */
static Workload *find_program(Survey *survey, const IniSection *row, bool in_use)
{
    const char *unit = ini_get(row, "service");
    Actor *actor = survey->actor;
    /* An image that has the program runs it directly, whatever unit its installer left. */
    bool is_image = unit && fact_text(facts_first(survey->facts, "system"), "container") &&
                    !host_is_folder("/run/systemd/system");
    if (unit && !is_image && !names_an_actor(survey->request) && service_is_enabled(unit)) {
        Error error;
        if (!(actor = actor_from_service(survey->facts, survey->request, unit, &error))) {
            facts_set_incomplete(survey->facts, "workload", error.message);
            return NULL;
        }
        list_add(&survey->actors, actor);
    } else if (in_use && !is_image) {
        return NULL;
    }
    const char *path = locate_program(row, actor);
    return path ? program_workload(survey, row, actor, path) : NULL;
}

static Workload *find_graphics(Survey *survey, const IniSection *row, bool in_use)
{
    bool drives_a_display = false;
    FOR_EACH_RECORD (gpu, survey->facts, "gpu")
        drives_a_display |= !fact_bool(gpu, "accelerator");
    bool expected = drives_a_display && fact_bool(survey->actor->record, "desktop") &&
                    !fact_bool(facts_first(survey->facts, "system"), "guest");
    if (in_use && !expected)
        return NULL;
    Workload *workload = workload_new(survey, row, survey->actor, NULL);
    fact_set_bool(workload->record, "found", true);
    return workload;
}

static Workload *find_toolchain(Survey *survey, const IniSection *row)
{
    const Record *toolchain = facts_first(survey->facts, "toolchain");
    Workload *workload = workload_new(survey, row, survey->actor, fact_text(toolchain, "hipcc"));
    workload->program = fact_text(toolchain, "linker");
    return workload;
}

static Workload *find(Survey *survey, const IniSection *row, bool in_use)
{
    const char *finder = ini_get(row, "finder");
    if (text_equal(finder, "system"))
        return in_use && !facts_first(survey->facts, "install") ? NULL
                                                                : system_workload(survey, row);
    if (text_equal(finder, "python"))
        return find_python_workload(survey, row, NULL, in_use);
    if (text_equal(finder, "zluda"))
        return find_zluda(survey, row, NULL);
    if (text_equal(finder, "graphics"))
        return find_graphics(survey, row, in_use);
    if (text_equal(finder, "build"))
        return find_toolchain(survey, row);
    return find_program(survey, row, in_use);
}

static void add(List *workloads, const Workload *workload)
{
    if (workload)
        list_add(workloads, workload);
}

static const char *absolute(const Survey *survey, const char *path)
{
    const char *on_path = strchr(path, '/') || host_exists(path)
                              ? NULL
                              : host_find_program(path, actor_variable(survey->actor, "PATH"));
    char folder[4096];
    return path_join(host_is_live() ? getcwd(folder, sizeof folder) : "/",
                     text_or(on_path, path + (text_starts(path, "./") ? 2 : 0)));
}

static const IniSection *row_for_program(const char *path)
{
    FOR_EACH (const IniSection, row, table_rows("workload"))
        if (strings_has(ini_words(row, "programs"), path_base(path)))
            return row;
    return NULL;
}

static bool add_app(Survey *survey, const char *given, List *workloads, Error *error)
{
    const char *path = absolute(survey, given), *environment = python_environment_at(path);
    Strings only = survey->request->workloads;
    if (!host_exists(path))
        return error_from_errno(error, given);
    if (environment) {
        FOR_EACH (const IniSection, row, table_rows("workload"))
            if (text_equal(ini_get(row, "finder"), "python") &&
                (!only.count || strings_has(only, row_name(row))))
                add(workloads, find_python_workload(survey, row, environment, false));
        return workloads->count || only.count ||
               error_set(error, "%s: this Python environment has no PyTorch, vLLM or TensorFlow",
                         given);
    }
    if (strings_has(only, "zluda")) {
        add(workloads, find_zluda(survey, table_row("workload", "zluda"), path));
        return true;
    }
    if (!host_is_file(path))
        return error_set(error, "%s: expected a program, a library or a Python environment", given);
    add(workloads, program_workload(survey, row_for_program(path), survey->actor, path));
    return true;
}

static bool add_named(Survey *survey, const char *name, List *workloads, Error *error)
{
    const IniSection *row = table_row("workload", text_lower(name));
    if (!row) {
        Strings names = {0};
        FOR_EACH (const IniSection, other, table_rows("workload"))
            strings_add(&names, row_name(other));
        return error_set(error, "--for: no workload is called \"%s\"; choose from %s", name,
                         strings_join(names, ", "));
    }
    if (facts_find(survey->facts, "workload", row_name(row)))
        return true;
    bool placed_by_app = survey->request->app && text_equal(ini_get(row, "finder"), "python");
    Workload *workload = placed_by_app ? NULL : find(survey, row, false);
    add(workloads, workload ? workload : workload_new(survey, row, survey->actor, NULL));
    return true;
}

/* What a named service or process runs, if that is a program that we can say something about. */
static void add_own_program(Survey *survey, List *workloads)
{
    const char *path = strings_at(survey->actor->command, 0);
    if (!names_an_actor(survey->request) || !text_starts(path, "/"))
        return;
    bool uses_hip = host_is_file(path) &&
                    loader_find(loader_start(path, survey->actor->environment), "libamdhip64*");
    if (uses_hip || row_for_program(path) || python_environment_at(path))
        add_app(survey, path, workloads, NULL);
}

static void add_those_in_use(Survey *survey, List *workloads)
{
    bool computes = false;
    add_own_program(survey, workloads);
    if (workloads->count)
        return;
    FOR_EACH (const IniSection, row, table_rows("workload"))
        add(workloads, ini_is_true(row, "automatic") ? find(survey, row, true) : NULL);
    FOR_EACH (const Workload, workload, *workloads)
        computes |= fact_bool(workload->record, "computes");
    if (!computes)
        add(workloads, system_workload(survey, table_row("workload", "compute")));
}

static bool choose(Survey *survey, List *workloads, Error *error)
{
    const Request *request = survey->request;
    Strings names = {0};
    strings_add_all(&names, request->workloads);
    if (request->source && !strings_has(names, "rccl"))
        strings_add_unique(&names, "rccl-build");
    if (request->peers.count && !strings_has(names, "rccl-build"))
        strings_add_unique(&names, "rccl");
    fact_set_list(facts_single(survey->facts, "request"), "names", names);
    if (request->app && !add_app(survey, request->app, workloads, error))
        return false;
    FOR_EACH_TEXT (name, names)
        if (!add_named(survey, name, workloads, error))
            return false;
    if (!request->app && !names.count)
        add_those_in_use(survey, workloads);
    return true;
}

bool probe_workloads(Survey *survey, Error *error)
{
    List workloads = {0};
    if (!choose(survey, &workloads, error))
        return false;
    Record *request = facts_single(survey->facts, "request");
    FOR_EACH_TEXT (name, STRINGS("compute", "graphics", "build", "rccl"))
        fact_set_bool(request, name, false);
    FOR_EACH (Workload, workload, workloads) {
        bool computes = fact_bool(workload->record, "computes"),
             renders = fact_is(workload->record, "proof", "render");
        fact_set_bool(request, computes ? "compute" : renders ? "graphics" : "build", true);
        if (fact_bool(workload->record, "uses_rccl"))
            fact_set_bool(request, "rccl", true);
        if (renders) {
            examine_graphics(survey, workload);
            examine_display(survey, workload);
            continue;
        }
        examine_libraries(survey, workload);
        if (computes) {
            examine_code(workload);
            examine_pairs(survey, workload);
            choose_wheel(survey, workload);
        }
    }
    place_overrides(survey);
    return true;
}
