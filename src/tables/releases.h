/* ROCm releases, from data/releases.ini. */
#pragma once

#include "format/ini.h"

/* The row of a version's series, or NULL. */
const IniSection *release_of(const char *rocm);
/* The ROCm version of a HIP version such as 7.15.26333, as exactly as it can be told; or NULL. */
const char *release_from_hip(const char *hip);
/* 6.4.1 for 60401, and 30.30.1 for 30300100: how AMD packs a release into one field. */
const char *release_from_code(const char *code);
