/* The programs that a log leads to. */
#pragma once

#include "workload/workload.h"

/* Adds the programs and Python environments that the log names by their paths; without any, the
 * program that it speaks of, from its usual places. */
void add_logged_programs(Survey *survey, List *workloads);
/* Adds each library that the log names and that none of the examined workloads asked for. */
void add_logged_libraries(Survey *survey, List *workloads);
