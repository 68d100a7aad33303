#include "repo/wanted.h"

#include "base/arena.h"
#include "base/escape.h"
#include "base/text.h"
#include "gpucode/gpu_choice.h"
#include "repo/fit.h"
#include "tables/tables.h"
#include "tables/targets.h"

#define OVERRIDE "HSA_OVERRIDE_GFX_VERSION"

static const char *why_not_for(const Record *workload)
{
    const char *label = fact_text(workload, "label");
    const char *wheel = fact_text(workload, "wheel");
    if (fact_bool(workload, "bundled"))
        return text_format("%s in %s brings its own ROCm.", label,
                           text_or(fact_text(workload, "path"), "this environment"));
    if (fact_is(workload, "build", "rocm") ||
        !strings_has(table_words("listed", "needs-no-rocm", "names"), fact_text(workload, "name")))
        return NULL;
    if (!fact_is(workload, "proof", "kernel"))
        return text_format("%s does not use ROCm.", label);
    if (!wheel)
        return text_format("%s brings its own ROCm.", label);
    return text_format("%s brings its own ROCm: pip install %s %s", label,
                       text_or(fact_text(workload, "wheel_index"), ""), escape_shell(wheel));
}

const char *wanted_nothing(const Facts *facts, Strings named)
{
    Strings reasons = {0};
    bool any_bundled = false;
    FOR_EACH_RECORD (workload, facts, "workload") {
        /* A plain check judges these whether or not the user cares for them. */
        if (!named.count &&
            (fact_is(workload, "name", "compute") || !fact_bool(workload, "computes")))
            continue;
        if (!why_not_for(workload))
            return NULL;
        strings_add(&reasons, why_not_for(workload));
        any_bundled |= fact_bool(workload, "bundled");
    }
    return reasons.count && (named.count || any_bundled) ? strings_join(reasons, " ") : NULL;
}

static Finding *new_finding(const char *id, const char *title)
{
    Finding finding = {.id = id, .subject = "install", .title = title, .fix_summary = title};
    return arena_copy(&finding, sizeof finding);
}

static void add_action(Finding *finding, Action action)
{
    list_add(&finding->actions, arena_copy(&action, sizeof action));
}

/* Before AMD's driver is loaded there is no /dev/kfd for the rules to look at. */
static void want_group(List *findings, const Facts *facts)
{
    const Record *user = facts_first(facts, "user");
    const char *name = fact_text(user, "name");
    const char *group = fact_text(facts_first(facts, "os"), "device_group");
    if (!group || !fact_int(user, "uid") || strings_has(fact_list(user, "groups"), group))
        return;
    Finding *finding =
        new_finding("access.group-missing", text_format("%s will need the group %s", name, group));
    add_action(finding,
               (Action){.type = ACTION_ADD_TO_GROUP, .target = text_format("%s:%s", name, group)});
    list_add(findings, finding);
}

/* The plain variable reaches every GPU, so it is only for a machine with one kind. What is more
 * delicate is left to `check`, once it can read the installed libraries. */
static void want_override(List *findings, const Release *release, const Facts *facts)
{
    const char *gfx = fact_text(*list_items(gpus_by_target(facts)), "gfx");
    const char *target = gfx ? fit_target(release, gfx) : NULL;
    if (!target || text_equal(target, gfx))
        return;
    FOR_EACH_RECORD (gpu, facts, "gpu")
        if (!fact_is(gpu, "gfx", gfx))
            return;
    FOR_EACH_RECORD (variable, facts, "variable")
        if (text_starts(fact_text(variable, "name"), OVERRIDE))
            return;
    Finding *finding = new_finding("override.needed",
                                   text_format("%s has no code for %s, which can run that of %s",
                                               release_label(release), gfx, target));
    add_action(finding, (Action){.type = ACTION_SET_ENV,
                                 .target = text_format(OVERRIDE "=%s", target_to_override(target)),
                                 .file = fact_text(facts_first(facts, "user"), "startup_file")});
    list_add(findings, finding);
}

List wanted_findings(const Release *release, Strings packages, List actions, const Facts *facts,
                     List found)
{
    List findings = {0};
    bool reboots = false;
    Finding *install = new_finding(
        "rocm.not-installed", text_format("Install %s", release ? release_label(release)
                                                                : "the distribution's own ROCm"));
    FOR_EACH_TEXT (package, packages)
        add_action(install, (Action){.type = ACTION_INSTALL_PACKAGE, .target = package});
    FOR_EACH (const Action, action, actions) {
        list_add(&install->actions, action);
        reboots |= action->type == ACTION_REBOOT;
    }
    list_add(&findings, install);
    FOR_EACH (const Finding, finding, found)
        if (finding->actions.count &&
            strings_has(table_words("listed", "fixed-by-install", "names"), finding->id))
            list_add(&findings, finding);
    if (reboots && !fact_bool(facts_first(facts, "driver"), "kfd_node"))
        want_group(&findings, facts);
    if (release)
        want_override(&findings, release, facts);
    return findings;
}
