/* What `explain --log` prints. */
#pragma once

#include "diagnose/symptoms.h"
#include "model/json.h"

/* `options` are as for report_text. */
void report_symptoms(const RuleSet *set, const LogExplanation *explanation,
                     const Diagnosis *diagnosis, bool verbose, const char *options);
json_t *report_symptoms_json(const LogExplanation *explanation, const Diagnosis *diagnosis);
