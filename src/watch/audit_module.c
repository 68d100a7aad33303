/* What the loader calls: it notes the program, and each library that is sought and loaded. */
#include "watch/module.h"

#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#define EXPORTED __attribute__((visibility("default")))

static char **first_arguments, **first_environment;
static const struct link_map *program, *libc;
static bool is_ending;

__attribute__((constructor)) static void keep_arguments(int count, char **arguments,
                                                        char **environment)
{
    (void)count;
    first_arguments = arguments;
    first_environment = environment;
}

/* A program that names `environ` itself has the copy that counts. */
char *const *live_environment(void)
{
    char ***variable = symbol_address(program, "__environ");
    if (!variable)
        variable = symbol_address(libc, "__environ");
    return variable && *variable ? *variable : first_environment;
}

const char *object_at(const void *address)
{
    const struct link_map *nearest = NULL;
    for (const struct link_map *object = program; object; object = object->l_next)
        if (object->l_addr <= (ElfW(Addr))address && (!nearest || object->l_addr > nearest->l_addr))
            nearest = object;
    return nearest ? nearest->l_name : NULL;
}

/* The kernel's list follows the environment. The loader leaves gaps where it drops a variable. */
static const char *path_given_to_exec(void)
{
    char **end = first_environment;
    while (*end)
        end++;
    while (!*end)
        end++;
    for (const ElfW(auxv_t) *entry = (const void *)end; entry->a_type != AT_NULL; entry++)
        if (entry->a_type == AT_EXECFN)
            return (const char *)entry->a_un.a_val;
    return NULL;
}

/* As in `bash start.sh` or `python -u main.py`. */
static const char *file_argument(void)
{
    char **argument = first_arguments + 1;
    while (*argument && **argument == '-')
        argument++;
    struct stat status;
    long file = *argument ? system_call(SYS_openat, AT_FDCWD, (long)*argument, O_PATH) : -1;
    if (file < 0)
        return NULL;
    status.st_mode = 0;
    system_call(SYS_fstat, file, (long)&status, 0);
    system_call(SYS_close, file, 0, 0);
    return S_ISREG(status.st_mode) ? *argument : NULL;
}

static const char *read_own_link(const char *link, char *path)
{
#ifdef SYS_readlink
    long length = system_call(SYS_readlink, (long)link, (long)path, PATH_MAX - 1);
    path[length > 0 ? length : 0] = '\0';
#endif
    return path;
}

static void note_program(void)
{
    static char path[PATH_MAX];
    const char *name = first_arguments[0];
    note(EVENT_PROGRAM, system_call(SYS_getppid, 0, 0, 0), read_own_link("/proc/self/exe", path));
    note(EVENT_FOLDER, 0, read_own_link("/proc/self/cwd", path));
    if (name) {
        note(EVENT_INVOKED, 0, base_name(name) != name ? name : path_given_to_exec());
        note(EVENT_SCRIPT, 0, file_argument());
        note_options(first_arguments + 1);
    }
    note_variables(live_environment());
}

/* For a program that went unnoted in a crowded log until it loaded `latest`. */
static void catch_up(const struct link_map *latest)
{
    note_program();
    for (const struct link_map *object = program; object && object != latest;
         object = object->l_next)
        note(EVENT_LOADED, 0, object->l_name);
}

EXPORTED unsigned la_version(unsigned version)
{
    (void)version;
    if (!first_environment || !log_open())
        return 0;
    note_program();
    return 1; /* the first version has all that is used here */
}

EXPORTED char *la_objsearch(const char *name, uintptr_t *cookie, unsigned flag)
{
    (void)cookie;
    if (flag == LA_SER_ORIG)
        note(EVENT_SOUGHT, 0, name);
    return (char *)name;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): link.h has reserved ones */
EXPORTED unsigned la_objopen(struct link_map *object, Lmid_t space, uintptr_t *cookie)
{
    *cookie = space == LM_ID_BASE ? (uintptr_t)object : 0;
    if (space != LM_ID_BASE)
        return 0;
    if (!program)
        program = object;
    if (has_prefix(base_name(object->l_name), "libc.so."))
        libc = object;
    if (is_runtime(object->l_name) && log_insist())
        catch_up(object);
    note(EVENT_LOADED, 0, object->l_name);
    if (is_runtime(object->l_name))
        note_variables(live_environment());
    hooks_attach(object);
    return 0;
}

EXPORTED void la_activity(uintptr_t *cookie, unsigned flag)
{
    (void)cookie;
    if (flag == LA_ACT_CONSISTENT && !is_ending)
        note(EVENT_SETTLED, 0, "");
}

/* At the program's end the loader closes everything, the program first. */
EXPORTED unsigned la_objclose(uintptr_t *cookie)
{
    const struct link_map *object = (const void *)*cookie;
    if (object == program)
        is_ending = true;
    if (object && !is_ending) {
        note(EVENT_UNLOADED, 0, object->l_name);
        hooks_detach(object);
    }
    return 0;
}
