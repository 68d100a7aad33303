/* The root directory of the judged machine. Every host_ function takes a path as that machine
 * sees it, and no link or ".." leads outside. The native_ functions are for rocdoctor's own files
 * on the machine where it runs: rules, captures, a pasted log. */
#pragma once

#include "base/error.h"

/* NULL returns to the live machine. */
bool host_set_root(const char *folder, Error *error);
/* NULL on the live machine. */
const char *host_root(void);
bool host_is_live(void);

/* As open(2) without O_CREAT, and always with O_CLOEXEC. O_NOFOLLOW is for the last name alone. */
int host_open(const char *path, int flags);
/* The path without links, "." or "..". NULL, with errno, where it leads nowhere. */
const char *host_resolve(const char *path);
