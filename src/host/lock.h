/* A lock that ends with its holder, and leaves no file behind when it is released. */
#pragma once

#include "base/error.h"

/* A descriptor, or -1 at once where another process holds the lock. */
int host_lock(const char *path, Error *error);
void host_unlock(const char *path, int lock);
