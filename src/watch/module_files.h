/* The audit module and its log, in a temporary folder for as long as a command is watched. */
#pragma once

#include "base/text.h"

#include <sys/types.h>

typedef struct {
    const char *folder, *module, *log;
    int log_fd;
} ModuleFiles;

/* What the module may note of a program's environment and arguments. */
typedef struct {
    Strings variables; /* patterns of their names */
    Strings options;   /* NAME, or NAME=VALUE */
} WatchList;

/* Only `user` may write the log. */
bool module_files_make(ModuleFiles *files, WatchList list, uid_t user, Error *error);
Buffer module_files_read_log(const ModuleFiles *files);
/* The module must stay while a process lives that would hand it to a new program. */
void module_files_remove(const ModuleFiles *files, bool keep_module);
