/* Taking an edit out of a text that others have changed since. */
#pragma once

#include "base/error.h"

/* In a line of kernel parameters, each word counts by itself. */
typedef enum { TEXT_LINES, TEXT_KERNEL_PARAMETERS } TextKind;

/* `now` without the edit that made `after` of `before`; all its other lines stay. What was taken
 * out by hand counts as taken back. NULL where a line of the edit has itself been changed. */
const char *take_back_edit(const char *before, const char *after, const char *now, TextKind kind);
