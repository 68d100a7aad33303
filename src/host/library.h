/* Opens a helper library (libcurl, libarchive, SQLite, ...) when it is first needed. */
#pragma once

#include "base/error.h"
#include "base/list.h"

/* Declares a member that points to the library's function of that name, with the header's type. */
#define LIBRARY_MEMBER(name) __typeof__(name) *name;
#define LIBRARY_NAME(name) #name,

/* Fills `functions`, a struct of function pointers in the order of `names`. For example:
 *
 *     #define ZSTD_FUNCTIONS(X) X(ZSTD_createDStream) X(ZSTD_freeDStream)
 *     static struct { ZSTD_FUNCTIONS(LIBRARY_MEMBER) } zstd;
 *     static const char *const names[] = {ZSTD_FUNCTIONS(LIBRARY_NAME) NULL};
 *     library_load(STRINGS("libzstd.so.1"), names, &zstd, error)
 *
 * The system's copy is preferred to one on LD_LIBRARY_PATH. A second call does nothing. */
bool library_load(Strings sonames, const char *const *names, void *functions, Error *error);
