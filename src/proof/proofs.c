#include "proof/proofs.h"

#include "base/arena.h"
#include "gpucode/gpu_choice.h"
#include "proof/plan.h"

/* So that hipcc's own deadline comes first, and the child can still remove its folder. */
enum { COMPILE_SECONDS = 120, CLEAN_UP_SECONDS = 5 };

/* What hipcc is asked for where there is no GPU: every release since ROCm 4 knows it. */
static const char common_target[] = "gfx1030";

typedef struct {
    const char *kind;
    const Record *workload;
    List pairs; /* of a kernel test: one for each slot */
    Process *process;
} Attempt;

typedef struct {
    Survey *survey;
    List attempts;
} Prover;

static void record(Prover *prover, const char *kind, const Record *workload, const Record *gpu,
                   const char *place, Outcome outcome)
{
    const char *id = place ? text_format("%s/%s", record_id(workload), place) : record_id(workload);
    Record *run = facts_add(prover->survey->facts, "run", id);
    record_link(run, workload);
    record_link(run, gpu);
    fact_set_text(run, "kind", kind);
    fact_set_text(run, "status", outcome.status);
    fact_set_text(run, "stage", outcome.stage);
    fact_set_text(run, "message", outcome.message);
    fact_set_bool(run, "crashed", outcome.crashed);
    fact_set_bool(run, "software", environment_get(outcome.replies, "software"));
    FOR_EACH_TEXT (name, STRINGS("target", "device", "device_target"))
        fact_set_text(run, name, environment_get(outcome.replies, name));
}

static void record_pair(Prover *prover, const Record *pair, Outcome outcome)
{
    const Record *gpu = record_linked(pair, "gpu");
    record(prover, "kernel", record_linked(pair, "workload"), gpu, record_id(gpu), outcome);
}

static void record_whole(Prover *prover, const char *kind, const Record *workload, Outcome outcome)
{
    record(prover, kind, workload, NULL, text_equal(kind, "kernel") ? NULL : kind, outcome);
}

static void start(Prover *prover, const Record *workload, List pairs, Errand errand)
{
    Attempt attempt = {errand.kind, workload, pairs, errand_start(&errand)};
    list_add(&prover->attempts, arena_copy(&attempt, sizeof attempt));
}

static const char *general_obstacle(const Survey *survey, const Record *workload)
{
    return survey->request->no_smoke ? "--no-smoke was given"
                                     : errand_obstacle(survey_actor(survey, workload));
}

static List visible_pairs(const Survey *survey, const Record *workload)
{
    List pairs = {0};
    FOR_EACH_RECORD (pair, survey->facts, "pair")
        if (record_linked(pair, "workload") == workload && fact_bool(pair, "visible") &&
            gpu_is_chosen(record_linked(pair, "gpu"), survey->request->gpu))
            list_add(&pairs, pair);
    return pairs;
}

static const char *kernel_obstacle(const Survey *survey, const Record *workload)
{
    if (!facts_all(survey->facts, "gpu").count &&
        !fact_int(facts_first(survey->facts, "system"), "wsl"))
        return "there is no AMD GPU";
    return fact_text(workload, "runtime") ? general_obstacle(survey, workload)
                                          : "it has no HIP runtime";
}

static void start_on_pairs(Prover *prover, const Record *workload, List pairs)
{
    const Survey *survey = prover->survey;
    start(prover, workload, pairs,
          kernel_errand(workload, survey_actor(survey, workload), pairs, survey->request));
}

static void start_kernel(Prover *prover, const Record *workload)
{
    const char *obstacle = kernel_obstacle(prover->survey, workload);
    List pairs = visible_pairs(prover->survey, workload), tried = {0};
    FOR_EACH (const Record, pair, pairs) {
        const char *reason = obstacle ? obstacle : pair_obstacle(pair);
        if (reason)
            record_pair(prover, pair, outcome_skipped(reason));
        else
            list_add(&tried, pair);
    }
    if (!pairs.count && obstacle)
        record_whole(prover, "kernel", workload, outcome_skipped(obstacle));
    else if (tried.count || !pairs.count)
        start_on_pairs(prover, workload, tried);
}

static void start_other(Prover *prover, const Record *workload, Errand errand, const char *obstacle)
{
    obstacle = text_or(obstacle, general_obstacle(prover->survey, workload));
    errand.actor = survey_actor(prover->survey, workload);
    errand.library_path = fact_text(workload, "library_path");
    if (!errand.timeout_seconds)
        errand.timeout_seconds = prover->survey->request->timeout_seconds;
    if (obstacle)
        record_whole(prover, errand.kind, workload, outcome_skipped(obstacle));
    else
        start(prover, workload, (List){0}, errand);
}

/* A card is what people build for, rather than the CPU's graphics beside it. */
static const char *build_target(const Survey *survey, const Record *workload)
{
    List counting = gpus_that_count(facts_all(survey->facts, "gpu"));
    FOR_EACH (const Record, pair, visible_pairs(survey, workload))
        if (list_has(counting, record_linked(pair, "gpu")) && fact_text(pair, "effective"))
            return fact_text(pair, "effective");
    return text_or(strings_at(targets_that_count(survey->facts), 0), common_target);
}

static void start_compile(Prover *prover, const Record *workload)
{
    const Survey *survey = prover->survey;
    const char *hipcc = fact_text(facts_first(survey->facts, "toolchain"), "hipcc");
    unsigned seconds =
        survey->request->timeout_seconds ? survey->request->timeout_seconds : COMPILE_SECONDS;
    Errand errand = {.kind = "compile",
                     .job = STRINGS(text_format("hipcc=%s", text_or(hipcc, "")),
                                    text_format("target=%s", build_target(survey, workload)),
                                    text_format("seconds=%u", seconds)),
                     .loads = STRINGS(hipcc),
                     .timeout_seconds = seconds + CLEAN_UP_SECONDS};
    start_other(prover, workload, errand, hipcc ? NULL : "there is no hipcc");
}

static void start_proof(Prover *prover, const Record *workload)
{
    const char *path = fact_text(workload, "path");
    if (fact_is(workload, "proof", "kernel")) {
        start_kernel(prover, workload);
    } else if (fact_is(workload, "proof", "render")) {
        start_other(prover, workload, (Errand){.kind = "egl"}, NULL);
        start_other(prover, workload, (Errand){.kind = "vulkan"}, NULL);
    } else if (fact_is(workload, "proof", "compile")) {
        start_compile(prover, workload);
    } else if (fact_is(workload, "proof", "cuinit")) {
        Errand errand = {.kind = "cuinit",
                         .job = STRINGS(text_format("library=%s", text_or(path, ""))),
                         .loads = STRINGS(path)};
        start_other(prover, workload, errand, path ? NULL : "ZLUDA was not found");
    }
}

static void collect_found(Prover *prover, const Attempt *attempt)
{
    int slots = errand_slots(attempt->process);
    if (!slots)
        record_whole(prover, attempt->kind, attempt->workload,
                     errand_outcome(attempt->process, SHARED_SLOT));
    for (int slot = 0; slot < slots; slot++) {
        Outcome outcome = errand_outcome(attempt->process, slot);
        const char *pci = environment_get(outcome.replies, "pci");
        const Record *gpu = facts_find(prover->survey->facts, "gpu", text_or(pci, ""));
        record(prover, attempt->kind, attempt->workload, gpu,
               gpu ? pci : text_format("device%d", slot), outcome);
    }
}

/* A runtime passes over an APU that it is too old for. No program can land on that one, so it is no
 * fault as long as the runtime lists some other GPU. */
static bool is_passed_over(const Attempt *attempt, const Record *pair, Outcome outcome)
{
    if (!fact_bool(record_linked(pair, "gpu"), "integrated") ||
        !text_equal(outcome.stage, "find device") || outcome.crashed)
        return false;
    for (int slot = errand_slots(attempt->process); slot--;)
        if (environment_get(errand_outcome(attempt->process, slot).replies, "device"))
            return true;
    return false;
}

/* A fault on one GPU ends the whole child. Those that were cut short are then tried again, each
 * by itself, so that only the guilty one is blamed. */
static void collect_pairs(Prover *prover, const Attempt *attempt)
{
    bool shared_crash = attempt->pairs.count > 1 && attempt->process->state == PROCESS_CRASHED &&
                        errand_slots(attempt->process);
    int slot = 0;
    FOR_EACH (const Record, pair, attempt->pairs) {
        Outcome outcome = errand_outcome(attempt->process, slot++);
        List alone = {0};
        list_add(&alone, pair);
        if (shared_crash && outcome.crashed)
            start_on_pairs(prover, attempt->workload, alone);
        else if (!is_passed_over(attempt, pair, outcome))
            record_pair(prover, pair, outcome);
    }
}

static void finish(Prover *prover)
{
    while (prover->attempts.count) {
        List attempts = prover->attempts, processes = {0};
        prover->attempts = (List){0};
        FOR_EACH (const Attempt, attempt, attempts)
            list_add(&processes, attempt->process);
        process_wait_all(processes);
        FOR_EACH (const Attempt, attempt, attempts)
            (attempt->pairs.count ? collect_pairs : collect_found)(prover, attempt);
    }
}

void run_proofs(Survey *survey)
{
    Prover prover = {.survey = survey};
    FOR_EACH_RECORD (workload, survey->facts, "workload")
        start_proof(&prover, workload);
    finish(&prover);
}

void run_kernel_proofs(Survey *survey)
{
    Prover prover = {.survey = survey};
    FOR_EACH_RECORD (workload, survey->facts, "workload")
        if (fact_bool(workload, "computes"))
            start_kernel(&prover, workload);
    finish(&prover);
}
