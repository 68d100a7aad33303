/* What a log speaks of that was not looked at. */
#pragma once

#include "diagnose/diagnose.h"
#include "diagnose/log_clues.h"

/* Sentences for people. `programs` holds the Record of each workload that is taken for the log's.
 */
Strings log_gaps(const LogClues *clues, List programs, const Diagnosis *diagnosis);
