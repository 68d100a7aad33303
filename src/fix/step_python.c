#include "fix/step_python.h"

#include "base/escape.h"
#include "base/path.h"
#include "fix/step.h"
#include "host/file.h"
#include "host/identity.h"
#include "host/tree.h"
#include "host/write.h"
#include "python/swap.h"
#include "tables/tables.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { FOLDER_MODE = 0755, QUOTED_LENGTH = 400 };

/* Progress goes to the terminal as it comes. The complaints are kept too, to name the cause. */
static Process *run_keeping_errors(Launch launch, Buffer *errors)
{
    int kept = memfd_create("errors", MFD_CLOEXEC);
    int terminal = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    dup2(kept, STDERR_FILENO);
    Process *process = run_with_output(launch, terminal);
    dup2(terminal, STDERR_FILENO);
    close(terminal);
    char bytes[BUFSIZ];
    for (ssize_t count; (count = pread(kept, bytes, sizeof bytes, (off_t)errors->length)) > 0;)
        buffer_add_bytes(errors, bytes, (size_t)count);
    close(kept);
    FOR_EACH_TEXT (line, text_split(buffer_text(errors), "\r\n"))
        fprintf(stderr, "%s\n", escape_terminal(line));
    return process;
}

static bool explain_failure(const Process *process, const char *errors, Error *error)
{
    const char *all = text_lower(strings_join(text_words(errors), " "));
    const char *cause = text_format("the installer %s", process_outcome(process));
    FOR_EACH (const IniSection, row, table_rows("installer-failure")) {
        if (strings_match(ini_get_all(row, "text"), all)) {
            cause = ini_get(row, "cause");
            break;
        }
    }
    const char *first = text_or(strcasestr(errors, "error: "), errors);
    const char *quote = strings_join(text_words(first), " ");
    return error_set(error, "%s, so no package was changed%s%.*s", cause,
                     *quote ? ". It said: " : "", QUOTED_LENGTH, quote);
}

/* An effective user ID alone would leave the installer a way back to root. */
static Process *run_as_owner(const Step *step, Launch launch, Buffer *errors)
{
    const Account *account = account_by_uid(step->uid);
    identity_restore();
    if (geteuid() != 0 || step->uid == 0)
        return run_keeping_errors(launch, errors);
    Credentials owner = {step->uid, account ? account->gid : step->uid,
                         account ? account_groups(account) : (Groups){0}};
    Strings environment =
        environment_with(*launch.environment, "HOME", account ? account->home : "/");
    FOR_EACH_TEXT (name, STRINGS("XDG_CACHE_HOME", "XDG_CONFIG_HOME"))
        environment = environment_with(environment, name, NULL);
    launch.credentials = &owner;
    launch.environment = &environment;
    return run_keeping_errors(launch, errors);
}

bool python_step_perform(const Step *step, Strings environment, Error *error)
{
    /* A wheel can be larger than a /tmp that lies in memory. */
    const char *temporary = path_join(step->aside, "tmp");
    if (!host_make_folders(temporary, FOLDER_MODE, error))
        return false;
    environment = environment_with(environment, "TMPDIR", temporary);
    environment = environment_with(environment, "LC_ALL", "C.UTF-8");
    fprintf(stderr, "+ %s\n", escape_terminal(escape_command(step->command)));
    Buffer errors = {0};
    Launch launch = {.arguments = step->command,
                     .environment = &environment,
                     .folder = "/",
                     .loads = STRINGS(step->site)};
    const Process *process = run_as_owner(step, launch, &errors);
    if (!identity_assume(step->uid, error))
        return false;
    native_remove_tree(temporary, NULL);
    if (!process_succeeded(process))
        return explain_failure(process, buffer_text(&errors), error);
    return swap_in(step->site, step->aside, step->packages, error);
}
