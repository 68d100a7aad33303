/* The libc calls that are diverted. open() is not among them, so the real kernel
 * decides whether a device node exists and who may use it. */
#include "driver/driver.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <unistd.h>

enum { NODE_OTHER = -2, NODE_KFD = -1 }; /* otherwise the index of a GPU's render node */

static bool is_file(const struct stat *st, const char *path)
{
    struct stat other;
    return !stat(path, &other) && other.st_dev == st->st_dev && other.st_ino == st->st_ino;
}

static int classify(const struct stat *st)
{
    if (!S_ISCHR(st->st_mode) && !(S_ISREG(st->st_mode) && st->st_size == 0))
        return NODE_OTHER;
    int saved = errno, node = is_file(st, "/dev/kfd") ? NODE_KFD : NODE_OTHER;
    for (int i = 0; i < MAX_GPUS && node == NODE_OTHER; i++) {
        char path[32];
        snprintf(path, sizeof path, "/dev/dri/renderD%d", 128 + i);
        if (is_file(st, path))
            node = i;
    }
    errno = saved;
    return node;
}

static int node_of(int fd)
{
    struct stat st;
    return fd < 0 || syscall(SYS_fstat, fd, &st) ? NODE_OTHER : classify(&st);
}

EXPORT int ioctl(int fd, unsigned long request, ...)
{
    va_list ap;
    va_start(ap, request);
    void *arg = va_arg(ap, void *);
    va_end(ap);

    int node = node_of(fd);
    if (node == NODE_OTHER)
        return (int)syscall(SYS_ioctl, fd, request, arg);
    request &= UINT32_MAX;
    int error = node == NODE_KFD ? kfd_ioctl(request, arg)
                                 : drm_ioctl(gpu_at((unsigned)node), request, arg);
    if (!error)
        return 0;
    trace("%s ioctl 0x%02lx fails with errno %d", node == NODE_KFD ? "kfd" : "drm",
          _IOC_NR(request), error);
    errno = error;
    return -1;
}

EXPORT void *mmap(void *addr, size_t len, int prot, int flags, int fd, off_t offset)
{
    if (!(flags & MAP_ANONYMOUS) && node_of(fd) != NODE_OTHER)
        fd = memory_fd();
    return (void *)syscall(SYS_mmap, addr, len, prot, flags, fd, offset);
}

EXPORT void *mmap64(void *addr, size_t len, int prot, int flags, int fd, off64_t offset)
{
    return mmap(addr, len, prot, flags, fd, offset);
}

/* libdrm tells GPUs apart by the device number of an open render node. */
static int stat_fd(int fd, struct stat *buf)
{
    if (syscall(SYS_fstat, fd, buf))
        return -1;
    int node = classify(buf);
    if (node >= 0) {
        buf->st_mode = (buf->st_mode & ~(mode_t)S_IFMT) | S_IFCHR;
        buf->st_rdev = makedev(226, 128 + (unsigned)node);
    }
    return 0;
}

EXPORT int fstat(int fd, struct stat *buf)
{
    return stat_fd(fd, buf);
}

EXPORT int fstat64(int fd, struct stat64 *buf)
{
    return stat_fd(fd, (struct stat *)buf);
}

/* What fstat compiles to against glibc before 2.33, whose headers no longer declare them. */
int __fxstat(int version, int fd, struct stat *buf);
int __fxstat64(int version, int fd, struct stat64 *buf);

EXPORT int __fxstat(int version, int fd, struct stat *buf)
{
    (void)version;
    return stat_fd(fd, buf);
}

EXPORT int __fxstat64(int version, int fd, struct stat64 *buf)
{
    (void)version;
    return stat_fd(fd, (struct stat *)buf);
}
