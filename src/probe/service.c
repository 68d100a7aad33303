#include "probe/service.h"

#include "base/arena.h"
#include "base/path.h"
#include "format/unit.h"
#include "host/file.h"
#include "host/root.h"
#include "probe/actor.h"

/* The first that has a file hides the others. */
#define UNIT_FOLDERS                                                                               \
    STRINGS("/etc/systemd/system.control", "/run/systemd/transient", "/etc/systemd/system",        \
            "/run/systemd/system", "/run/systemd/generator", "/usr/local/lib/systemd/system",      \
            "/usr/lib/systemd/system", "/lib/systemd/system")
#define SERVICE_PATH "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"

enum { FIRST_DYNAMIC_ID = 61184, MAX_GROUPS = 1024 };

typedef struct {
    const char *path;
    Buffer content;
} UnitFile;

typedef struct {
    const char *name;
    List files;   /* UnitFile: the unit, then its drop-ins */
    List entries; /* UnitEntry, of them all */
} Unit;

static const char *full_name(const char *name)
{
    return text_ends(name, ".service") ? name : text_format("%s.service", name);
}

static const char *stem_of(const char *unit)
{
    return text_slice(unit, strlen(unit) - strlen(".service"));
}

static const char *template_of(const char *unit)
{
    return strchr(unit, '@') ? text_format("%s@.service", text_before(unit, "@")) : NULL;
}

static const char *find_unit_file(const char *unit)
{
    struct stat status;
    FOR_EACH_TEXT (name, STRINGS(unit, template_of(unit)))
        FOR_EACH_TEXT (folder, UNIT_FOLDERS)
            if (host_lstat(path_join(folder, name), &status))
                return path_join(folder, name);
    return NULL;
}

static bool is_masked(const char *path)
{
    struct stat status;
    return text_equal(host_read_link(path), "/dev/null") ||
           (host_stat(path, &status) && S_ISREG(status.st_mode) && !status.st_size);
}

bool service_is_enabled(const char *unit)
{
    struct stat status;
    const char *name = full_name(unit), *file = find_unit_file(name);
    if (!file || is_masked(file) || !host_exists(file))
        return false;
    FOR_EACH_TEXT (folder, UNIT_FOLDERS)
        FOR_EACH_TEXT (pattern, STRINGS("*.wants", "*.requires"))
            FOR_EACH_TEXT (wants, host_glob_in(folder, pattern))
                if (host_lstat(path_join(wants, name), &status))
                    return true;
    return false;
}

/* For a-b@c.service: its own, then those of a-b@.service, a-.service and every service. */
static Strings drop_in_files(const char *unit)
{
    Strings names = STRINGS(unit, template_of(unit)), folders = {0};
    for (size_t length = strcspn(unit, "@"); length > 1; length--)
        if (unit[length - 1] == '-')
            strings_add(&names, text_format("%.*s.service", (int)length, unit));
    FOR_EACH_TEXT (folder, UNIT_FOLDERS)
        FOR_EACH_TEXT (name, names)
            strings_add(&folders, text_format("%s/%s.d", folder, name));
    FOR_EACH_TEXT (folder, UNIT_FOLDERS)
        strings_add(&folders, path_join(folder, "service.d"));
    return host_drop_ins(folders, "*.conf");
}

static bool add_file(Unit *unit, VariableTrace *trace, const char *path)
{
    UnitFile *file = NEW(UnitFile);
    file->path = path;
    if (!trace_read(trace, path, &file->content))
        return false;
    list_add(&unit->files, file);
    FOR_EACH (const UnitEntry, entry,
              unit_service_entries(buffer_text(&file->content), file->content.length))
        list_add(&unit->entries, entry);
    return true;
}

static bool load_unit(Unit *unit, VariableTrace *trace, Error *error)
{
    const char *path = strchr(unit->name, '/') ? NULL : find_unit_file(unit->name);
    if (!path)
        return error_set(error, "%s: no such unit among the system's services", unit->name);
    if (is_masked(path))
        return error_set(error, "%s: the unit is masked", path);
    if (!add_file(unit, trace, path))
        return trace->gap ? error_set(error, "%s", trace->gap)
                          : error_set(error, "%s: the link leads nowhere", path);
    const char *real_name = path_base(host_resolve(path));
    if (text_ends(real_name, ".service") && !strchr(real_name, '@')) /* it was named by an alias */
        unit->name = real_name;
    FOR_EACH_TEXT (drop_in, drop_in_files(unit->name))
        add_file(unit, trace, drop_in);
    return true;
}

static const char *specifier(const Unit *unit, char letter)
{
    const char *stem = stem_of(unit->name), *instance = text_or(text_after(stem, "@"), "");
    const char *const meanings[] = {"%",        unit->name,
                                    stem,       text_before(stem, "@"),
                                    instance,   text_replace(instance, "-", "/"),
                                    "root",     "0",
                                    "/root",    "/run",
                                    "/var/lib", "/var/cache",
                                    "/var/log", "/etc",
                                    "/tmp"};
    static const char letters[] = "%nNpiIuUhtSCLET";
    const char *found = strchr(letters, letter);
    return found ? meanings[found - letters] : UNKNOWN_PART;
}

static const char *with_specifiers(const Unit *unit, const char *text)
{
    Buffer result = {0};
    if (!text_contains(text, "%"))
        return text;
    for (; *text; text++) {
        if (*text == '%' && text[1])
            buffer_add(&result, specifier(unit, *++text));
        else
            buffer_add_bytes(&result, text, 1);
    }
    return buffer_text(&result);
}

/* The values since the last empty one, which clears the list. */
static Strings all_values(const Unit *unit, const char *key)
{
    Strings values = {0};
    FOR_EACH (const UnitEntry, entry, unit->entries) {
        if (text_equal(entry->key, key) && *entry->value)
            strings_add(&values, with_specifiers(unit, entry->value));
        else if (text_equal(entry->key, key))
            values = (Strings){0};
    }
    return values;
}

static const char *last_value(const Unit *unit, const char *key)
{
    Strings values = all_values(unit, key);
    return strings_at(values, values.count - 1);
}

static Strings all_words(const Unit *unit, const char *key)
{
    return unit_words(strings_join(all_values(unit, key), " "));
}

static bool is_on(const Unit *unit, const char *key)
{
    return strings_has(STRINGS("yes", "y", "true", "t", "on", "1"),
                       text_lower(last_value(unit, key)));
}

/* A class that is given by its number may be KFD's, which has no fixed one. */
static bool allows_kfd(Strings allowed)
{
    FOR_EACH_TEXT (entry, allowed) {
        const char *device = strings_at(text_words(entry), 0);
        if (text_equal(device, "/dev/kfd") || text_matches("char-kfd", device) ||
            text_matches(device, "char-[0-9]*") || text_starts(device, "/dev/char/"))
            return true;
    }
    return false;
}

static const char *device_sandbox(const Unit *unit)
{
    Strings allowed = all_values(unit, "DeviceAllow");
    const char *policy = last_value(unit, "DevicePolicy");
    bool bound = text_contains(strings_join(all_values(unit, "BindPaths"), " "), "/dev/kfd");
    if (is_on(unit, "PrivateDevices") && !(bound && allows_kfd(allowed)))
        return "PrivateDevices=yes";
    if (allows_kfd(allowed))
        return NULL;
    if (text_equal(policy, "strict") || text_equal(policy, "closed"))
        return text_format("DevicePolicy=%s", policy);
    return allowed.count ? text_format("DeviceAllow=%s", allowed.items[0]) : NULL;
}

static bool read_identity(const Unit *unit, Service *service, Error *error)
{
    bool dynamic = is_on(unit, "DynamicUser");
    const char *group = last_value(unit, "Group");
    Credentials *credentials = &service->credentials;
    gid_t gid;
    service->user = text_or(last_value(unit, "User"), dynamic ? stem_of(unit->name) : "root");
    service->account = account_by_name(service->user);
    int64_t id = text_integer_or(service->user, 10,
                                 text_equal(service->user, "root") ? 0 : FIRST_DYNAMIC_ID);
    if (!service->account && !dynamic && id == FIRST_DYNAMIC_ID)
        return error_set(error, "%s: its User=%s has no account", unit->name, service->user);
    *credentials = (Credentials){.uid = (uid_t)id, .gid = (gid_t)id};
    if (service->account)
        *credentials = (Credentials){service->account->uid, service->account->gid,
                                     account_groups(service->account)};
    if (group && group_by_name(group, &gid))
        credentials->gid = gid;
    Strings more = all_words(unit, "SupplementaryGroups");
    if (more.count > MAX_GROUPS)
        return error_set(error, "%s: more than %d SupplementaryGroups", unit->name, MAX_GROUPS);
    FOR_EACH_TEXT (name, more)
        if (group_by_name(name, &gid))
            groups_add(&credentials->groups, gid);
    return true;
}

static void trace_directives(const Unit *unit, VariableTrace *trace)
{
    FOR_EACH (const UnitFile, file, unit->files) {
        List settings = {0};
        FOR_EACH (Assignment, assignment,
                  unit_assignments(buffer_text(&file->content), file->content.length)) {
            assignment->value = with_specifiers(unit, assignment->value);
            if (assignment->type != ASSIGNMENT_UNSET)
                list_add(&settings, assignment);
        }
        trace_apply(trace, file->path, settings);
    }
}

static void trace_environment_files(const Unit *unit, VariableTrace *trace)
{
    Buffer content;
    FOR_EACH_TEXT (value, all_values(unit, "EnvironmentFile")) {
        const char *pattern = value + (*value == '-');
        FOR_EACH_TEXT (path, strpbrk(pattern, "*?[") ? host_glob(pattern) : STRINGS(pattern))
            if (*path == '/' && trace_read(trace, path, &content))
                trace_apply(trace, path,
                            environment_file_assignments(buffer_text(&content), content.length,
                                                         ENVIRONMENT_SYSTEMD));
    }
}

/* systemd's order, wherever the directives stand: Environment, EnvironmentFile, UnsetEnvironment.
 */
static void trace_variables(const Unit *unit, const Service *service, VariableTrace *trace)
{
    trace_directives(unit, trace);
    trace_environment_files(unit, trace);
    if (!trace_value(trace, "PATH"))
        trace_define(trace, "PATH", SERVICE_PATH);
    if (service->account && !trace_value(trace, "HOME"))
        trace_define(trace, "HOME", service->account->home);
    FOR_EACH_TEXT (word, all_words(unit, "UnsetEnvironment")) {
        const char *name = text_before(word, "="), *only_value = text_after(word, "=");
        if (!only_value || text_equal(only_value, trace_value(trace, name)))
            trace_define(trace, name, NULL);
    }
}

static Strings read_command(const Unit *unit)
{
    const char *line = text_or(strings_at(all_values(unit, "ExecStart"), 0), "");
    Strings command = unit_words(line + strspn(line, "@-:+!"));
    if (command.count && command.items[0][0] != '/')
        command.items[0] =
            text_or(host_find_program(command.items[0], SERVICE_PATH), command.items[0]);
    return command;
}

static const ProcessInfo *find_process(const Unit *unit, const Service *service)
{
    FOR_EACH_TEXT (hierarchy, STRINGS("/sys/fs/cgroup", "/sys/fs/cgroup/systemd"))
        FOR_EACH_TEXT (pattern, STRINGS("*.slice", "system.slice/*.slice"))
            FOR_EACH_TEXT (slice, host_glob_in(hierarchy, pattern))
                FOR_EACH_TEXT (pid, text_words(host_read_attribute(path_join(slice, unit->name),
                                                                   "cgroup.procs"))) {
                    const ProcessInfo *process = process_info(pid, NULL);
                    if (process &&
                        (!service->account || process->credentials.uid == service->credentials.uid))
                        return process;
                }
    return NULL;
}

const Service *service_read(const char *name, VariableTrace *trace, Error *error)
{
    Unit unit = {.name = full_name(name)};
    Service *service = NEW(Service);
    if (!load_unit(&unit, trace, error) || !read_identity(&unit, service, error))
        return NULL;
    trace_variables(&unit, service, trace);
    service->unit = unit.name;
    service->command = read_command(&unit);
    service->memlock = last_value(&unit, "LimitMEMLOCK");
    service->device_sandbox = device_sandbox(&unit);
    service->drop_in = text_format("/etc/systemd/system/%s.d/rocdoctor.conf", unit.name);
    service->process = find_process(&unit, service);
    return service;
}
