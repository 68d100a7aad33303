/* A progress bar on standard error, where that is a terminal. */
#pragma once

#include <stdint.h>

/* `total` is 0 where it is not known. */
void progress_show(uint64_t done, uint64_t total);
void progress_clear(void);
