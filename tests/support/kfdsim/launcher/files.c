/* Making files. Any failure ends the launcher. */
#include "launcher/launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

_Noreturn void die(const char *what)
{
    fprintf(stderr, "kfdsim: %s: %s\n", what, strerror(errno));
    exit(EXIT_SETUP);
}

const char *text(const char *format, ...)
{
    static char ring[8][PATH_MAX];
    static unsigned next;
    char *out = ring[next++ % COUNT(ring)];
    va_list ap;
    va_start(ap, format);
    vsnprintf(out, PATH_MAX, format, ap);
    va_end(ap);
    return out;
}

void make_parents(const char *path)
{
    char dir[PATH_MAX];
    snprintf(dir, sizeof dir, "%s", path);
    for (char *p = dir + 1; (p = strchr(p, '/')); *p++ = '/') {
        *p = '\0';
        if (mkdir(dir, 0755) && errno != EEXIST)
            die(dir);
    }
}

void put(const char *dir, const char *name, const char *format, ...)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", dir, name);
    make_parents(path);
    FILE *f = fopen(path, "w");
    if (!f)
        die(path);
    va_list ap;
    va_start(ap, format);
    vfprintf(f, format, ap);
    va_end(ap);
    fputc('\n', f);
    if (fclose(f))
        die(path);
}

void link_to(const char *target, const char *path)
{
    make_parents(path);
    if (symlink(target, path))
        die(path);
}

void cover(const char *dir, const char *const *keep)
{
    int real = open(dir, O_PATH | O_CLOEXEC);
    if (real < 0 || mount("kfdsim", dir, "tmpfs", 0, "mode=755"))
        die(dir);
    for (; *keep; keep++) {
        struct stat st;
        if (fstatat(real, *keep, &st, 0))
            continue;
        if (S_ISDIR(st.st_mode))
            make_parents(text("%s/%s/", dir, *keep));
        else
            put(dir, *keep, "%s", "");
        if (mount(text("/proc/self/fd/%d/%s", real, *keep), text("%s/%s", dir, *keep), NULL,
                  MS_BIND | MS_REC, NULL))
            die(*keep);
    }
    close(real);
}
