/* Where a program came from. */
#include "workload/program.h"

#include "base/path.h"
#include "host/file.h"
#include "host/root.h"
#include "packages/package_db.h"

static bool is_in_build_tree(const char *real_path)
{
    const char *folder = path_folder(real_path);
    return host_exists(path_join(folder, "CMakeCache.txt")) ||
           host_exists(path_join(path_folder(folder), "CMakeCache.txt")) ||
           text_matches(real_path, "*/build*/bin/*");
}

static bool has_fault(const Survey *survey, const Workload *workload)
{
    FOR_EACH_RECORD (pair, survey->facts, "pair")
        if (record_linked(pair, "workload") == workload->record && fact_bool(pair, "visible") &&
            !fact_bool(pair, "runs"))
            return true;
    return workload->image->problems.count || fact_is(workload->record, "build", "other");
}

/* Makers tell people to unpack their archives in /usr too. The database settles that, but reading
 * it is slow, so it is asked only where a repair depends on the answer. */
static bool is_packaged(const Survey *survey, const Workload *workload, const char *real_path)
{
    if (path_is_within(real_path, "/usr/local") ||
        (!path_is_within(real_path, "/usr") && !path_is_within(real_path, "/opt")))
        return false;
    if (!has_fault(survey, workload))
        return path_is_within(real_path, "/usr");
    fact_set_text(workload->record, "package", package_db_owner(real_path));
    return fact_text(workload->record, "package");
}

static const char *source_of(const Survey *survey, const Workload *workload, const char *real_path)
{
    if (path_is_within(real_path, "/nix/store"))
        return "nix";
    if (text_contains(real_path, "/flatpak/app/"))
        return "flatpak";
    if (path_is_within(real_path, "/snap"))
        return "snap";
    if (host_is_folder(path_join(path_folder(path_folder(real_path)), "conda-meta")))
        return "conda";
    if (is_in_build_tree(real_path))
        return "build";
    return is_packaged(survey, workload, real_path) ? "package" : "archive";
}

void describe_source(const Survey *survey, const Workload *workload)
{
    const char *real_path = host_resolve(fact_text(workload->record, "path"));
    if (!real_path)
        return;
    fact_set_text(workload->record, "source", source_of(survey, workload, real_path));
    fact_set_text(workload->record, "prefix", path_folder(path_folder(real_path)));
}
