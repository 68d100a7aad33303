/* A ceiling for a library that allocates whatever its input declares. */
#pragma once

#include <sys/resource.h>

/* Makes allocations fail once the process has grown by `more` bytes. Returns the earlier limit. */
struct rlimit memory_cap(rlim_t more);
void memory_restore(struct rlimit earlier);
