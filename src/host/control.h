/* Whether someone other than root could decide what a path leads to. It needs only the C library,
 * because host/guard_module.c uses it inside other programs. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <sys/types.h>

typedef enum {
    CONTROL_OWNER,    /* `id` is the user who owns the place */
    CONTROL_GROUP,    /* `id` is a group that may write to it */
    CONTROL_ACL,      /* its access list lets others write to it */
    CONTROL_EVERYONE, /* all may write to it */
    CONTROL_SHARED,   /* all may add to it, as to /tmp, but not replace what root put there */
} ControlKind;

typedef struct {
    ControlKind kind;
    id_t id;
    char place[PATH_MAX]; /* the file, or a folder or link on the way to it */
} Control;

/* Looks at every folder and link on the way, and for a missing file at the folder that would hold
 * it. `self` is the real path of rocdoctor's own file: whoever controls the way to that is root
 * already, and does not count. */
bool path_is_foreign(const char *path, const char *self, Control *control);
