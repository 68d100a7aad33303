/* The libraries that a program may open later, from the names in its own file. */
#pragma once

#include "base/list.h"

/* Each name or path that holds `stem`, such as libamdhip64.so, in the file's order. It reads the
 * file's first GiB, and gives at most 32. */
Strings libraries_named_in(const char *path, const char *stem);
