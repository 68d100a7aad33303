/* Builds a small HIP program with the machine's own hipcc, in a temporary folder. */
#include "proof/children.h"

#include "base/embedded.h"
#include "base/path.h"
#include "host/process.h"
#include "host/write.h"
#include "proof/reply.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 8 };

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

static const char *first_error(const Process *compiler)
{
    FOR_EACH_TEXT (line, text_lines(buffer_text(&compiler->output)))
        if (text_contains(line, "error"))
            return line;
    Error error;
    process_check(compiler, &error);
    return error.message;
}

static bool compile_in(const char *folder, Strings job)
{
    const EmbeddedFile *source = embedded_find("kernels/compile.hip");
    const char *target = text_or(environment_get(job, "target"), "");
    Error error;
    if (!native_write(path_join(folder, "proof.hip"), source->start,
                      (size_t)(source->end - source->start), 0600, &error))
        return reply_skipped(SHARED_SLOT, "%s", error.message);

    Strings environment = environment_with(environment_own(), "TMPDIR", folder);
    reply(SHARED_SLOT, "target", "%s", target);
    const Process *compiler = process_run(&(Launch){
        .arguments = STRINGS(text_or(environment_get(job, "hipcc"), "hipcc"),
                             text_format("--offload-arch=%s", target), "proof.hip", "-o", "proof"),
        .environment = &environment,
        .folder = folder,
        .merge_errors = true,
        .timeout_ms = text_integer_or(environment_get(job, "seconds"), 10, 0) * 1000,
    });
    if (!process_succeeded(compiler))
        return reply_failed(SHARED_SLOT, "%s", first_error(compiler));
    return access(path_join(folder, "proof"), F_OK) == 0 ||
           reply_failed(SHARED_SLOT, "hipcc ended without making a program");
}

void child_compile(Strings job)
{
    const char *parent = text_is_empty(getenv("TMPDIR")) ? "/tmp" : getenv("TMPDIR");
    char *pattern = text_format("%s/rocdoctor.XXXXXX", parent);
    reply_stage(SHARED_SLOT, "compile");
    char *folder = mkdtemp(pattern) ? realpath(pattern, NULL) : NULL;
    if (!folder) {
        reply_skipped(SHARED_SLOT, "cannot make a folder in %s: %s", parent, strerror(errno));
        return;
    }
    if (compile_in(folder, job))
        reply_passed(SHARED_SLOT);
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    free(folder);
}
