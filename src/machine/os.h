/* What depends on the distribution. */
#pragma once

#include "machine/survey.h"

/* The package that rules/distros gives under `key`, for this machine's ROCm; or NULL. `detail` is
 * what %major or %gfx stands for. */
const char *package_name(const Survey *survey, const char *key, const char *detail);
/* Whether the file is in one of the distribution's own library folders. */
bool is_system_library(const Survey *survey, const char *real_path);
