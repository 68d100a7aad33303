#include "base/arena.h"
#include "base/escape.h"
#include "cli/command.h"
#include "gpucode/inventory.h"
#include "gpucode/target_choice.h"
#include "host/account.h"
#include "host/root.h"
#include "identity/process_info.h"
#include "machine/probes.h"
#include "model/json.h"
#include "report/terminal.h"
#include "tables/tables.h"
#include "tables/targets.h"

#include <unistd.h>

enum { SHOWN_HOLDERS = 12, SHOWN_LACKING = 3 };

typedef enum { FIT_NATIVE, FIT_OVERRIDE, FIT_NONE, FIT_UNKNOWN } FitKind;

/* How one GPU can run what was found. */
typedef struct {
    const Record *gpu;
    FitKind kind;
    const char *override;
    Strings lacking; /* the holders that have no code for it even so */
} Fit;

static Fit *fit_gpu(const Record *gpu, const Inventory *inventory, Strings environment)
{
    const char *gfx = fact_text(gpu, "gfx");
    Fit *fit = NEW(Fit);
    *fit = (Fit){.gpu = gpu, .kind = FIT_UNKNOWN};
    if (!gfx || !inventory->holders.count)
        return fit;
    /* Where no target has all of the code, the one with most of it is told. */
    const char *xnack = environment_get(environment, "HSA_XNACK");
    FOR_EACH_TEXT (target, targets_safe_for(gfx)) {
        Strings lacking = inventory_lacking(inventory, reported_target_id(gfx, target, xnack));
        if (text_equal(target, gfx))
            *fit = (Fit){gpu, FIT_NATIVE, NULL, lacking};
        else if (lacking.count < fit->lacking.count)
            *fit = (Fit){gpu, FIT_OVERRIDE, target_to_override(target), lacking};
    }
    if (fit->lacking.count == inventory->holders.count)
        fit->kind = FIT_NONE;
    return fit;
}

static json_t *fit_to_json(const Fit *fit)
{
    static const char *const names[] = {"native", "override", "no", "unknown"};
    json_t *object = json_object();
    FOR_EACH_TEXT (key, STRINGS("pci", "gfx", "name"))
        json_put_text(object, key, fact_text(fit->gpu, key));
    bool partly = fit->kind != FIT_NONE && fit->lacking.count;
    json_put_text(object, "runs", partly ? "partly" : names[fit->kind]);
    json_put_text(object, "override", fit->override);
    json_put(object, "lacking", json_strings(fit->lacking));
    return object;
}

static void print_as_json(const Inventory *inventory, List fits)
{
    json_t *document = json_document(), *files = json_array(), *gpus = json_array();
    FOR_EACH (const Holder, holder, inventory->holders) {
        json_t *file = json_object();
        json_put_text(file, "path", holder->path);
        json_put(file, "targets", json_strings(holder->targets));
        json_put(file, "loaded", json_boolean(holder->loaded));
        json_array_append_new(files, file);
    }
    FOR_EACH (const Fit, fit, fits)
        json_array_append_new(gpus, fit_to_json(fit));
    json_put_text(document, "path", inventory->path);
    json_put(document, "targets", json_strings(inventory_targets(inventory)));
    json_put(document, "common_targets", json_strings(inventory_common_targets(inventory)));
    json_put(document, "files", files);
    json_put(document, "gpus", gpus);
    json_put(document, "missing_libraries", json_strings(inventory->missing));
    json_put(document, "skipped", json_strings(inventory->skipped));
    json_print(document);
}

static const char *short_path(const Inventory *inventory, const char *path)
{
    const char *top = inventory->path;
    const char *prefix = text_ends(top, "/") ? top : text_format("%s/", top);
    return text_starts(path, prefix) ? path + strlen(prefix) : path;
}

static const char *listed(Strings targets)
{
    return targets.count ? strings_join(targets, " ") : "none";
}

static void print_holders(const Inventory *inventory, bool verbose)
{
    const char *all = listed(inventory_targets(inventory));
    size_t count = inventory->holders.count;
    print_wrapped(2, text_format("Targets: %s", all));
    for (size_t i = 0; i < count && (verbose || i < SHOWN_HOLDERS); i++) {
        const Holder *holder = inventory->holders.items[i];
        if (text_equal(holder->path, inventory->path))
            continue;
        bool same = holder->targets.count && text_equal(listed(holder->targets), all);
        print("  %s%s:%s\n", holder->loaded ? "loads " : "", short_path(inventory, holder->path),
              same ? " the same" : "");
        if (!same)
            print_wrapped(4, listed(holder->targets));
    }
    if (!verbose && count > SHOWN_HOLDERS)
        print("  and %zu more; -v lists them\n", count - SHOWN_HOLDERS);
}

static void print_fit(const Inventory *inventory, const Fit *fit, bool verbose)
{
    const char *gpu = text_format("%s (%s, %s)", text_or(fact_text(fit->gpu, "name"), "AMD GPU"),
                                  text_or(fact_text(fit->gpu, "gfx"), "unknown target"),
                                  text_or(fact_text(fit->gpu, "pci"), "no PCI address"));
    size_t count = fit->lacking.count;
    const char *amount = count ? "part of it" : "it";
    if (fit->kind == FIT_UNKNOWN)
        print("? %s cannot be judged\n", gpu);
    else if (fit->kind == FIT_NONE)
        print_styled(STYLE_BAD, "✗ %s cannot run it, and no safe override helps\n", gpu);
    else if (fit->kind == FIT_OVERRIDE)
        print_styled(STYLE_WARNING, "! %s can run %s with HSA_OVERRIDE_GFX_VERSION=%s\n", gpu,
                     amount, fit->override);
    else
        print_styled(count ? STYLE_WARNING : STYLE_GOOD, "%s %s can run %s natively\n",
                     count ? "!" : "✓", gpu, amount);
    for (size_t i = 0; fit->kind != FIT_NONE && i < count; i++) {
        if (!verbose && i == SHOWN_LACKING) {
            print("    and in %zu more; -v lists them\n", count - i);
            break;
        }
        print("    no code for it in %s\n", short_path(inventory, fit->lacking.items[i]));
    }
}

static void print_as_text(const Inventory *inventory, List fits, bool verbose)
{
    print_styled(STYLE_BOLD, "%s\n", inventory->path);
    if (inventory->holders.count)
        print_holders(inventory, verbose);
    else
        print(
            "  No AMD GPU code was found. A program may still load or compile some as it runs.\n");
    if (inventory->missing.count)
        print_wrapped(2, text_format("Needed and not found, so not inspected: %s",
                                     strings_join(inventory->missing, " ")));
    FOR_EACH_TEXT (cause, inventory->skipped)
        print_styled(STYLE_WARNING, "  Skipped %s\n", cause);
    if (!inventory->holders.count)
        return;
    print("\n");
    if (!fits.count)
        print("This machine has no AMD GPU to compare it with.\n");
    const char *previous = NULL;
    FOR_EACH (const Fit, fit, fits) {
        /* The partitions of a card are alike. */
        if (!text_equal(fact_text(fit->gpu, "pci"), previous))
            print_fit(inventory, fit, verbose);
        previous = fact_text(fit->gpu, "pci");
    }
}

static void announce(const char *path)
{
    fprintf(stderr, "Reading %s\n", escape_terminal(path));
}

static Strings judged_environment(void)
{
    Strings environment = {0};
    if (host_is_live())
        return environment_own();
    const ProcessInfo *process = process_info_own(NULL);
    if (process)
        process_strings(process, "environ", &environment, NULL);
    return environment;
}

static ExitStatus run(const Options *options)
{
    Error error;
    const char *path = strings_at(options->arguments, 0);
    if (!path) {
        error_set(&error, "inspect needs a program, library, folder, Python environment or wheel");
        return command_failed(options, &error);
    }
    if (!host_set_root(options->request.root, &error))
        return command_failed(options, &error);
    Strings environment = judged_environment();
    const Inventory *inventory =
        inventory_take(path, environment, isatty(STDERR_FILENO) ? announce : NULL, &error);
    if (!inventory)
        return command_failed(options, &error);
    List fits = {0};
    /* The GPUs alone: the rest of a survey would take longer than reading a library does. */
    Survey survey = {.request = &options->request, .facts = facts_new()};
    probe_gpus(&survey);
    FOR_EACH_RECORD (gpu, survey.facts, "gpu")
        list_add(&fits, fit_gpu(gpu, inventory, environment));
    if (options->format == FORMAT_JSON)
        print_as_json(inventory, fits);
    else
        print_as_text(inventory, fits, options->verbose);
    return STATUS_OK;
}

const Command command_inspect = {
    .name = "inspect",
    .usage = "PATH",
    .summary = "List the GPU targets in a program, library, folder, Python environment or wheel",
    .example = "rocdoctor inspect ~/llama.cpp/build/bin/llama-cli\nrocdoctor inspect ~/ml/.venv",
    .options = "root verbose",
    .max_arguments = 1,
    .run = run,
};
