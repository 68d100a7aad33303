#include "workload/build_tree.h"

#include "base/path.h"
#include "host/file.h"
#include "tables/tables.h"

/* As in BUILD/src/app/bin/PROGRAM. */
enum { MAX_DEPTH = 4 };

const char *cmake_cached(const char *cache, const char *name)
{
    const char *line = text_before(text_after(cache, text_format("\n%s:", name)), "\n");
    return text_trim(text_after(line, "="));
}

static const char *cache_above(const char *path)
{
    for (int depth = 0; depth < MAX_DEPTH; depth++) {
        path = path_folder(path);
        if (host_is_file(path_join(path, "CMakeCache.txt")))
            return path_join(path, "CMakeCache.txt");
    }
    return NULL;
}

void describe_build_tree(Record *workload, const char *real_path)
{
    const char *cache = host_read(cache_above(real_path), CONFIG_LIMIT, NULL);
    if (!cache)
        return;
    FOR_EACH (const IniSection, row, table_rows("cmake-targets"))
        if (cmake_cached(cache, ini_get(row, "if-cached")))
            fact_add(workload, "target_variables", row_name(row));
}
