/* One typed step of a fix. */
#pragma once

#include "format/line_edit.h"

typedef enum {
    ACTION_SET_ENV,
    ACTION_UNSET_ENV,
    ACTION_ADD_TO_GROUP,
    ACTION_ADD_KERNEL_PARAM,
    ACTION_REMOVE_KERNEL_PARAM,
    ACTION_INSTALL_PACKAGE,
    ACTION_REMOVE_PACKAGE,
    ACTION_INSTALL_ROCM,
    ACTION_WRITE_FILE,
    ACTION_EDIT_FILE,
    ACTION_DISABLE_FILE,
    ACTION_REBUILD_INITRAMFS,
    ACTION_LOAD_MODULE,
    ACTION_RESTART_SERVICE,
    ACTION_RELOAD_UDEV,
    ACTION_REFRESH_LOADER,
    ACTION_RELOGIN,
    ACTION_REBOOT,
    ACTION_CONTAINER_OPTION,
    ACTION_BUILD_OPTION,
    ACTION_MANUAL,
    ACTION_TYPE_COUNT
} ActionType;

typedef struct {
    ActionType type;
    const char *target;
    /* The file changed, as that machine sees it. NULL for a variable that no file is known to set.
     * A target of set-env may hold $NAME for the variable's own earlier value, as in PATH=$PATH:/x.
     */
    const char *file;
    const char *content; /* write-file: the whole text, unless */
    const char *link;    /* it is to be a symbolic link to this */
    LineEdit edit;       /* of edit-file */
    bool risky;          /* `fix --yes` applies it only when the finding is named */
} Action;

const char *action_type_name(ActionType type);
bool action_type_parse(const char *name, ActionType *type);
/* Whether it acts on the boot loader or kernel modules, which a container or WSL does not own. */
bool action_needs_host(ActionType type);
bool action_equal(const Action *left, const Action *right);
/* A phrase for people, such as "set NAME=1 in /home/user/.bashrc". */
const char *action_describe(const Action *action);
