/* An audit module for glibc's loader (rtld-audit(7)), embedded in rocdoctor. It sees each program
 * and library of a process after it is mapped and before any of its code runs, however it was
 * found: by a RUNPATH, ld.so.cache, a driver's manifest or dlopen. */
#include "host/guard_module.h"

#include "host/control.h"

#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

enum { CANNOT_EXECUTE = 126 };

static char self[PATH_MAX], note[PATH_MAX];

static void stop_if_foreign(const char *path)
{
    Control control;
    if (!path_is_foreign(path, self, &control))
        return;
    char folder[PATH_MAX];
    int fd = open(note, O_WRONLY | O_NONBLOCK);
    if (path[0] != '/' && getcwd(folder, sizeof folder))
        dprintf(fd, "%s/", folder);
    dprintf(fd, "%s\n", path);
    _exit(CANNOT_EXECUTE);
}

/* Returning 0 makes the loader drop the module. */
unsigned la_version(unsigned version)
{
    if (geteuid() != 0 || !getenv(GUARD_SELF) || !getenv(GUARD_NOTE))
        return 0;
    snprintf(self, sizeof self, "%s", getenv(GUARD_SELF));
    snprintf(note, sizeof note, "%s", getenv(GUARD_NOTE));
    /* For a script, the first is the script and the second its interpreter. */
    stop_if_foreign((const char *)getauxval(AT_EXECFN)); // NOLINT(performance-no-int-to-ptr)
    char program[PATH_MAX];
    if (realpath("/proc/self/exe", program))
        stop_if_foreign(program);
    return version < LAV_CURRENT ? version : LAV_CURRENT;
}

// NOLINTNEXTLINE(readability-non-const-parameter,readability-inconsistent-declaration-parameter-name)
unsigned la_objopen(struct link_map *object, Lmid_t space, uintptr_t *cookie)
{
    (void)space, (void)cookie;
    if (strchr(object->l_name, '/')) /* the program and the vDSO have no path here */
        stop_if_foreign(object->l_name);
    return 0;
}
