#include "base/arena.h"
#include "base/escape.h"
#include "fix/planner.h"
#include "fix/proof.h"
#include "host/root.h"
#include "tables/tables.h"
#include "tables/tools.h"

#include <unistd.h>

const Record *planner_fact(const Planner *planner, const char *kind)
{
    return facts_first(planner->input->diagnosis->facts, kind);
}

bool planner_sees_files(const Planner *planner)
{
    return planner->input->diagnosis->survey;
}

static bool same_words(Strings left, Strings right)
{
    return text_equal(escape_command(left), escape_command(right));
}

/* A step of the plan that runs the same command, and is taken back in the same way. */
static Step *find_twin(const Run *run, const Step *step)
{
    FOR_EACH (Step, earlier, run->steps)
        if (step->kind == STEP_COMMAND && same_words(earlier->command, step->command) &&
            same_words(earlier->undo, step->undo) && earlier->again == step->again)
            return earlier;
    return NULL;
}

/* One command may have two roles, as mkinitcpio has for the initramfs and the boot entries. */
static void add_role(Step *twin, const Step *step)
{
    if (twin->stage != step->stage && !text_contains(twin->summary, step->summary))
        twin->summary = text_format("%s; %s", twin->summary, step->summary);
    if (step->stage > twin->stage)
        twin->stage = step->stage;
    if (!twin->path) {
        twin->path = step->path;
        twin->aside = step->aside;
    }
}

Step *plan_step(Planner *planner, Step step)
{
    Step *added = find_twin(planner->run, &step);
    if (added)
        add_role(added, &step);
    else
        list_add(&planner->run->steps, added = arena_copy(&step, sizeof step));
    if (planner->fix)
        strings_add_unique(&added->findings, planner->fix->key);
    if (planner->action && planner->action->risky)
        added->risky = true;
    return added;
}

void plan_tool(Planner *planner, const char *name, Stage stage, Strings values, const char *summary)
{
    const IniSection *tool = table_row("system-tool", name);
    Step step = {.kind = STEP_COMMAND,
                 .stage = stage,
                 .summary = summary,
                 .undo = tool_words(ini_get(tool, "undo"), values),
                 .again = ini_is_true(tool, "again")};
    step.irreversible = !step.again && !step.undo.count;
    if (!ini_get(tool, "run"))
        plan_by_hand(planner, summary);
    FOR_EACH_TEXT (command, ini_get_all(tool, "run")) {
        step.command = tool_words(command, values);
        plan_step(planner, step);
    }
}

void plan_by_hand(Planner *planner, const char *what)
{
    strings_add_unique(&planner->fix->todo, what);
    planner->fix->needs_hand = true;
}

void plan_wait(Planner *planner, Wait wait, const char *what)
{
    Fix *fix = planner->fix;
    if (wait <= fix->wait)
        return;
    fix->wait = wait;
    strings_add_unique(&fix->todo, what);
}

bool plan_give_up(Planner *planner, FixStatus status, const char *reason)
{
    fix_conclude(planner->fix, status, reason);
    return false;
}

static void plan_group(Planner *planner)
{
    const char *target = planner->action->target, *user = text_before(target, ":"),
               *group = text_or(text_after(target, ":"), "");
    const Account *account = planner_sees_files(planner) ? account_by_name(user) : NULL;
    gid_t gid;
    if (!*user || !*group || strchr(group, ','))
        plan_give_up(planner, FIX_FAILED, text_format("expected USER:GROUP, got \"%s\"", target));
    else if (fact_is(planner_fact(planner, "os"), "family", "nixos"))
        plan_by_hand(
            planner,
            text_format(
                "add \"%s\" to users.users.%s.extraGroups in configuration.nix, then run: sudo nixos-rebuild switch",
                group, user));
    else if (!account || !group_by_name(group, &gid) || !groups_has(account_groups(account), gid))
        plan_tool(planner, "add-to-group", STAGE_SYSTEM,
                  STRINGS(text_format("user=%s", user), text_format("group=%s", group)),
                  action_describe(planner->action));
}

static bool is_trusted(const Planner *planner)
{
    return strings_has(planner->input->trusted, planner->fix->id);
}

static void plan_simple_command(Planner *planner, Stage stage)
{
    const Action *action = planner->action;
    plan_tool(planner, action_type_name(action->type), stage,
              STRINGS(text_format("target=%s", action->target)), action_describe(action));
}

static void plan_restart(Planner *planner)
{
    if (planner->action->risky && !is_trusted(planner))
        plan_by_hand(planner, text_format("run: sudo systemctl restart %s",
                                          escape_shell(planner->action->target)));
    else
        plan_simple_command(planner, STAGE_SERVICES);
}

static void plan_action(Planner *planner)
{
    const Action *action = planner->action;
    switch (action->type) {
    case ACTION_SET_ENV:
    case ACTION_UNSET_ENV:
        plan_variable(planner);
        break;
    case ACTION_ADD_TO_GROUP:
        plan_group(planner);
        break;
    case ACTION_ADD_KERNEL_PARAM:
    case ACTION_REMOVE_KERNEL_PARAM:
        plan_kernel_parameter(planner);
        break;
    case ACTION_INSTALL_PACKAGE:
    case ACTION_REMOVE_PACKAGE:
        plan_package(planner);
        break;
    case ACTION_WRITE_FILE:
    case ACTION_EDIT_FILE:
    case ACTION_DISABLE_FILE:
        plan_file(planner);
        break;
    case ACTION_REBUILD_INITRAMFS:
        plan_initramfs(planner);
        break;
    case ACTION_LOAD_MODULE:
        plan_simple_command(planner, STAGE_MODULES);
        break;
    case ACTION_RELOAD_UDEV:
    case ACTION_REFRESH_LOADER:
        plan_simple_command(planner, STAGE_SYSTEM);
        break;
    case ACTION_RESTART_SERVICE:
        plan_restart(planner);
        break;
    case ACTION_RELOGIN:
    case ACTION_REBOOT:
        plan_wait(planner, action->type == ACTION_REBOOT ? WAIT_REBOOT : WAIT_LOGIN,
                  action_describe(action));
        break;
    default:
        plan_by_hand(planner, action_describe(action));
    }
}

/* A restart can be left to the user. Without any other risky action, the rest would be pointless.
 */
static bool is_held_back(const Planner *planner)
{
    FOR_EACH (const Action, action, planner->fix->finding->actions)
        if (action->risky && action->type != ACTION_RESTART_SERVICE && !is_trusted(planner))
            return true;
    return false;
}

static bool has_file_steps(const Run *run, const Fix *fix)
{
    FOR_EACH (const Step, step, run->steps)
        if (step->kind != STEP_COMMAND && strings_has(step->findings, fix->key))
            return true;
    return false;
}

/* The finding holds until the reboot, and its commands need not run again before that. */
static const Run *applied_in_this_boot(const Planner *planner)
{
    const char *boot = text_or(current_boot_id(), "");
    FOR_EACH (const Run, run, planner->input->earlier)
        FOR_EACH (const Fix, fix, run->fixes)
            if (text_equal(fix->key, planner->fix->key) && fix->status == FIX_PENDING &&
                fix->wait == WAIT_REBOOT && text_equal(text_or(run->boot, ""), boot) &&
                strings_has(run_keys_in_force(run), fix->key))
                return run;
    return NULL;
}

static void plan_fix(Planner *planner)
{
    Fix *fix = planner->fix;
    *fix = *fix_for(fix->finding, fix->from_rule);
    if (is_held_back(planner)) {
        plan_give_up(
            planner, FIX_MANUAL,
            text_format(
                "this fix is risky, so --yes applies it only when it is named: rocdoctor fix %s",
                fix->id));
        return;
    }
    FOR_EACH (const Action, action, fix->finding->actions) {
        planner->action = action;
        if (fix->status == FIX_PLANNED)
            plan_action(planner);
    }
    planner->action = NULL;
    if (fix == planner->run->fixes.items[0] && planner->input->command.count)
        plan_step(planner, (Step){.kind = STEP_COMMAND,
                                  .stage = STAGE_INSTALLER,
                                  .summary = "run the installer",
                                  .command = planner->input->command,
                                  .irreversible = true});
    const Run *earlier = fix->from_rule ? applied_in_this_boot(planner) : NULL;
    if (fix->status == FIX_PLANNED && earlier && !has_file_steps(planner->run, fix))
        plan_give_up(planner, FIX_PENDING,
                     text_format("it was applied at %s, and waits for a reboot", earlier->time));
}

/* False where a fix dropped out, which may have left some of its steps behind. */
static bool plan_all(const PlanInput *input, Run *run)
{
    Planner planner = {.input = input, .run = run};
    bool whole = true;
    run->steps = (List){0};
    FOR_EACH (Fix, fix, run->fixes) {
        planner.fix = fix;
        if (fix->status != FIX_PLANNED)
            continue;
        plan_fix(&planner);
        whole &= fix->status == FIX_PLANNED;
    }
    planner.fix = NULL;
    plan_transactions(&planner);
    return whole;
}

static void join_findings_that_share_steps(const Run *run)
{
    for (bool grew = true; grew;) {
        grew = false;
        FOR_EACH (const Step, shared, run->steps) {
            FOR_EACH (Step, step, run->steps) {
                size_t count = step->findings.count;
                if (!shared->again && step != shared && step_serves_any(step, shared->findings))
                    FOR_EACH_TEXT (key, shared->findings)
                        strings_add_unique(&step->findings, key);
                grew |= step->findings.count > count;
            }
        }
    }
}

static int compare_stages(const void *left, const void *right)
{
    return (int)((const Step *)left)->stage - (int)((const Step *)right)->stage;
}

/* A variable that its file has already is still worth proving. */
static void conclude_without_steps(Fix *fix)
{
    if (fix->needs_hand || !fix->finding->actions.count)
        fix_conclude(fix, FIX_MANUAL, fix->todo.count ? NULL : fix->finding->fix_summary);
    else if (!fix_variables(fix).count)
        fix_conclude(fix, fix->wait ? FIX_PENDING : FIX_MANUAL,
                     "nothing is left for rocdoctor to change");
}

void plan_steps(const PlanInput *input, Run *run)
{
    while (!plan_all(input, run))
        continue;
    list_sort(&run->steps, compare_stages);
    join_findings_that_share_steps(run);
    FOR_EACH (Step, step, run->steps)
        step->delegated = host_is_live() && geteuid() != 0 && step->uid != geteuid();
    FOR_EACH (Fix, fix, run->fixes)
        if (fix->status == FIX_PLANNED && !fix_has_steps(run, fix))
            conclude_without_steps(fix);
}
