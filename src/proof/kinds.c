#include "proof/kinds.h"

#include "base/arena.h"
#include "base/text.h"

/* A row's short name for egl and vulkan. */
#define RENDER "render"

static const ProofKind *const kinds[] = {
    &proof_kernel, &proof_egl, &proof_vulkan, &proof_compile, &proof_cuinit,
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
    FOR_EACH_TEXT (name, text_words(fact_text(workload, "proof"))) {
        if (text_equal(name, RENDER)) {
            add_kind(&found, &proof_egl);
            add_kind(&found, &proof_vulkan);
        }
        add_kind(&found, proof_kind(name));
    }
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
