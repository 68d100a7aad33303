/* Package sources and apt preferences, as apt, dnf and zypper read them. */
#pragma once

#include "base/list.h"

/* An enabled source of binary packages. */
typedef struct {
    const char *url;
    const char *suite; /* NULL for rpm */
    const char *line;  /* where one line is all of it, trimmed; else NULL */
} PackageSource;

typedef struct {
    const char *packages, *pin;
    long priority;
} AptPin;

/* Each gives a list of PackageSource. */
List sources_parse_list(const char *text);
List sources_parse_deb822(const char *text);
List sources_parse_repo(const char *text);
/* AptPin, for each stanza that has all three fields. */
List apt_pins_parse(const char *text);
