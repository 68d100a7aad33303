/* The libraries that a program may open later, from the names in its own file. */
#pragma once

#include "base/list.h"
#include "format/source.h"

/* Each name or path that holds `stem`, such as libamdhip64.so, in the file's order. It reads the
 * file's first GiB, up to the 64th mention. */
Strings libraries_named_in(Source *source, const char *stem);
