/* What `rocdoctor smoke` prints for people. */
#pragma once

#include "model/facts.h"

/* A line for each `run`. */
void report_smoke_text(const Facts *facts);
/* Says on a terminal which benchmark is running. */
void report_smoke_progress(const Record *run, const char *step);
