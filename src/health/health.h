/* The state of the hardware: what wears out, overheats or comes loose. docs/health.md says which
 * files are read, and why reading them does no harm. */
#pragma once

#include "machine/survey.h"

/* Sets the facts of data/facts/health.ini. A GPU is read once, and all of its partitions get the
 * result. It needs the `gpu` facts, and `request.rccl` for what only matters to RCCL. */
void probe_health(Survey *survey);
