/* Programs are often moved to Vulkan because the system's ROCm was not built for the GPU. What is
 * left of that ROCm then harms nothing, and only gets a note. */
#pragma once

#include "machine/survey.h"

/* The workloads that were found, less the system's ROCm where it is such a one. */
List without_unused_rocm(Survey *survey, List found);
