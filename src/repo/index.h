/* The releases in AMD's index, or in a mirror of it, that have an installer for one platform. */
#pragma once

#include "repo/platform.h"
#include "repo/release.h"

typedef struct {
    const char *url; /* NULL for AMD's */
    bool offline;
    unsigned patience; /* as in http_new */
} IndexRequest;

typedef enum { INDEX_SERVER, INDEX_CACHE, INDEX_BUILT_IN } IndexOrigin;

typedef struct {
    const char *url; /* with a trailing slash, and any credentials */
    IndexOrigin origin;
    const char *date;        /* of the cache or the table */
    const char *unreachable; /* why the server was not used, unless that was asked for */
    List releases;           /* Release, sorted */
    Strings problems;        /* one for each directory that could not be read */
} Index;

/* Where the server cannot be reached, the cache stands in for it, or else the built-in table. A
 * server that answers wrongly is an error. */
Index *index_read(const IndexRequest *request, const Platform *platform, Error *error);
