#include "host/lock.h"

#include "base/path.h"
#include "host/file.h"
#include "host/root.h"
#include "host/write.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

/* The last holder may have removed the file between our opening and locking it. */
static bool still_named(int fd, const char *path)
{
    struct stat held, named;
    return fstat(fd, &held) == 0 && host_lstat(path, &named) && held.st_ino == named.st_ino;
}

static int open_lock_file(const char *path, Error *error)
{
    int folder = host_open(path_folder(path), O_PATH | O_DIRECTORY), fd = -1;
    struct stat status;
    if (host_lstat(path, &status) && !S_ISREG(status.st_mode))
        error_set(error, "%s: not a regular file", path);
    else if (folder < 0 || (fd = openat(folder, path_base(path),
                                        O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600)) < 0)
        error_from_errno(error, path);
    if (folder >= 0)
        close(folder);
    return fd;
}

int host_lock(const char *path, Error *error)
{
    int fd = open_lock_file(path, error);
    if (fd < 0)
        return -1;
    bool locked = flock(fd, LOCK_EX | LOCK_NB) == 0;
    if (locked && still_named(fd, path))
        return fd;
    if (locked || errno == EWOULDBLOCK)
        error_set(error, "%s: another rocdoctor is changing this machine", path);
    else
        error_from_errno(error, path);
    close(fd);
    return -1;
}

void host_unlock(const char *path, int lock)
{
    host_remove(path, NULL);
    close(lock);
}
