/* Applies the variables that hide GPUs, as the runtime does. */
#pragma once

#include "base/list.h"

#define HIP_SELECTORS STRINGS("HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES")

/* ROCR_VISIBLE_DEVICES filters first, then the first of `selectors` that is set. `gpus` are `gpu`
 * records in the runtime's order; so is the result, by the program's device number. *hiding names
 * the variable that left none. `hip` is the HIP version, or NULL. */
List visible_gpus(List gpus, Strings environment, Strings selectors, const char *hip,
                  const char **hiding);
