/* The conditions under which a script's statements run, and whether they hold on this machine. */
#pragma once

#include "base/map.h"
#include "shell/assignment.h"

typedef enum { RUNS_NEVER, RUNS_MAYBE, RUNS_SURELY } Runs;

/* A NULL guard always holds. Words are in the form of Assignment.value. */
Guard *guard_command(Strings words); /* the command succeeds */
Guard *guard_pattern(const char *subject, Strings patterns);
Guard *guard_unknown(void);
Guard *guard_not(Guard *guard);
Guard *guard_and(Guard *left, Guard *right);
Guard *guard_or(Guard *left, Guard *right);

/* What a shell surely knows at some point of its scripts. A zeroed one is not interactive. */
typedef struct {
    bool interactive;
    bool in_doubt; /* the script being read may not be run at all */
    Map values;
} ShellState;

/* Whether the statement runs. Give it a script's statements in order, since it notes what they
 * set. A guard keeps its first answer, so each state needs a parse of its own. */
Runs shell_state_step(ShellState *state, const Assignment *assignment);
/* A variable that the shell itself sets from the machine, such as HOSTNAME; else NULL. */
const char *shell_machine_variable(const char *name);
