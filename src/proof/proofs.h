/* Runs each workload's proof, all at once, and records them as `run` facts. */
#pragma once

#include "machine/survey.h"

/* Under a root, or with --no-smoke, it starts no process and records why each was skipped. */
void run_proofs(Survey *survey);
/* The kernel test alone, for every workload that computes, whatever its own proof is. */
void run_kernel_proofs(Survey *survey);
