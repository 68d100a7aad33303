/* Asks an index how large its wheels are, without downloading any. */
#pragma once

#include "base/list.h"

/* For people: the newest version of each Requirement and their size, or why that is not known.
 * `index` is pip's option and its address. `python` is such as 3.12. */
const char *wheel_sizes(List requirements, Strings index, const char *python);
