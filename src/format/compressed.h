/* Text files that may be compressed with gzip, xz or zstd, as rotated logs are. */
#pragma once

#include "base/text.h"

/* Reads as much as it can, and `text` holds that even on failure. Of a plain file past the limit it
 * reads the end. A NUL follows the bytes. */
bool compressed_read(const char *path, size_t limit, Buffer *text, Error *error);
/* Takes the next line out of the text, which it changes. NULL at the end. `offset` starts at 0. */
char *take_line(const Buffer *text, size_t *offset);
