/* The logs that are text. */
#pragma once

#include "history/change.h"

typedef enum { LOG_DPKG, LOG_PACMAN, LOG_ZYPPER, LOG_CONDA } LogFormat;

/* Adds the log's changes, which point into the text; it is changed too. Gives the number of lines
 * that are not of that format. `environment` is for conda's. */
size_t log_parse(History *history, LogFormat format, const Buffer *text, const char *environment);
