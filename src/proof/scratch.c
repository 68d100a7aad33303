#include "proof/scratch.h"

#include "base/text.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { OPEN_FOLDERS = 8 };

const char *scratch_make(Error *error)
{
    const char *parent = text_is_empty(getenv("TMPDIR")) ? "/tmp" : getenv("TMPDIR");
    char *pattern = text_format("%s/rocdoctor.XXXXXX", parent), folder[PATH_MAX];
    if (mkdtemp(pattern) && realpath(pattern, folder))
        return text_copy(folder);
    error_set(error, "cannot make a folder in %s: %s", parent, strerror(errno));
    return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

void scratch_remove(const char *folder)
{
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
