/* `fix = advice SITUATION` stands for the `advice.SITUATION` lines of the workload's row, so that a
 * general rule names no product. */
#pragma once

#include "rules/scope.h"

typedef struct Advice Advice;

/* Compiles that situation's lines of every row, with the rule's kinds in scope. */
const Advice *advice_compile(const char *situation, KindSet kinds, Error *error);
/* RuleAction: those for the workload in scope. */
List advice_actions(const Advice *advice, const Scope *scope);
/* The same for all workloads. */
List advice_all_actions(const Advice *advice);
