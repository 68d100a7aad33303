/* Asking before a machine is changed. */
#pragma once

#include "cli/command.h"

/* Fails where there is neither --yes nor a terminal to ask on. */
bool can_confirm(const Options *options, Error *error);
/* True at once with --yes. */
bool confirm(const Options *options, const char *question);
/* Sends text to standard error where standard output is for JSON, and tells whether to print any:
 * with JSON, only a person who will be asked needs it. */
bool begin_text(const Options *options);
