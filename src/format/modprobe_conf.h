/* A file of modprobe.d, read as kmod reads it. */
#pragma once

#include "base/list.h"

typedef enum {
    MODPROBE_ALIAS,
    MODPROBE_BLACKLIST,
    MODPROBE_INSTALL,
    MODPROBE_OPTIONS,
    MODPROBE_SOFTDEP,
    MODPROBE_REMOVE,
} ModprobeCommand;

typedef struct {
    ModprobeCommand command;
    const char *module; /* with _ for -. A shell pattern, except after blacklist and options */
    Strings arguments;
    const char *file;
    unsigned first_line, last_line; /* from 1 */
    const char *text;               /* as it is written, with continued lines joined */
    bool alone;                     /* the file has no other command */
} ModprobeLine;

/* Adds a ModprobeLine for each line that modprobe accepts. `text` may be NULL. */
void modprobe_conf_read(List *lines, const char *file, const char *text);
/* modprobe and the kernel take - and _ as the same in a name. */
const char *module_name(const char *spelling);
