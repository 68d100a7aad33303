/* What two lists of lines have in common, and where they differ. */
#pragma once

#include "base/list.h"

#include <stdint.h>

#define NO_LINE SIZE_MAX

/* A run of old lines, and the run of new ones in its place. One of them may be empty. */
typedef struct {
    size_t old_first, old_count, new_first, new_count;
} Hunk;

/* Each with its newline, so that a last line without one differs from a line with one. */
Strings diff_split(const char *text);
/* For each old line, its index among the new ones, or NO_LINE. Where the first and the last
 * difference lie more than about 2,000 lines apart, all between them counts as changed. */
size_t *diff_positions(Strings old, Strings new);
List diff_hunks(Strings old, Strings new);
