/* Changes what a file does to one variable, and nothing else in it. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *path; /* its name tells its syntax */
    const char *name;
    /* NULL unsets it. In a list with colons, $NAME of the variable itself is its earlier value; all
     * else is plain text. */
    const char *value;
    const char *current; /* the value that it has now, or NULL */
    bool without_shell;  /* systemd reads the file, though it may look like a script */
} VariableEdit;

/* The change holds for interactive shells and for others, so a new line goes above any return, exit
 * or exec. Assignments that do not run on this machine stay. Leaves a file alone that does this
 * already, and fails for one that cannot say it. */
bool variable_edit(const VariableEdit *edit, Buffer *content, Error *error);
/* Ends a script of sh or fish with the change, which so overrules all that the script ran before.
 */
void variable_edit_last_word(const VariableEdit *edit, Buffer *content);
/* The file that conda runs on deactivating, where `edit` is of its activate.d; else NULL. */
const char *variable_deactivation_file(const VariableEdit *edit);
void variable_edit_deactivation(const VariableEdit *edit, Buffer *content);
/* Whether the file is a script that activates a Python environment. */
bool is_activation_script(const char *path);
/* Whether a variable's value is what the edit asks for. */
bool variable_is_as_edited(const VariableEdit *edit, const char *actual);
