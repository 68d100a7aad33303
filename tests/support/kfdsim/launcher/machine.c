/* The private mount namespace, and what it shows in place of the real machine. */
#include "launcher/launcher.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

/* A twin of /dev/null, so the kernel checks permissions and no driver is reached.
 * A user namespace cannot make device nodes and gets a plain file. */
static void make_node(const char *path, mode_t mode)
{
    make_parents(path);
    if (mknod(path, machine.user_namespace ? S_IFREG : S_IFCHR, makedev(1, 3)) ||
        (!machine.user_namespace && chown(path, 0, machine.node_gid)) || chmod(path, mode))
        die(path);
}

static void enter_namespace(void)
{
    unsigned uid = geteuid(), gid = getegid();
    machine.user_namespace = uid != 0;
    if (unshare(CLONE_NEWNS | (machine.user_namespace ? CLONE_NEWUSER : 0)))
        die("unshare");
    if (machine.user_namespace) {
        put("/proc/self", "setgroups", "deny");
        put("/proc/self", "uid_map", "%u %u 1", uid, uid);
        put("/proc/self", "gid_map", "%u %u 1", gid, gid);
    }
    if (mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL))
        die("making mounts private");
}

static void put_dev(void)
{
    cover("/dev", (const char *const[]){"null", "zero", "full", "random", "urandom", "tty", "pts",
                                        "ptmx", NULL});
    link_to("/proc/self/fd", "/dev/fd");
    link_to("fd/0", "/dev/stdin");
    link_to("fd/1", "/dev/stdout");
    link_to("fd/2", "/dev/stderr");
    if (mkdir("/dev/shm", 0) || chmod("/dev/shm", 01777))
        die("/dev/shm");
    make_parents("/dev/dri/");
    for (unsigned i = 0; i < machine.gpus; i++) {
        make_node(text("/dev/dri/card%u", i), 0660);
        if (!machine.no_render)
            make_node(text("/dev/dri/renderD%u", 128 + i), machine.render_mode);
    }
    if (!machine.no_kfd)
        make_node("/dev/kfd", machine.kfd_mode);
    if (mknod("/dev/kmsg", S_IFREG | 0644, 0))
        die("/dev/kmsg");

    /* Older rocminfo runs `lsmod | grep amdgpu`, and /proc cannot be added to. */
    put("/dev/kfdsim", "lsmod", "#!/bin/sh\necho 'Module Size Used by'\necho 'amdgpu 9600000 0'");
    if (chmod("/dev/kfdsim/lsmod", 0755))
        die("lsmod");
}

static void hide_container(void)
{
    static const char *const markers[] = {"/.dockerenv", "/run/.containerenv"};
    for (size_t i = 0; i < COUNT(markers); i++)
        if (!access(markers[i], F_OK) && mount("/dev/null", markers[i], NULL, MS_BIND, NULL))
            die(markers[i]);
}

/* Opens a way to `folder` for another user, though it lies below one such as /root. */
static void reveal(const char *folder)
{
    char above[PATH_MAX];
    snprintf(above, sizeof above, "%s", folder);
    for (char *slash = above + 1; (slash = strchr(slash, '/')); *slash++ = '/') {
        struct stat status;
        *slash = '\0';
        if (!stat(above, &status) && !(status.st_mode & S_IXOTH)) {
            cover(above, (const char *const[]){slash + 1, NULL});
            return;
        }
    }
}

void enter_machine(const char *own_folder)
{
    mode_t mask = umask(022);
    enter_namespace();
    if (machine.usr &&
        mount("kfdsim", "/usr", "overlay", MS_RDONLY, text("lowerdir=%s:/usr", machine.usr)))
        die(machine.usr);
    cover("/sys", (const char *const[]){"devices/system", "kernel/mm", NULL});
    put("/sys/module/amdgpu", "initstate", "live");
    put_topology();
    for (unsigned i = 0; i < machine.gpus; i++)
        put_device(i);
    put_dev();
    if (!machine.container)
        hide_container();
    if (machine.uid >= 0)
        reveal(own_folder);
    umask(mask);
}
