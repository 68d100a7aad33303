/* File names as text. Nothing here touches a file. Each function gives NULL for NULL. */
#pragma once

#include <stdbool.h>

/* An absolute `name` stands alone. */
const char *path_join(const char *folder, const char *name);
const char *path_base(const char *path);
const char *path_folder(const char *path);
/* Whether `path` is `folder` or lies below it. */
bool path_is_within(const char *path, const char *folder);
