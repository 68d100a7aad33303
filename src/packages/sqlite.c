#include "packages/sqlite.h"

#include "host/file.h"
#include "host/root.h"
#include "packages/rpm.h"

#include <unistd.h>

/* Steps of SQLite's machine for one statement; a real database takes about five a package. */
enum { MAX_STEPS = 20 * 1000 * 1000 };

SqliteFunctions sql;

static const char *file_uri(const char *path, const char *parameters)
{
    Buffer uri = {0};
    buffer_add(&uri, "file:");
    for (; *path; path++)
        buffer_format(&uri, strchr("%?#", *path) ? "%%%02x" : "%c", *path);
    buffer_format(&uri, "?mode=ro&%s", parameters);
    return buffer_text(&uri);
}

/* SQLite opens files by name, so it is given one in which no link is left. Opened as immutable, it
 * makes no -wal or -shm file, but also reads neither; so where the log holds changes, it is told
 * to use both as they are. */
static const char *database_uri(const char *database, Error *error)
{
    struct stat log, index;
    int fd = host_open_file(database, error);
    const char *resolved = fd < 0 ? NULL : host_resolve(database);
    if (fd >= 0)
        close(fd);
    if (!resolved)
        return NULL;
    const char *root = text_equal(host_root(), "/") ? "" : text_or(host_root(), "");
    const char *native = text_format("%s%s", root, resolved);
    if (!host_lstat(text_format("%s-wal", resolved), &log) || !log.st_size)
        return file_uri(native, "immutable=1");
    if (S_ISREG(log.st_mode) && host_lstat(text_format("%s-shm", resolved), &index) &&
        S_ISREG(index.st_mode))
        return file_uri(native, "readonly_shm=1");
    error_set(error, "%s: its log holds changes that only its own program can complete", database);
    return NULL;
}

static int give_up(void *unused)
{
    (void)unused;
    return 1;
}

sqlite3 *sqlite_open(const char *database, Error *error)
{
    static const char *const names[] = {SQLITE_FUNCTIONS(LIBRARY_NAME) NULL};
    const char *uri = database_uri(database, error);
    sqlite3 *connection = NULL;
    if (!uri || !library_load(STRINGS("libsqlite3.so.0"), names, &sql, error))
        return NULL;
    if (sql.sqlite3_open_v2(uri, &connection, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL) !=
        SQLITE_OK) {
        error_set(error, "%s: %s", database, sql.sqlite3_errmsg(connection));
        sql.sqlite3_close(connection);
        return NULL;
    }
    sql.sqlite3_limit(connection, SQLITE_LIMIT_LENGTH, RPM_HEADER_LIMIT);
    sql.sqlite3_progress_handler(connection, MAX_STEPS, give_up, NULL);
    sql.sqlite3_exec(connection, "PRAGMA trusted_schema = OFF; PRAGMA cache_size = 32", NULL, NULL,
                     NULL);
    return connection;
}
