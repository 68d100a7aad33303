/* What a user types to change a Python environment, from rules/python-tools.ini. */
#pragma once

#include "framework/framework.h"
#include "python/wheels.h"

/* What comes before the names of packages; NULL where none may be installed there. */
const char *install_command_of(const Workload *workload);
/* `members` are the requirements to install from the set's index. */
Strings commands_for_set(const Workload *workload, const WheelSet *set, Strings members);
/* The same in a new environment, with a Python that the set is made for. */
Strings commands_for_other_python(const Workload *workload, const WheelSet *set, Strings members);
/* Removes packages that hide a ROCm build in a later site. */
Strings commands_to_uncover(const Workload *workload, Strings names, const char *later);
/* The `advice` lines of its row. */
Strings commands_for_companion(const Workload *workload, const Companion *companion);
/* conda's names for what it installed of the framework and these members. */
Strings conda_packages_among(const Workload *workload, Strings members);
