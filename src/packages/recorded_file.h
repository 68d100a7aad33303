/* What a package's database says of one of its files. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *path;
    int64_t size; /* -1 where it is not recorded, as in dpkg's and for what is no plain file */
    const char *digest; /* in hexadecimal, whose length tells the algorithm; or NULL */
} PackagedFile;

/* These give a list of PackagedFile, and change the texts. */
/* From a package's .list and .md5sums. */
List dpkg_recorded_files(const Buffer *list, const Buffer *md5sums);
/* From a package's `mtree`, without its folders. */
List pacman_recorded_files(const Buffer *mtree);
