/* What happens to the environment between systemd and a service's real program. */
#pragma once

#include "host/account.h"
#include "identity/merged_unit.h"

/* Follows the unit's variables, and then its ExecStart through env, `sh -c` and shell scripts.
 * Gives the command that they end in. `account` is NULL for a dynamic user. */
Strings trace_service_start(VariableTrace *trace, const Unit *unit, const Account *account);
/* Whether the program is a shell with the syntax of sh. */
bool is_sh_like(const char *program);
