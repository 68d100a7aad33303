/* systemd's unit files and drop-ins. */
#pragma once

#include "shell/assignment.h"

typedef struct {
    const char *key;
    /* As long as its bytes in the file: what joins its lines has become spaces. */
    const char *value;
    const char *file; /* for the reader of several files to fill in */
    int line;
    Span statement; /* the value is its end */
} UnitEntry;

/* The UnitEntry of each directive in a section, in order. */
List unit_entries(const char *bytes, size_t length, const char *section);
/* The Assignments of a directive such as Environment=. */
List unit_environment(const UnitEntry *entry);
/* Those of an ExecStart=, as launcher_assignments gives them. */
List unit_command(const UnitEntry *entry);
/* The signs in front of its program, such as - and +. */
const char *unit_command_prefixes(const UnitEntry *entry);
/* Splits a value at white space, honouring quotes and C escapes. A word with a quote left open is
 * dropped, as systemd drops it. */
Strings unit_words(const char *value);
