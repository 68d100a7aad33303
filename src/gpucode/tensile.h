/* A folder of Tensile kernels, as rocBLAS and hipBLASLt keep them. File names tell the targets. */
#pragma once

#include "base/list.h"

/* Whether a file of this name belongs to such a folder. */
bool tensile_owns(const char *name);
/* The targets that the files of one folder serve. Kernels count only with an index to find them. */
Strings tensile_targets(Strings names);
