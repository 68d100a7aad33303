/* A variable in a start-up file reaches every program of the user, not only the one being fixed. */
#pragma once

#include "fix/plan.h"

/* Tries each Fix's variables on what a plain check judges, and on what earlier fixes were for.
 * Where one of those would stop working, the fix is narrowed to its own Python environment, or
 * becomes advice on how to start that one program. */
void spare_bystanders(const PlanInput *input, const Request *request, List fixes);
