/* The installed packages, from whichever of dpkg's, rpm's and pacman's databases is there. */
#pragma once

#include "base/error.h"
#include "base/list.h"

typedef struct {
    const char *name, *version; /* the version in full, with any epoch and release */
    const char *vendor;         /* dpkg's Maintainer, rpm's Vendor, pacman's packager; or NULL */
    const char *state;          /* "installed", or dpkg's word for an unfinished install */
} Package;

/* Adds the Package of each name that matches one of the shell patterns. Removed packages are left
 * out. A machine with no database has no packages; one that cannot be read is an error. */
bool package_db_read(Strings patterns, List *packages, Error *error);
/* The name of the package that holds the file, or NULL. */
const char *package_db_owner(const char *path);
