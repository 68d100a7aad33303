/* The package databases that are text: dpkg's status file and pacman's desc files. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *name, *version; /* the version in full, with any epoch and release */
    const char *vendor;         /* dpkg's Maintainer, rpm's Vendor, pacman's packager; or NULL */
    const char *state;          /* "installed", or dpkg's word for an unfinished install */
    int64_t install_time;       /* rpm alone records it */
} Package;

/* Fed a line at a time, so that the file is never held whole. */
typedef struct {
    Strings patterns; /* of the names that are wanted */
    List *packages;   /* gets their Package */
    Package current;
    bool skipping;
} DpkgReader;

/* An empty line ends a package, so give one after the last. */
void dpkg_read_line(DpkgReader *reader, const char *line);
/* NULL without a name and a version. */
const Package *pacman_read_desc(const char *text);
