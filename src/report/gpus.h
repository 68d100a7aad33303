/* The output of `gpus`. The facts must include those of health. */
#pragma once

#include "proof/sensors.h"

/* A server gets a table with one row for each GPU, unless `verbose`; others a block for each. */
void report_gpus_text(const Sensors *sensors, const Facts *facts, bool verbose);
void report_gpus_json(const Sensors *sensors, const Facts *facts);
