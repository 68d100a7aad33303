/* What `install` is to bring about, as findings whose actions `fix` can plan. */
#pragma once

#include "model/finding.h"
#include "repo/release.h"

/* Why the judged workloads need no ROCm in the system, or NULL where one does. */
const char *why_no_rocm_is_needed(const Facts *facts, Strings named);
/* First the finding that installs the packages and then takes the other actions. Then those of
 * the other [install-step] rows that hold. `release` is NULL for the
 * distribution's own ROCm; `found` are the machine's findings. */
List wanted_findings(const Release *release, Strings packages, List actions, Facts *facts,
                     List found);
