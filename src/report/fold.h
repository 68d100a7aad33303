/* Breaks a line between words, where a terminal would break it within one. */
#pragma once

#include "base/list.h"

/* The columns that text takes, without its colour codes. */
size_t text_columns(const char *text);
/* Later parts start under the line's last column of text: after its indent, or its label. A command
 * is broken only outside quotes and with a backslash, so that it can still be copied. */
Strings fold_line(const char *line, size_t width);
