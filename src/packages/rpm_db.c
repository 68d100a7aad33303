#include "packages/rpm_db.h"

#include "base/arena.h"
#include "base/path.h"
#include "host/file.h"
#include "host/library.h"
#include "host/root.h"
#include "packages/rpm.h"

#include <sqlite3.h>
#include <stdlib.h>
#include <unistd.h>

/* clang-format off */
#define SQLITE_FUNCTIONS(X) \
    X(sqlite3_open_v2) X(sqlite3_close) X(sqlite3_errmsg) \
    X(sqlite3_exec) X(sqlite3_prepare_v2) X(sqlite3_bind_int64) \
    X(sqlite3_bind_text) X(sqlite3_step) X(sqlite3_reset) \
    X(sqlite3_finalize) X(sqlite3_column_text) X(sqlite3_column_int64) \
    X(sqlite3_column_blob) X(sqlite3_column_bytes) X(sqlite3_limit) \
    X(sqlite3_progress_handler)
/* clang-format on */

static struct {
    SQLITE_FUNCTIONS(LIBRARY_MEMBER)
} sql;

/* Steps of SQLite's machine for one statement; a real database takes about five a package. */
enum { MAX_STEPS = 20 * 1000 * 1000 };

typedef struct {
    Strings patterns; /* of names; or */
    const char *file; /* the file whose package is wanted */
    List *packages;
    bool damaged;
} Query;

const char *rpm_db_find(void)
{
    FOR_EACH_TEXT (name, STRINGS("rpmdb.sqlite", "Packages.db", "Packages"))
        FOR_EACH_TEXT (folder, STRINGS("/usr/lib/sysimage/rpm", "/var/lib/rpm", "/usr/share/rpm"))
            if (host_exists(path_join(folder, name)))
                return path_join(folder, name);
    return NULL;
}

static bool visit_header(const uint8_t *blob, size_t length, void *context)
{
    Query *query = context;
    RpmPackage found;
    query->damaged = !rpm_header_read(blob, length, &found);
    if (query->damaged)
        return false;
    if (query->file ? !rpm_header_has_file(blob, length, query->file)
                    : !strings_match(query->patterns, found.name))
        return true;
    Package package = {text_copy(found.name), found.version, text_copy(found.vendor), "installed"};
    list_add(query->packages, arena_copy(&package, sizeof package));
    return !query->file;
}

static bool read_at(void *source, uint64_t offset, void *bytes, size_t length)
{
    return pread(*(const int *)source, bytes, length, (off_t)offset) == (ssize_t)length;
}

static bool query_ndb(const char *database, Query *query, Error *error)
{
    struct stat status;
    int fd = host_open_file(database, error);
    if (fd < 0)
        return false;
    const char *fault = rpm_ndb_each(
        read_at, &fd, fstat(fd, &status) ? 0 : (uint64_t)status.st_size, visit_header, query);
    close(fd);
    return !fault || error_set(error, "%s: %s", database, fault);
}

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
    error_set(error, "%s: its log holds changes that only rpm can complete", database);
    return NULL;
}

static int give_up(void *unused)
{
    (void)unused;
    return 1;
}

/* Goes through an index table, and reads only the headers that it points to. */
static int visit_indexed(sqlite3_stmt *index, sqlite3_stmt *header, Query *query)
{
    int status;
    if (query->file)
        sql.sqlite3_bind_text(index, 1, path_base(query->file), -1, SQLITE_STATIC);
    while ((status = sql.sqlite3_step(index)) == SQLITE_ROW) {
        if (!query->file &&
            !strings_match(query->patterns, (const char *)sql.sqlite3_column_text(index, 0)))
            continue;
        sql.sqlite3_reset(header);
        sql.sqlite3_bind_int64(header, 1, sql.sqlite3_column_int64(index, 1));
        if ((status = sql.sqlite3_step(header)) == SQLITE_DONE)
            continue;
        if (status != SQLITE_ROW)
            return status;
        const uint8_t *blob = sql.sqlite3_column_blob(header, 0);
        if (!visit_header(blob, (size_t)sql.sqlite3_column_bytes(header, 0), query))
            return SQLITE_DONE;
    }
    return status;
}

static bool query_open_database(sqlite3 *connection, const char *database, Query *query,
                                Error *error)
{
    sqlite3_stmt *index = NULL, *header = NULL;
    const char *selection = query->file ? "SELECT key, hnum FROM Basenames WHERE key = ?"
                                        : "SELECT key, hnum FROM Name";
    sql.sqlite3_limit(connection, SQLITE_LIMIT_LENGTH, RPM_HEADER_LIMIT);
    sql.sqlite3_progress_handler(connection, MAX_STEPS, give_up, NULL);
    sql.sqlite3_exec(connection, "PRAGMA trusted_schema = OFF; PRAGMA cache_size = 32", NULL, NULL,
                     NULL);
    bool done = sql.sqlite3_prepare_v2(connection, selection, -1, &index, NULL) == SQLITE_OK &&
                sql.sqlite3_prepare_v2(connection, "SELECT blob FROM Packages WHERE hnum = ?", -1,
                                       &header, NULL) == SQLITE_OK &&
                visit_indexed(index, header, query) == SQLITE_DONE;
    if (!done)
        error_set(error, "%s: %s", database, sql.sqlite3_errmsg(connection));
    sql.sqlite3_finalize(index);
    sql.sqlite3_finalize(header);
    return done;
}

static bool query_sqlite(const char *database, Query *query, Error *error)
{
    static const char *const names[] = {SQLITE_FUNCTIONS(LIBRARY_NAME) NULL};
    const char *uri = database_uri(database, error);
    sqlite3 *connection = NULL;
    if (!uri || !library_load(STRINGS("libsqlite3.so.0"), names, &sql, error))
        return false;
    bool done = sql.sqlite3_open_v2(uri, &connection, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI,
                                    NULL) == SQLITE_OK
                    ? query_open_database(connection, database, query, error)
                    : error_set(error, "%s: %s", database, sql.sqlite3_errmsg(connection));
    sql.sqlite3_close(connection);
    return done;
}

static bool run_query(const char *database, Query *query, Error *error)
{
    if (text_ends(database, "/Packages"))
        return error_set(error, "%s: rpm's Berkeley DB format is not read", database);
    if (!(text_ends(database, ".sqlite") ? query_sqlite : query_ndb)(database, query, error))
        return false;
    return !query->damaged || error_set(error, "%s: a package's header is damaged", database);
}

bool rpm_db_read(const char *database, Strings patterns, List *packages, Error *error)
{
    return run_query(database, &(Query){.patterns = patterns, .packages = packages}, error);
}

const char *rpm_db_owner(const char *database, const char *path)
{
    List owners = {0};
    run_query(database, &(Query){.file = path, .packages = &owners}, NULL);
    return owners.count ? ((const Package *)owners.items[0])->name : NULL;
}
