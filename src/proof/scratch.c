#include "proof/scratch.h"

#include "base/text.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

const char *scratch_make(Error *error)
{
    const char *parent = text_is_empty(getenv("TMPDIR")) ? "/tmp" : getenv("TMPDIR");
    char *pattern = text_format("%s/rocdoctor.XXXXXX", parent), folder[PATH_MAX];
    if (mkdtemp(pattern) && realpath(pattern, folder))
        return text_copy(folder);
    error_set(error, "cannot make a folder in %s: %s", parent, strerror(errno));
    return NULL;
}
