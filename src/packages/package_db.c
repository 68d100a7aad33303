#include "packages/package_db.h"

#include "base/path.h"
#include "host/file.h"
#include "host/root.h"
#include "packages/rpm_db.h"

#define DPKG_STATUS "/var/lib/dpkg/status"
#define DPKG_LISTS "/var/lib/dpkg/info"
#define PACMAN_FOLDER "/var/lib/pacman/local"

enum { TEXT_DATABASE_LIMIT = 256 * 1024 * 1024 };

/* Each of these tools can be installed on the others' distributions, where its database is empty.
 */
static bool uses_dpkg(void)
{
    struct stat status;
    return host_stat(DPKG_STATUS, &status) && (status.st_size || !S_ISREG(status.st_mode));
}

static bool uses_pacman(void)
{
    struct stat status;
    return host_stat(PACMAN_FOLDER, &status) &&
           (status.st_nlink > 2 || host_list(PACMAN_FOLDER, NULL).count > 1);
}

static bool visit_dpkg_line(char *line, void *reader)
{
    dpkg_read_line(reader, line);
    return true;
}

static bool read_dpkg(Strings patterns, List *packages, Error *error)
{
    DpkgReader reader = {.patterns = patterns, .packages = packages};
    if (!host_each_line(DPKG_STATUS, TEXT_DATABASE_LIMIT, visit_dpkg_line, &reader, error))
        return false;
    dpkg_read_line(&reader, "");
    return true;
}

/* A folder is called NAME-VERSION-RELEASE, and only the name may hold hyphens. */
static const char *pacman_name(const char *folder)
{
    char *name = text_copy(folder);
    for (int i = 0; i < 2 && strrchr(name, '-'); i++)
        *strrchr(name, '-') = '\0';
    return name;
}

static bool read_pacman(Strings patterns, List *packages, Error *error)
{
    Error listing = {0};
    FOR_EACH_TEXT (folder, host_list(PACMAN_FOLDER, &listing)) {
        if (!strchr(folder, '-') || !strings_match(patterns, pacman_name(folder)))
            continue;
        const char *path = text_format(PACMAN_FOLDER "/%s/desc", folder);
        const char *text = host_read(path, CONFIG_LIMIT, error);
        const Package *package = text ? pacman_read_desc(text) : NULL;
        if (!package)
            return text ? error_set(error, "%s: no name or version", path) : false;
        if (strings_match(patterns, package->name))
            list_add(packages, package);
    }
    return !listing.message || error_set(error, "%s", listing.message);
}

bool package_db_read(Strings patterns, List *packages, Error *error)
{
    if (uses_dpkg())
        return read_dpkg(patterns, packages, error);
    if (uses_pacman())
        return read_pacman(patterns, packages, error);
    const char *database = rpm_db_find();
    return !database || rpm_db_read(database, patterns, packages, error);
}

typedef struct {
    Strings wanted;
    bool found;
} Search;

static bool visit_listed_file(char *line, void *context)
{
    Search *search = context;
    search->found = strings_has(search->wanted, line);
    return !search->found;
}

static bool lists_any(const char *list, Strings wanted)
{
    Search search = {.wanted = wanted};
    host_each_line(list, TEXT_DATABASE_LIMIT, visit_listed_file, &search, NULL);
    return search.found;
}

/* A package may list the file by another route: /lib is a link to /usr/lib. */
static Strings spellings_of(const char *path)
{
    Strings spellings = STRINGS(path);
    const char *direct = path_join(host_resolve(path_folder(path)), path_base(path));
    if (!direct)
        return spellings;
    strings_add_unique(&spellings, direct);
    const char *unmerged = text_starts(direct, "/usr/") ? direct + strlen("/usr") : NULL;
    if (text_equal(host_resolve(path_folder(unmerged)), path_folder(direct)))
        strings_add_unique(&spellings, unmerged);
    return spellings;
}

static const char *dpkg_owner(Strings paths)
{
    FOR_EACH_TEXT (name, host_list(DPKG_LISTS, NULL))
        if (text_ends(name, ".list") && lists_any(path_join(DPKG_LISTS, name), paths))
            return text_before(text_slice(name, strlen(name) - strlen(".list")), ":");
    return NULL;
}

static const char *pacman_owner(Strings paths)
{
    Strings relative = {0};
    FOR_EACH_TEXT (path, paths)
        strings_add(&relative, path + 1);
    FOR_EACH_TEXT (name, host_list(PACMAN_FOLDER, NULL)) {
        const char *folder = path_join(PACMAN_FOLDER, name);
        if (!lists_any(path_join(folder, "files"), relative))
            continue;
        const Package *package =
            pacman_read_desc(host_read(path_join(folder, "desc"), CONFIG_LIMIT, NULL));
        return package ? package->name : pacman_name(name);
    }
    return NULL;
}

const char *package_db_owner(const char *path)
{
    if (!text_starts(path, "/"))
        return NULL;
    Strings paths = spellings_of(path);
    if (uses_dpkg())
        return dpkg_owner(paths);
    if (uses_pacman())
        return pacman_owner(paths);
    const char *database = rpm_db_find(), *owner = NULL;
    for (size_t i = 0; database && !owner && i < paths.count; i++)
        owner = rpm_db_owner(database, paths.items[i]);
    return owner;
}
