#include "host/attribute.h"

#include "base/error.h"
#include "base/path.h"
#include "base/text.h"
#include "host/root.h"
#include "host/watchdog.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A GPU's own folders, and those of the bridges above it. */
enum { KEPT_FOLDERS = 16 };

typedef struct {
    char *name; /* not in the arena, which may be released; NULL for a free place */
    int fd;
} KeptFolder;

static KeptFolder kept[KEPT_FOLDERS];

static void forget(KeptFolder *folder)
{
    if (folder->name)
        close(folder->fd);
    free(folder->name);
    folder->name = NULL;
}

void attribute_forget_folders(void)
{
    for (size_t i = 0; i < KEPT_FOLDERS; i++)
        forget(&kept[i]);
}

static int open_folder(const char *name)
{
    static size_t oldest;
    for (size_t i = 0; i < KEPT_FOLDERS; i++)
        if (text_equal(kept[i].name, name))
            return kept[i].fd;
    int fd = host_open(name, O_PATH | O_DIRECTORY);
    if (fd < 0)
        return -1;
    forget(&kept[oldest]);
    kept[oldest] = (KeptFolder){strdup(name), fd};
    if (!kept[oldest].name)
        die("out of memory");
    oldest = (oldest + 1) % KEPT_FOLDERS;
    return fd;
}

AttributeState attribute_open(const char *path, int *fd)
{
    struct stat status;
    int folder = open_folder(path_folder(path));
    watchdog_note(path);
    if (folder < 0 || fstatat(folder, path_base(path), &status, AT_SYMLINK_NOFOLLOW))
        return errno == ENOENT ? ATTRIBUTE_ABSENT : ATTRIBUTE_OTHER;
    if (!S_ISREG(status.st_mode))
        return ATTRIBUTE_OTHER;
    *fd =
        openat(folder, path_base(path), O_RDONLY | O_NONBLOCK | O_NOCTTY | O_NOFOLLOW | O_CLOEXEC);
    return *fd < 0 ? ATTRIBUTE_OTHER : ATTRIBUTE_OPEN;
}
