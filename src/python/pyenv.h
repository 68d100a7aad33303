/* Which of its Pythons pyenv starts, worked out without running it. */
#pragma once

#include "base/list.h"

/* The folder of that Python below pyenv's `root`, for a shell with these variables; or NULL. */
const char *pyenv_chosen_prefix(const char *root, Strings variables);
