/* A site's own facts: each [attribute] row names a number in a GPU's sysfs folder. */
#pragma once

#include "base/error.h"

/* Makes each row a fact of `gpu`. Call it once, after the overlays have loaded. */
bool attributes_declare(Error *error);
