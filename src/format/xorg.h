/* The X server's configuration. */
#pragma once

#include "base/list.h"

/* A Driver or Option line. Names and values are in lower case; X ignores case, and in an option's
 * name spaces and underscores too. */
typedef struct {
    const char *name; /* "driver", or the option's */
    const char *value;
    const char *line; /* as written, trimmed */
    size_t number;    /* of that line */
} XorgSetting;

/* XorgSetting, from the Device and Screen sections. */
List xorg_parse(const char *text);
