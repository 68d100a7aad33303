#include "fix/fresh_shell.h"

#include "base/path.h"
#include "fix/planner.h"
#include "host/process.h"

#include <unistd.h>

#define MARKER "rocdoctor-environment"

static const char show[] = "echo; echo " MARKER "; /usr/bin/env";

enum { TIMEOUT_MS = 15000 };

static const char *shell_for(const char *file, const Actor *actor)
{
    const char *name = path_base(file);
    if (text_ends(name, ".fish"))
        return "fish";
    if (text_starts(name, ".z") || text_contains(name, "zsh") || path_is_within(file, "/etc/zsh"))
        return "zsh";
    if (text_contains(name, "bash"))
        return "bash";
    const char *own = fact_text(actor->record, "shell");
    return strings_has(STRINGS("bash", "zsh"), own) ? own : "sh";
}

/* What a terminal would start with: the variable must come from the file, not from us. */
static Strings starting_environment(const VariableEdit *edit, const Actor *actor)
{
    const char *start = text_equal(edit->name, "PATH") ? "/usr/local/bin:/usr/bin:/bin" : NULL;
    Strings environment = environment_with(actor->environment, edit->name, start);
    return environment_with(environment, "HOME", fact_text(actor->record, "home"));
}

static Proof ask_shell(Strings arguments, const VariableEdit *edit, const Actor *actor,
                       const char **detail)
{
    Strings environment = starting_environment(edit, actor);
    Process *shell =
        process_run(&(Launch){.arguments = arguments,
                              .environment = &environment,
                              .credentials = actor->is_self ? NULL : &actor->credentials,
                              .folder = "/",
                              .timeout_ms = TIMEOUT_MS});
    const char *listing = text_after(buffer_text(&shell->output), "\n" MARKER "\n");
    const char *actual = environment_get(text_fields(listing, '\n'), edit->name);
    if (text_is_empty(listing)) {
        *detail =
            text_format("a new %s could not be asked for %s: it %s", arguments.items[0], edit->name,
                        process_succeeded(shell) ? "gave no answer" : process_outcome(shell));
        return PROOF_MISSING;
    }
    *detail = text_format("after the change to %s, a new %s has %s", edit->path, arguments.items[0],
                          actual ? text_format("%s=%s", edit->name, actual)
                                 : text_format("no %s", edit->name));
    if (variable_is_as_edited(edit, actual))
        return PROOF_PASSED;
    if (edit->value)
        return PROOF_FAILED;
    /* The edit must stay, or the other file would never get its turn. */
    *detail = text_format("%s: another file sets it too, so run `rocdoctor fix` again", *detail);
    return PROOF_MISSING;
}

static Proof try_variable(const Action *action, const Actor *actor, const char **detail)
{
    VariableEdit edit = variable_edit_for(action, actor);
    const char *file = action->file, *shell = shell_for(file, actor);
    bool fish = text_equal(shell, "fish");
    if (edit.without_shell ||
        strings_match(STRINGS("/etc/environment", "*/environment.d/*", "*pam_env*", "*rccl.conf",
                              "*/.xprofile", "*/.xsessionrc", "*/plasma-workspace/*"),
                      file))
        return PROOF_PASSED;
    if (!actor->is_self && geteuid() != 0) {
        *detail = "only root can start another user's shell";
        return PROOF_MISSING;
    }
    if (is_activation_script(file))
        return ask_shell(fish
                             ? STRINGS(shell, "-c", text_format("source $argv[1]; %s", show), file)
                             : STRINGS(shell, "-c", text_format(". \"$1\"; %s", show), shell, file),
                         &edit, actor, detail);
    /* Terminals differ in whether they start a login shell, so either kind will do. */
    Proof proof = ask_shell(STRINGS(shell, "-i", "-c", show), &edit, actor, detail);
    if (proof == (edit.value ? PROOF_FAILED : PROOF_PASSED))
        proof = ask_shell(STRINGS(shell, "-l", "-i", "-c", show), &edit, actor, detail);
    return proof;
}

Proof fresh_shell_proof(const Diagnosis *diagnosis, const Fix *fix, const char **detail)
{
    FOR_EACH (const Action, action, fix_variables(fix)) {
        Proof proof = try_variable(action, fix_actor(diagnosis, fix), detail);
        if (proof != PROOF_PASSED)
            return proof;
    }
    return PROOF_PASSED;
}
