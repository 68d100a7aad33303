/* The changes that bear on a finding. They are facts, so that a capture tells the same. */
#pragma once

#include "machine/survey.h"
#include "model/finding.h"

/* Reads the history, if there is a finding that a change could explain, and adds the `change`
 * records. */
void probe_bearing_changes(Survey *survey, List findings);
/* Adds each `change` to the evidence of the findings that it bears on. */
void quote_changes(const Facts *facts, List findings);
