/* The figures of `smoke --bench`. Both take a list of Measurement. */
#pragma once

#include "model/json.h"

void report_bench_text(List measurements);
json_t *report_bench_json(List measurements);
