/* One line of progress on standard error, where that is a terminal. */
#pragma once

#include "base/list.h"

#include <stdint.h>

/* `total` is 0 where it is not known. */
void progress_show(uint64_t done, uint64_t total);
void progress_say(const char *text);
/* A ProofWatcher. */
void progress_show_proofs(List jobs, int64_t elapsed_ms);
void progress_clear(void);
