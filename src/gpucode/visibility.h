/* Applies ROCR_VISIBLE_DEVICES, HIP_VISIBLE_DEVICES and CUDA_VISIBLE_DEVICES as the runtime does.
 */
#pragma once

#include "base/list.h"

/* `gpus` are `gpu` records in the runtime's order; so is the result, by HIP's device number.
 * *hiding names the variable that left none. `hip` is the HIP version, or NULL. */
List visible_gpus(List gpus, Strings environment, const char *hip, const char **hiding);
