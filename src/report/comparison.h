/* What `compare` prints. */
#pragma once

#include "capture/comparison.h"

void report_comparison(const Comparison *comparison, bool verbose);
void report_comparison_json(const Comparison *comparison);
