/* Lets root touch a user's files with no more than that user's rights. */
#pragma once

#include "base/error.h"

#include <sys/types.h>

/* Does nothing for 0, for a process that is not root, or under a root. */
bool identity_assume(uid_t uid, Error *error);
void identity_restore(void);
