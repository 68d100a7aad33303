#include "workload/shadowing.h"

#include "base/path.h"
#include "base/text.h"
#include "host/root.h"

static Strings copies_passed_over(const ProcessImage *image, const LoadedObject *object)
{
    Strings paths = {0};
    FOR_EACH_TEXT (path, loader_cached(image, object->name))
        if (!text_equal(host_resolve(path), object->real_path))
            strings_add(&paths, path);
    return paths;
}

static bool one_defines(Strings libraries, const char *symbol)
{
    FOR_EACH_TEXT (library, libraries)
        if (library_defines(library, symbol))
            return true;
    return false;
}

/* Any other undefined symbol may be one that is loaded later, or never called. */
static void check_user(ProcessImage *image, const LoadedObject *user, Strings passed_over)
{
    List problems = image->problems;
    image->problems = (List){0};
    loader_check_symbols(image, user);
    FOR_EACH (const LoadProblem, problem, image->problems)
        if (problem->kind == LOAD_SYMBOL && one_defines(passed_over, problem->detail))
            list_add(&problems, problem);
    image->problems = problems;
}

void check_shadowing_copies(ProcessImage *image, const char *own_folder)
{
    FOR_EACH (const LoadedObject, object, image->objects) {
        Strings passed_over = copies_passed_over(image, object);
        if (!passed_over.count || text_equal(path_folder(object->real_path), own_folder))
            continue;
        FOR_EACH (const LoadedObject, user, image->objects)
            if (strings_has(user->needed, object->name))
                check_user(image, user, passed_over);
    }
}
