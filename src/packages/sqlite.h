/* Reading the SQLite databases of rpm and dnf, without writing a byte beside them. */
#pragma once

#include "host/library.h"

#include <sqlite3.h>

/* clang-format off */
#define SQLITE_FUNCTIONS(X) \
    X(sqlite3_open_v2) X(sqlite3_close) X(sqlite3_errmsg) \
    X(sqlite3_exec) X(sqlite3_prepare_v2) X(sqlite3_bind_int64) \
    X(sqlite3_bind_text) X(sqlite3_step) X(sqlite3_reset) \
    X(sqlite3_finalize) X(sqlite3_column_text) X(sqlite3_column_int64) \
    X(sqlite3_column_blob) X(sqlite3_column_bytes) X(sqlite3_limit) \
    X(sqlite3_progress_handler)
/* clang-format on */

typedef struct {
    SQLITE_FUNCTIONS(LIBRARY_MEMBER)
} SqliteFunctions;

/* Filled by the first sqlite_open. */
extern SqliteFunctions sql;

/* The caller closes it. A statement that runs for too long fails. */
sqlite3 *sqlite_open(const char *database, Error *error);
