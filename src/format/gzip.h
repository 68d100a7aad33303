/* Checks a gzip file's length and checksum through zlib, which libarchive leaves undone. */
#pragma once

#include "base/error.h"

#include <stddef.h>

bool gzip_is(const void *bytes, size_t size);
/* Also fails where the content is longer than `limit`. The message names no file. */
bool gzip_verify(const void *bytes, size_t size, size_t limit, Error *error);
