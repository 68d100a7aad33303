/* What the last line of a report says about each workload. */
#pragma once

#include "diagnose/diagnose.h"

/* Sentences such as "Ready: ROCm. Not ready: ollama.", which name every workload once. */
const char *readiness_text(const Diagnosis *diagnosis);
