/* What a request has judged. */
#pragma once

#include "machine/survey.h"

/* Finds and examines what the request names, or else what is present. */
bool probe_workloads(Survey *survey, Error *error);
