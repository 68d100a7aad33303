/* The system's ROCm is judged even where nobody asked for it. */
#pragma once

#include "model/finding.h"

/* Who has another error, such as a desktop that draws on the CPU, came for that one. Then the
 * errors that bear only on an assumed workload become notes, after the other findings. */
void defer_assumed_errors(List *findings);
