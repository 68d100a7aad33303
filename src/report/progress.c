#include "report/progress.h"

#include "base/text.h"

#include <stdio.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, LINE_WIDTH = 60, STEP_WITHOUT_TOTAL = 16 * 1024 };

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

void progress_clear(void)
{
    if (shown >= 0)
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
    shown = -1;
}
