/* Takes out of a diagnosis what names the machine or its people. */
#pragma once

#include "diagnose/diagnose.h"

/* Changes the facts in place, the same name in the same way everywhere, so that they lead to the
 * same findings. The root must still be the survey's. Without a survey the facts are a capture's,
 * so only the peers added since, and the paths of an older capture, have names. */
bool redact_facts(Facts *facts, const Survey *survey, Error *error);
/* Redacts the diagnosis's facts, which spoils it, and judges them anew. */
Diagnosis *redact_diagnosis(Diagnosis *diagnosis, Strings ignore, Error *error);
