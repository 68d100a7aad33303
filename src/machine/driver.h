/* The amdgpu module. */
#pragma once

#include "model/facts.h"

/* The modules that amdgpu needs, by the running kernel's modules.dep. */
Strings amdgpu_dependencies(const Facts *facts);
