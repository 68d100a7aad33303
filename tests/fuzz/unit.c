#include "assignments.h"
#include "base/arena.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ArenaMark mark = arena_mark();
    const char *bytes = (const char *)data;
    check_assignments(unit_assignments(bytes, size), size);
    for (EnvironmentDialect dialect = 0; dialect <= ENVIRONMENT_DOTENV; dialect++)
        check_assignments(environment_file_assignments(bytes, size, dialect), size);
    arena_release(mark);
    return 0;
}
