#include "report/progress.h"

#include "base/escape.h"
#include "base/text.h"
#include "proof/proof.h"

#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, LINE_WIDTH = 76, STEP_WITHOUT_TOTAL = 16 * 1024 };

static int64_t shown = -1;

void progress_show(uint64_t done, uint64_t total)
{
    char bar[BAR_WIDTH + 1] = "";
    uint64_t filled = total && done <= total ? done * BAR_WIDTH / total : 0;
    int64_t step = (int64_t)(total ? filled : done / STEP_WITHOUT_TOTAL);
    if (step == shown || !isatty(STDERR_FILENO))
        return;
    shown = step;
    memset(bar, '#', filled);
    fflush(stdout);
    fprintf(stderr, "\r[%-*s] %-10s", BAR_WIDTH, bar, text_size(done));
}

void progress_say(const char *text)
{
    if (!isatty(STDERR_FILENO))
        return;
    shown = 0;
    fflush(stdout);
    fprintf(stderr, "\r%-*.*s", LINE_WIDTH, LINE_WIDTH, escape_terminal(text));
}

void progress_show_proofs(List jobs, int64_t elapsed_ms)
{
    Strings labels = {0};
    FOR_EACH (const ProofJob, job, jobs)
        strings_add_unique(&labels, job->stage
                                        ? text_format("%s (%s)", job->kind->label, job->stage)
                                        : job->kind->label);
    if (labels.count)
        progress_say(text_format("Testing for %d s: %s", (int)(elapsed_ms / 1000),
                                 strings_join(labels, ", ")));
    else
        progress_clear();
}

void progress_clear(void)
{
    if (shown >= 0)
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
    shown = -1;
}
