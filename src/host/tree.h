/* Whole folders, on the machine where rocdoctor runs. */
#pragma once

#include "base/error.h"

/* A file, a link, or a folder with all that it holds. No link is followed. What is not there counts
 * as removed. */
bool native_remove_tree(const char *path, Error *error);
