/* Captures: a machine's facts in a file, without what names the machine or its people. */
#pragma once

#include "base/error.h"
#include "model/facts.h"

typedef struct {
    const char *label; /* the user's own, or NULL */
    Facts *facts;
} Capture;

/* `path` is on the machine where rocdoctor runs. */
Capture *capture_read(const char *path, Error *error);
