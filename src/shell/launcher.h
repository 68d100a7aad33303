/* Commands such as `NAME=VALUE nice env NAME=VALUE program`, in a script or a unit. */
#pragma once

#include "shell/shell_words.h"

/* The Assignments that the command makes for its program, from the word `first` on. The last is an
 * ASSIGNMENT_STOP that holds the program. There are none where it starts no program. */
List launcher_assignments(const ShellCommand *command, size_t first);
