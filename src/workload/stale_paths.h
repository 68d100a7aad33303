/* Variables that send one of a workload's libraries to a folder that lacks what it needs. */
#pragma once

#include "workload/workload.h"

/* Looks at those of rules/paths.ini. A stale one is taken out of `workload->environment`, so that
 * the rest is judged as it will be once that is mended. */
void examine_stale_paths(Survey *survey, Workload *workload);
/* `lacks` completes "The folder lacks ...". */
Record *add_stale_path(Survey *survey, const Workload *workload, const char *variable,
                       const char *lacks);
