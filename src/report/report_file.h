/* --report FILE: all that is printed in between replaces the file at once. */
#pragma once

#include "base/error.h"

/* Fails where the file's folder is missing or may not be written. */
bool report_file_check(const char *path, Error *error);
bool report_file_begin(const char *path, Error *error);
/* Standard output is as it was afterwards. */
bool report_file_finish(Error *error);
