/* The installed packages, from whichever of dpkg's, rpm's and pacman's databases is there. */
#pragma once

#include "packages/package_text.h"

/* Adds the Package of each name that matches one of the shell patterns. Removed packages are left
 * out. A machine with no database has no packages; one that cannot be read is an error. */
bool package_db_read(Strings patterns, List *packages, Error *error);
/* The name of the package that holds the file, or NULL. It may read every package's list of files,
 * so ask only about a file that is at fault. */
const char *package_db_owner(const char *path);
