/* Finds the Python packages that the rows name. */
#include "workload/python.h"

#include "base/arena.h"
#include "base/path.h"
#include "host/file.h"
#include "tables/tables.h"
#include "tables/workloads.h"
#include "workload/finder.h"

static PythonUser user_of(const Actor *actor)
{
    return (PythonUser){actor->environment, fact_text(actor->record, "home")};
}

/* Every row asks for it, and reading it once is enough. */
static const PythonEnvironment *active_environment(Survey *survey)
{
    if (!survey->python)
        survey->python = python_active(user_of(survey->actor));
    return survey->python;
}

static List python_rows(void)
{
    List rows = {0};
    FOR_EACH (const IniSection, row, workload_rows())
        if (finder_of(row) == &finder_python)
            list_add(&rows, row);
    return rows;
}

const PythonPackage *python_package_of(const PythonEnvironment *environment, const IniSection *row)
{
    return python_package_matching(environment, ini_words(row, "distributions"));
}

const IniSection *python_package_row(const char *name)
{
    FOR_EACH (const IniSection, row, table_rows("python-package"))
        if (text_matches(name, row_name(row)))
            return row;
    return NULL;
}

static const char *site_of(const PythonEnvironment *environment, const IniSection *row)
{
    const PythonPackage *package = python_package_of(environment, row);
    return text_or(python_site_of(environment, ini_get(row, "module")),
                   package ? package->site : NULL);
}

static void describe_environment(Survey *survey, Workload *workload)
{
    PythonWorkload *python = workload->detail;
    const PythonEnvironment *environment = python->environment;
    Record *record = workload->record;
    python->record = facts_add(survey->facts, "python", record_id(record));
    record_link(record, python->record);
    fact_set_text(python->record, "tool", python_tool_name(environment->tool));
    fact_set_text(python->record, "version", environment->version);
    fact_set_text(python->record, "project", environment->project);
    fact_set_text(record, "python", text_or(environment->interpreter, "python3"));
    if (!environment->folder)
        return;
    fact_set_text(record, "environment", environment->folder);
    fact_set_bool(record, "conda", host_is_folder(path_join(environment->folder, "conda-meta")));
    if (!fact_text(workload->actor->record, "service"))
        fact_set_text(record, "activation_file",
                      actor_activation_file(workload->actor, environment->folder));
}

static void describe_package(Workload *workload, const char *site)
{
    PythonWorkload *python = workload->detail;
    Record *record = workload->record;
    workload->program = python->environment->interpreter;
    if (python->package) {
        fact_set_text(record, "version", python->package->version);
        fact_set_text(record, "distribution", python->package->name);
    }
    python_describe_build(workload, site);
    fact_set_text(record, "description",
                  text_format("%s in %s", text_or(fact_text(record, "version"), "installed"),
                              fact_text(record, "path")));
    if (!fact_is(record, "build", "cuda") && !fact_is(record, "build", "cpu"))
        workload_locate(workload, site);
}

/* One that is not installed is made too, so that it can be told how to get it here. */
static Workload *new_workload(Survey *survey, const IniSection *row,
                              const PythonEnvironment *environment)
{
    const char *site = site_of(environment, row);
    Workload *workload =
        workload_new(survey, row, survey->actor, site ? text_or(environment->folder, site) : NULL);
    PythonWorkload *python = workload->detail = NEW(PythonWorkload);
    python->environment = environment;
    python->package = python_package_of(environment, row);
    python->framework_row =
        ini_get(row, "framework") ? workload_row(ini_get(row, "framework")) : row;
    python->framework = python_package_of(environment, python->framework_row);
    python->framework_site = site_of(environment, python->framework_row);
    describe_environment(survey, workload);
    if (site)
        describe_package(workload, site);
    return workload;
}

/* A CPU build that came with the distribution, say for another package, is nobody's mistake. */
static bool came_with_system(const IniSection *row, const char *site, const Actor *actor)
{
    return path_is_within(site, "/usr") && !path_is_within(site, "/usr/local") &&
           !workload_paths(row, "libraries", site, actor).count;
}

static void find_package(Survey *survey, const IniSection *row, Wanted wanted, List *workloads)
{
    const PythonEnvironment *environment = active_environment(survey);
    const char *site = site_of(environment, row);
    if (wanted == WANTED_BY_NAME || (site && !came_with_system(row, site, survey->actor)))
        list_add(workloads, new_workload(survey, row, environment));
}

static bool claim_environment(Survey *survey, const char *path, List *workloads, Error *error)
{
    const PythonEnvironment *environment = python_at(path, user_of(survey->actor));
    Strings only = survey->request->workloads, labels = {0};
    if (!environment)
        return false;
    FOR_EACH (const IniSection, row, python_rows()) {
        strings_add(&labels, text_or(ini_get(row, "label"), row_name(row)));
        if (only.count ? strings_has(only, row_name(row)) : site_of(environment, row) != NULL)
            list_add(workloads, new_workload(survey, row, environment));
    }
    bool is_script = host_is_file(path) && !text_equal(path, environment->interpreter);
    if (!workloads->count && is_script)
        return false;
    if (!workloads->count && !only.count)
        error_set(error, "%s: this Python environment has none of %s", path,
                  strings_join(labels, ", "));
    return true;
}

bool python_runs(const char *path, const Actor *actor)
{
    const PythonEnvironment *environment = python_at(path, user_of(actor));
    FOR_EACH (const IniSection, row, python_rows())
        if (environment && site_of(environment, row))
            return true;
    return false;
}

const char *python_bundled_rccl(const Survey *survey)
{
    const PythonEnvironment *environment =
        survey->python ? survey->python : python_active(user_of(survey->actor));
    FOR_EACH (const IniSection, row, python_rows())
        FOR_EACH_TEXT (path,
                       workload_paths(row, "own-rccl", site_of(environment, row), survey->actor))
            return path;
    return NULL;
}

static void finish_package(Survey *survey, Workload *workload)
{
    if (workload->detail)
        python_choose_repair(survey, workload);
}

const Finder finder_python = {
    .name = "python",
    .find = find_package,
    .claim = claim_environment,
    .add_code = python_add_device_wheels,
    .finish = finish_package,
};
