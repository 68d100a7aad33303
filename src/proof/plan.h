/* Turns the facts of a workload into jobs for the kernel child. */
#pragma once

#include "proof/errand.h"

/* Whether the GPU is the one that --gpu names, in full or without its domain. NULL names all. */
bool gpu_is_chosen(const Record *gpu, const char *address);
/* Why this pair's code may not even be loaded, or NULL. */
const char *pair_obstacle(const Record *pair);
/* The errand has a slot for each of the pairs. With none, it tries what the runtime finds. */
Errand kernel_errand(const Record *workload, const Actor *actor, List pairs,
                     const Request *request);
