/* The steps for one workload: choose its back end, load it, and let that back end examine it. */
#include "workload/backend.h"

#include "base/arena.h"
#include "base/text.h"
#include "workload/finder.h"

static Workload *loaded_for(const Workload *workload, const Backend *backend)
{
    Workload *loaded = arena_copy(workload, sizeof *workload);
    loaded->backend = backend;
    workload_load(loaded);
    return loaded;
}

static bool is_present(const Workload *loaded)
{
    return loaded->has_plug_in || backend_is_wanted(loaded);
}

static void set_backend_facts(const Workload *workload)
{
    Strings proofs = backend_words(workload, "proof");
    if (!proofs.count)
        proofs = text_words(workload->backend->proof);
    fact_set_text(workload->record, "backend", workload->backend->name);
    fact_set_text(workload->record, "backend_label", workload->backend->label);
    fact_set_list(workload->record, "proofs", proofs);
    fact_set_text(workload->record, "proof", strings_at(proofs, 0));
    fact_set_bool(workload->record, "computes", workload->backend->purpose == PURPOSE_COMPUTE);
    fact_set_text(workload->record, "library_path", workload->library_path);
}

static bool passes_trial(const Survey *survey, const Workload *workload, const Backend *backend)
{
    Survey trial = *survey;
    trial.facts = facts_copy(survey->facts);
    Workload *loaded = loaded_for(workload, backend);
    loaded->record = record_copy(workload->record);
    set_backend_facts(loaded);
    backend->examine(&trial, loaded);
    return !loaded->image->problems.count && (!backend->usable || backend->usable(&trial, loaded));
}

/* The first that is there and that the program would take. Failing that, the one whose faults are
 * to be told: the first that is there, or else the first that it could have. */
static const Workload *choose_backend(const Survey *survey, const Workload *workload)
{
    List all = {0}, present = {0};
    FOR_EACH (const Backend, backend, backends_of(workload->row))
        list_add(&all, loaded_for(workload, backend));
    FOR_EACH (const Workload, loaded, all) {
        if (!is_present(loaded))
            continue;
        list_add(&present, loaded);
        fact_add(workload->record, "backends", loaded->backend->name);
    }
    if (present.count < 2)
        return present.count ? present.items[0] : all.items[0];
    FOR_EACH (const Workload, loaded, present)
        if (passes_trial(survey, workload, loaded->backend))
            return loaded;
    return present.items[0];
}

void workload_examine(Survey *survey, Workload *workload)
{
    *workload = *choose_backend(survey, workload);
    set_backend_facts(workload);
    workload->backend->examine(survey, workload);
    if (workload->finder->finish)
        workload->finder->finish(survey, workload);
    add_library_problems(survey, workload);
}
