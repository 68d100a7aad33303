/* What dnf and rpm remember. */
#pragma once

#include "history/change.h"

/* dnf's history, of both its generations. */
void dnf_history_read(History *history);
/* The install time of each package whose present version the history does not have yet. */
void rpm_times_read(History *history);
