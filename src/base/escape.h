/* Makes text from the machine safe for where it is going. */
#pragma once

#include "base/list.h"

/* Control characters (the newline too), direction overrides and invalid UTF-8 become \xNN. */
const char *escape_terminal(const char *text);
/* Only invalid UTF-8 becomes \xNN. */
const char *escape_invalid_utf8(const char *text);
/* One word for a POSIX shell, quoted only where it must be. For showing: nothing runs a shell. */
const char *escape_shell(const char *word);
const char *escape_command(Strings arguments);
