/* Versions are ordered field by field as integers, so 6.10 is after 6.9 and 6.4 equals 6.4.0. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Compares the leading dotted numbers; what follows them is ignored. NULL counts as 0. */
int version_compare(const char *left, const char *right);
/* The dotted number that starts at the first digit, or NULL. "1:" before it is an epoch. */
const char *version_find(const char *text);
/* The first `fields` fields: 6.4 for 6.4.1 and 2. */
const char *version_head(const char *version, size_t fields);
/* Whether the version is in the series: 6.4.1 is in 6 and 6.4, but 6.40 is not in 6.4. */
bool version_in_series(const char *version, const char *series);
