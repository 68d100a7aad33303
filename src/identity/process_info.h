/* A running process, as /proc shows it. */
#pragma once

#include "base/error.h"
#include "host/account.h"

#include <stdint.h>

typedef struct {
    const char *folder, *name;
    int64_t parent;
    int64_t inner_pid; /* its number in its own PID namespace */
    Credentials credentials;
    uint64_t capabilities; /* the effective set */
} ProcessInfo;

/* `pid` is a number or "self". */
const ProcessInfo *process_info(const char *pid, Error *error);
/* rocdoctor's own, which needs no /proc on the live machine. */
const ProcessInfo *process_info_own(Error *error);
/* A file of NUL-ended strings in its folder: environ or cmdline. */
bool process_strings(const ProcessInfo *process, const char *file, Strings *strings, Error *error);
/* The outermost process of the nearest sudo above it, or NULL. */
const ProcessInfo *process_sudo_above(const ProcessInfo *process);
/* For a set-user-ID or set-group-ID program, the user other than root who started it, and who chose
 * its environment. False for any other process. */
bool process_starter(const ProcessInfo *process, Credentials *starter);
/* Whether it sees other files than rocdoctor does. */
bool process_has_own_root(const ProcessInfo *process);
/* What its own user namespace calls its user. */
uid_t process_inner_uid(const ProcessInfo *process);
