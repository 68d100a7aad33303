/* Which drivers an OpenCL loader would try. There are two loaders, ocl-icd and Khronos's. Both read
 * a folder of .icd files, each naming a library, but they obey different variables. */
#pragma once

#include "identity/actor.h"

typedef struct {
    const char *file;    /* the .icd file; NULL where a variable names the library itself */
    const char *library; /* as the loader would ask for it; NULL where the file gives none */
    bool is_denied;      /* the user may not read the file */
} Registration;

typedef struct {
    const char *folder;   /* the one that counts without any variable */
    const char *variable; /* the variable that takes the folder's place, or NULL */
    List in_force;        /* Registration */
    List by_default;      /* those that it would try without `variable` */
} Vendors;

/* `file` is the loader, or NULL for one that is yet to be installed. */
Vendors opencl_vendors(const char *file, const Actor *actor);
