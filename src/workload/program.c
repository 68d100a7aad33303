/* Programs and libraries: which row each is, and where a row's program lies. */
#include "workload/program.h"

#include "base/path.h"
#include "host/file.h"
#include "host/root.h"
#include "tables/tables.h"
#include "tables/workloads.h"
#include "workload/backend.h"
#include "workload/finder.h"

const IniSection *program_row_by_name(const char *path)
{
    FOR_EACH (const IniSection, row, table_rows("workload"))
        if (strings_match(ini_words(row, "programs"), path_base(path)))
            return workload_row(row_name(row));
    return NULL;
}

const IniSection *program_row_by_links(Strings libraries)
{
    FOR_EACH (const IniSection, row, table_rows("workload")) {
        Strings patterns = ini_words(row, "links");
        FOR_EACH_TEXT (library, libraries)
            if (strings_match(patterns, path_base(library)))
                return workload_row(row_name(row));
    }
    return NULL;
}

static bool is_library(const char *real_path)
{
    return text_matches(path_base(real_path), "*.so") ||
           text_matches(path_base(real_path), "*.so.[0-9]*");
}

/* All that it asks the loader for at its start, found or not. */
static Strings linked_by(const char *path, const Actor *actor)
{
    Strings names = {0};
    FOR_EACH (const LoadedObject, object, loader_start(path, actor->environment)->objects)
        strings_add_all(&names, object->needed);
    return names;
}

static const IniSection *recognise(const char *path, const Actor *actor, Strings loaded)
{
    const IniSection *row = program_row_by_name(path);
    if (!row)
        row = program_row_by_name(host_resolve(path));
    if (row || is_library(host_resolve(path)))
        return row;
    return program_row_by_links(loaded.count ? loaded : linked_by(path, actor));
}

Workload *program_workload(Survey *survey, const IniSection *row, Actor *actor, const char *path)
{
    Workload *workload = workload_new(survey, row, actor, path);
    const char *real = host_resolve(path);
    if (is_library(real))
        strings_add(&workload->libraries, path);
    else
        workload->program = path;
    workload->base = path_folder(real);
    return workload;
}

Workload *workload_of_program(Survey *survey, Actor *actor, const char *path, Strings loaded)
{
    Workload *workload = program_workload(survey, recognise(path, actor, loaded), actor, path);
    strings_add_all(&workload->libraries, loaded);
    workload->watched = loaded.count;
    return workload;
}

bool program_is_for_gpu(const char *path, const Actor *actor)
{
    if (recognise(path, actor, (Strings){0}))
        return true;
    Strings linked = linked_by(path, actor);
    FOR_EACH (const Backend, backend, backends_of(NULL))
        FOR_EACH_TEXT (name, linked)
            if (strings_match(text_words(backend->runtime), name))
                return true;
    return false;
}

static const char *locate(const IniSection *row, const Actor *actor)
{
    const char *command = strings_at(actor->command, 0);
    Strings names = ini_words(row, "programs");
    if (strings_match(names, path_base(command)) && host_is_file(command))
        return command;
    Strings folders = text_split(actor_variable(actor, "PATH"), ":");
    strings_add_all(&folders, workload_paths(row, "folders", NULL, actor));
    FOR_EACH_TEXT (name, names) {
        const char *found = host_find_program(name, strings_join(folders, ":"));
        if (found)
            return found;
    }
    return NULL;
}

/* An image that has the program runs it directly, whatever unit its installer left. */
static bool is_image(const Survey *survey)
{
    return fact_text(facts_first(survey->facts, "system"), "container") &&
           !host_is_folder("/run/systemd/system");
}

/* A workload with an enabled service runs as that service, whoever asks. */
static void find_program(Survey *survey, const IniSection *row, Wanted wanted, List *workloads)
{
    const char *unit = ini_get(row, "service");
    const Request *request = survey->request;
    Actor *actor = survey->actor;
    if (unit && !is_image(survey) && !request->service && !request->pid &&
        service_is_enabled(unit)) {
        Error error;
        if (!(actor = actor_from_service(survey->facts, request, unit, &error))) {
            facts_set_incomplete(survey->facts, "workload", error.message);
            return;
        }
        list_add(&survey->actors, actor);
    } else if (wanted == WANTED_IF_PRESENT && !(unit && is_image(survey))) {
        return;
    }
    const char *path = locate(row, actor);
    if (path)
        list_add(workloads, program_workload(survey, row, actor, path));
}

static bool claim_program(Survey *survey, const char *path, List *workloads, Error *error)
{
    if (host_is_file(path))
        list_add(workloads, workload_of_program(survey, survey->actor, path, (Strings){0}));
    else
        error_set(error, "%s: expected a program, a library or a Python environment", path);
    return true;
}

static void finish_program(Survey *survey, Workload *workload)
{
    Record *record = workload->record;
    if (workload->row && workload->base)
        fact_set_text(record, "build", fact_list(record, "backends").count ? "rocm" : "other");
    describe_source(survey, workload);
}

const Finder finder_program = {
    .name = "program",
    .find = find_program,
    .claim = claim_program,
    .finish = finish_program,
};
