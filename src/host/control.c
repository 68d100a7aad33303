#include "host/control.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

typedef struct {
    const char *self;
    /* The owner of / counts as root: in a user namespace, root's files show another number. */
    struct stat top;
    int links;
    bool has_ended; /* at a name that does not exist */
    Control *control;
} Walk;

static bool found(Control *control, ControlKind kind, id_t id)
{
    control->kind = kind;
    control->id = id;
    return true;
}

static bool place_is_foreign(const Walk *walk, const struct stat *status)
{
    Control *control = walk->control;
    mode_t mode = status->st_mode;
    if (status->st_uid != 0 && status->st_uid != walk->top.st_uid)
        return found(control, CONTROL_OWNER, status->st_uid);
    if (!S_ISDIR(mode) && !S_ISREG(mode))
        return false;
    bool is_sticky = S_ISDIR(mode) && (mode & S_ISVTX);
    if (mode & S_IWOTH)
        return found(control, is_sticky ? CONTROL_SHARED : CONTROL_EVERYONE, 0);
    if (!(mode & S_IWGRP))
        return false;
    if (status->st_gid != 0 && status->st_gid != walk->top.st_gid)
        return found(control, is_sticky ? CONTROL_SHARED : CONTROL_GROUP, status->st_gid);
    /* With an access list, the group's bits say what its named users and groups may do. */
    return lgetxattr(control->place, "system.posix_acl_access", NULL, 0) > 0 &&
           found(control, CONTROL_ACL, 0);
}

static bool leads_to_self(const Walk *walk)
{
    size_t length = strlen(walk->control->place);
    return strncmp(walk->self, walk->control->place, length) == 0 &&
           (walk->self[length] == '/' || !walk->self[length]);
}

/* Follows the path from control->place, which is empty for /, and leaves it where the walk ends. */
static bool way_is_foreign(Walk *walk, const char *path)
{
    char *place = walk->control->place;
    if (path[0] == '/')
        place[0] = '\0';
    while (!walk->has_ended && *(path += strspn(path, "/"))) {
        const char *name = path;
        size_t length = strcspn(name, "/"), parent = strlen(place);
        path += length;
        if (length <= 2 && strncmp(name, "..", length) == 0) {
            if (length == 2 && parent)
                *strrchr(place, '/') = '\0';
            continue;
        }
        struct stat status;
        char target[PATH_MAX] = "";
        if (parent + length + 2 > PATH_MAX)
            return found(walk->control, CONTROL_EVERYONE, 0); /* too deep to look at */
        snprintf(place + parent, PATH_MAX - parent, "/%.*s", (int)length, name);
        if (lstat(place, &status) != 0) {
            place[parent] = '\0';
            walk->has_ended = true;
        } else if (!leads_to_self(walk) && place_is_foreign(walk, &status) &&
                   walk->control->kind != CONTROL_SHARED) {
            return true;
        } else if (S_ISLNK(status.st_mode)) {
            walk->has_ended =
                ++walk->links > MAX_LINKS || readlink(place, target, sizeof target - 1) < 0;
            place[parent] = '\0';
            if (way_is_foreign(walk, target))
                return true;
        }
    }
    return false;
}

bool path_is_foreign(const char *path, const char *self, Control *control)
{
    Walk walk = {.self = self, .control = control};
    char folder[PATH_MAX] = "/";
    struct stat status;
    *control = (Control){.kind = CONTROL_EVERYONE, .place = "."};
    if (stat("/", &walk.top) != 0 || (path[0] != '/' && !getcwd(folder, sizeof folder)))
        return true;
    if (way_is_foreign(&walk, folder) || way_is_foreign(&walk, path))
        return true;
    return strcmp(control->place, self) != 0 && lstat(control->place, &status) == 0 &&
           place_is_foreign(&walk, &status);
}
