/* systemd's unit files and drop-ins. */
#pragma once

#include "format/assignment.h"

typedef struct {
    const char *key;
    /* As long as its bytes in the file: what joins its lines has become spaces. */
    const char *value;
    int line;
    Span statement; /* the value is its end */
} UnitEntry;

/* The UnitEntry of each directive in [Service], in order. */
List unit_service_entries(const char *bytes, size_t length);
/* Splits a value at white space, honouring quotes and C escapes. A word with a quote left open is
 * dropped, as systemd drops it. */
Strings unit_words(const char *value);
