#include "fix/reach.h"

#include "base/environment.h"
#include "base/path.h"
#include "host/file.h"
#include "identity/login_files.h"
#include "identity/service.h"
#include "shell/variable_edit.h"

#define LOGIN_PATH "/usr/local/bin:/usr/bin:/bin"

static const char *home_of(const Actor *actor)
{
    return fact_text(actor->record, "home");
}

static const char *in_user_folder(const Actor *actor, const char *variable, const char *usual,
                                  const char *name)
{
    return path_join(path_or_in_home(actor_variable(actor, variable), home_of(actor), usual), name);
}

static VariableTrace new_trace(const Actor *actor)
{
    VariableTrace trace = {.real = actor->environment_is_real ? actor->environment : (Strings){0}};
    trace_define(&trace, "HOME", home_of(actor));
    trace_define(&trace, "USER", fact_text(actor->record, "name"));
    trace_define(&trace, "PATH", LOGIN_PATH);
    return trace;
}

/* bash reads only the first of these that exists, so making one would hide the others. */
const char *bash_profile(const Actor *actor)
{
    FOR_EACH_TEXT (name, STRINGS(".bash_profile", ".bash_login"))
        if (host_exists(path_join(home_of(actor), name)))
            return path_join(home_of(actor), name);
    return path_join(home_of(actor), ".profile");
}

VariableTrace trace_next_session(const Actor *actor)
{
    VariableTrace trace = new_trace(actor);
    trace_file(&trace, "/etc/environment");
    trace_files(&trace, host_drop_ins(STRINGS(in_user_folder(actor, "XDG_CONFIG_HOME", ".config",
                                                             "environment.d"),
                                              "/etc/environment.d"),
                                      "*.conf"));
    return trace;
}

VariableTrace trace_next_start(const Actor *actor)
{
    const char *service = fact_text(actor->record, "service");
    VariableTrace trace = {0};
    if (service) {
        service_read(service, actor->unit_owner, &trace, NULL);
        return trace;
    }
    trace = new_trace(actor);
    trace_file(&trace, "/etc/environment");
    trace_login(&trace, fact_text(actor->record, "shell"));
    return trace;
}

const char *trace_exported(const VariableTrace *trace, const char *name)
{
    return environment_get(trace_environment(trace), name);
}

static VariableTrace trace_of_file(const Actor *actor, const char *file)
{
    VariableTrace trace = new_trace(actor);
    trace_file(&trace, file);
    return trace;
}

/* A personal line has the last word over the system's, so those matter only for unsetting. */
static void add_other_setters(Strings *files, const Action *action, const Actor *actor,
                              const VariableTrace *trace)
{
    const char *name = text_before(action->target, "="), *value = text_after(action->target, "=");
    FOR_EACH (const TracedAssignment, setting, trace->assignments) {
        if (!text_equal(setting->name, name) || is_activation_script(setting->file))
            continue;
        bool conflicts;
        if (variable_is_list(name))
            conflicts = !value && text_equal(setting->pattern, actor_variable(actor, name));
        else if (value)
            conflicts = !text_equal(setting->pattern, value) &&
                        path_is_within(setting->file, home_of(actor));
        else
            conflicts = true;
        if (conflicts)
            strings_add_unique(files, setting->file);
    }
}

static void add_unless_it_reads_one(Strings *files, const char *entry, const Actor *actor)
{
    FOR_EACH_TEXT (read, trace_of_file(actor, entry).files)
        if (strings_has(*files, read))
            return;
    strings_add_unique(files, entry);
}

/* The first of the user's own files that each way of starting reads. */
static Strings entry_files(const Actor *actor, bool from_menu)
{
    const char *startup_file = fact_text(actor->record, "startup_file");
    Strings entries = {0};
    strings_add(&entries, startup_file);
    if (fact_is(actor->record, "shell", "zsh")) /* its scripts and `ssh HOST COMMAND` */
        strings_add(&entries, path_join(path_folder(startup_file), ".zshenv"));
    strings_add(&entries, bash_profile(actor));
    if (from_menu)
        strings_add(&entries, in_user_folder(actor, "XDG_CONFIG_HOME", ".config",
                                             "environment.d/90-rocdoctor.conf"));
    return entries;
}

bool is_read_by_library(const char *file)
{
    return text_ends(file, "rccl.conf");
}

Strings files_to_change(const Action *action, const Actor *actor, bool from_menu)
{
    Strings files = STRINGS(action->file);
    if (!actor || action->in_launcher || is_activation_script(action->file) ||
        is_read_by_library(action->file))
        return files;
    VariableTrace all = trace_next_start(actor);
    if (fact_text(actor->record, "service")) {
        if (action->type == ACTION_UNSET_ENV)
            add_other_setters(&files, action, actor, &all);
        return files;
    }
    if (!text_starts(home_of(actor), "/") || text_contains(action->file, ".service"))
        return files;
    VariableTrace scripts = trace_of_file(actor, bash_profile(actor));
    add_other_setters(&files, action, actor, &all);
    add_other_setters(&files, action, actor, &scripts);
    if (action->type == ACTION_UNSET_ENV || !path_is_within(action->file, home_of(actor)))
        return files;
    FOR_EACH_TEXT (entry, entry_files(actor, from_menu))
        add_unless_it_reads_one(&files, entry, actor);
    return files;
}

static bool entry_starts(const char *desktop_file, const char *program)
{
    FOR_EACH_TEXT (line, text_lines(host_read(desktop_file, CONFIG_LIMIT, NULL))) {
        if (!text_starts(line, "Exec="))
            continue;
        FOR_EACH_TEXT (word, text_split(text_after(line, "="), " \t\""))
            if (text_equal(path_base(word), program))
                return true;
    }
    return false;
}

static bool has_menu_entry(const char *program, const Actor *actor)
{
    FOR_EACH_TEXT (folder,
                   STRINGS(in_user_folder(actor, "XDG_DATA_HOME", ".local/share", "applications"),
                           "/usr/local/share/applications", "/usr/share/applications"))
        FOR_EACH_TEXT (file, host_glob_in(folder, "*.desktop"))
            if (entry_starts(file, program))
                return true;
    return false;
}

bool fix_concerns_menu(const Fix *fix, const Actor *actor)
{
    if (!actor || fact_text(actor->record, "service"))
        return false;
    FOR_EACH (const Record, workload, fix->finding->workloads) {
        const char *path = fact_text(workload, "path");
        if (fact_is(workload, "finder", "graphics") ||
            (host_is_file(path) && has_menu_entry(path_base(path), actor)))
            return true;
    }
    return false;
}
