#include "workload/finder.h"

#include "base/arena.h"
#include "base/text.h"

/* They are offered a path in this order, and the last takes any. */
static const Finder *const finders[] = {
    &finder_system, &finder_python,    &finder_zluda,   &finder_graphics,
    &finder_build,  &finder_lm_studio, &finder_program,
};

const Finder *finder_of(const IniSection *row)
{
    const char *name = text_or(ini_get(row, "finder"), finder_program.name);
    for (size_t i = 0; i < COUNT(finders); i++)
        if (text_equal(finders[i]->name, name))
            return finders[i];
    return NULL;
}

Strings finder_names(void)
{
    Strings names = {0};
    for (size_t i = 0; i < COUNT(finders); i++)
        strings_add(&names, finders[i]->name);
    return names;
}

bool claim_app(Survey *survey, const char *path, List *workloads, Error *error)
{
    Error refusal = {0};
    for (size_t i = 0; i < COUNT(finders); i++)
        if (finders[i]->claim && finders[i]->claim(survey, path, workloads, &refusal))
            break;
    return !refusal.message || error_set(error, "%s", refusal.message);
}
