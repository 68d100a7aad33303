#include "proof/kinds.h"

#include "base/arena.h"
#include "base/text.h"
#include "tables/tables.h"

/* A row's short name for egl and vulkan. */
#define RENDER "render"

static const ProofKind *const kinds[] = {
    &proof_kernel,  &proof_blas,      &proof_opencl, &proof_egl,    &proof_vulkan,
    &proof_compile, &proof_configure, &proof_cuinit, &proof_python,
};

const ProofKind *proof_kind(const char *name)
{
    for (size_t i = 0; i < COUNT(kinds); i++)
        if (text_equal(kinds[i]->name, name))
            return kinds[i];
    return NULL;
}

static void add_kind(List *list, const ProofKind *kind)
{
    if (kind && !list_has(*list, kind))
        list_add(list, kind);
}

List proof_kinds_of(const Record *workload)
{
    List found = {0};
    FOR_EACH_TEXT (name, fact_list(workload, "proofs")) {
        if (text_equal(name, RENDER)) {
            add_kind(&found, &proof_egl);
            add_kind(&found, &proof_vulkan);
        }
        add_kind(&found, proof_kind(name));
    }
    /* No row need name it: what the workload loads says whether it applies. */
    if (list_has(found, &proof_kernel) && fact_text(workload, "rocblas"))
        add_kind(&found, &proof_blas);
    return found;
}

Strings proof_names(void)
{
    Strings names = STRINGS(RENDER);
    for (size_t i = 0; i < COUNT(kinds); i++)
        strings_add(&names, kinds[i]->name);
    strings_sort(&names);
    return names;
}

static bool check_entry(const IniSection *row, const IniEntry *entry, Error *error)
{
    if (!text_equal(text_before(entry->key, "."), "proof"))
        return true;
    FOR_EACH_TEXT (word, text_words(entry->value))
        if (!strings_has(proof_names(), word))
            return error_set(error, "%s:%d: unknown proof \"%s\"; choose from %s", row->file,
                             entry->line, word, strings_join(proof_names(), ", "));
    return true;
}

bool proofs_check(Error *error)
{
    FOR_EACH (const IniSection, row, table_rows("workload"))
        FOR_EACH (const IniEntry, entry, row->entries)
            if (!check_entry(row, entry, error))
                return false;
    return true;
}
