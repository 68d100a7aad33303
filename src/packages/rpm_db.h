/* rpm's database, in SQLite or ndb. */
#pragma once

#include "packages/package_text.h"

/* The database's file, or NULL. */
const char *rpm_db_find(void);
bool rpm_db_read(const char *database, Strings patterns, List *packages, Error *error);
/* At most that many of the packages that hold one of the files. */
Strings rpm_db_owners(Strings files, size_t most);
/* PackagedFile */
List rpm_db_files(const char *package);
