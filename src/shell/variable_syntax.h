/* How each kind of file spells an assignment. */
#pragma once

#include "shell/variable_edit.h"

typedef enum { SHELL, FISH, UNIT, PAM, ENVIRONMENT_FOLDER, PLAIN, UNSUPPORTED } Syntax;

Syntax variable_syntax(const VariableEdit *edit);
/* Whether the new value holds the variable's earlier one. */
bool variable_extends_itself(const VariableEdit *edit);
const char *variable_statement(const VariableEdit *edit, Syntax syntax);
/* The variable's own part of that statement. */
const char *variable_word(const VariableEdit *edit, Syntax syntax);
