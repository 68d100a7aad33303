/* Which files must change for a variable to be right however the user next starts the program: in
 * a terminal, over SSH, from a script or batch job, or from the desktop's menu. */
#pragma once

#include "fix/changeset.h"
#include "identity/actor.h"
#include "identity/variable_trace.h"

/* The user's own file that bash reads at a login. It need not exist. */
const char *bash_profile(const Actor *actor);
/* Whether a library takes its variables from this file itself, however its program is started. */
bool is_read_by_library(const char *file);
/* The action's own file, any other that would undo it, and one for each way of starting that would
 * not read these. `from_menu` adds the desktop's. */
Strings files_to_change(const Action *action, const Actor *actor, bool from_menu);
/* Whether the fix is for the desktop itself, or for a program that has an entry in its menu. */
bool fix_concerns_menu(const Fix *fix, const Actor *actor);

/* What the actor's files do as they now stand: all of them, or only those of the session, which
 * shells and the menu inherit. */
VariableTrace trace_next_start(const Actor *actor);
VariableTrace trace_next_session(const Actor *actor);
/* The value that a program would get from the traced files; NULL for none. */
const char *trace_exported(const VariableTrace *trace, const char *name);
