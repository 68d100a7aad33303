/* Changing chosen lines of a configuration file. Every other byte stays, and so does the number of
 * each line. */
#pragma once

#include "base/list.h"

typedef struct {
    /* Line numbers from 1, each "3" or "3-5". Without any, the whole file is meant. */
    Strings ranges;
    /* The texts of the lines to put a # before, without surrounding white space. Lines that a
     * backslash continues count as one. */
    Strings comment_out;
    /* Changed on lines that are no comments. Within ranges, where it stands as a word of its own,
     * it is changed only there. */
    const char *replace, *with;
} LineEdit;

/* An edit with only ranges comments them out. */
const char *line_edit(const LineEdit *edit, const char *text);
/* The range as a LineEdit takes it. */
const char *line_range(size_t first, size_t last);
