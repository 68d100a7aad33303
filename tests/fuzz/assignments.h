/* What must hold for the assignments of any file, since `fix` edits by their spans. */
#pragma once

#include "shell/assignment.h"

#include <stdlib.h>

static const char *any_value(const char *name, const void *context)
{
    (void)context;
    return *name == 'N' ? NULL : name + 1;
}

static void check_assignments(List assignments, size_t size)
{
    FOR_EACH (const Assignment, a, assignments) {
        bool named = a->type != ASSIGNMENT_SOURCE && a->type != ASSIGNMENT_RESET &&
                     a->type != ASSIGNMENT_STOP;
        if (a->line < 1 || a->statement.start > a->word.start || a->word.start > a->word.end ||
            a->word.end > a->statement.end || a->statement.end > size ||
            (named && !variable_name_is_valid(a->name)) || (a->type == ASSIGNMENT_SET && !a->value))
            abort();
        assignment_expand(a->value, any_value, NULL);
    }
}
