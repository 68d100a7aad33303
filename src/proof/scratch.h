/* A temporary folder for a proof that builds something. */
#pragma once

#include "base/error.h"

/* Makes it under TMPDIR, for its owner alone, and gives its real path. */
const char *scratch_make(Error *error);
