/* rpm's database, in SQLite or ndb. */
#pragma once

#include "packages/package_text.h"

/* The database's file, or NULL. */
const char *rpm_db_find(void);
bool rpm_db_read(const char *database, Strings patterns, List *packages, Error *error);
const char *rpm_db_owner(const char *database, const char *path);
