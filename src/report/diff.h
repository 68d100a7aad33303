/* The difference between two texts. */
#pragma once

#include "base/list.h"

/* The hunks of a unified diff. It has no lines of context, which in a start-up file may hold
 * secrets. */
Strings diff_lines(const char *old, const char *new);
