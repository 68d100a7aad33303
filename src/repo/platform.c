#include "repo/platform.h"

#include "base/text.h"
#include "base/version.h"
#include "tables/tables.h"

#include <ctype.h>

bool platform_is_among(const Platform *platform, Strings systems)
{
    FOR_EACH_TEXT (system, systems)
        if (text_equal(text_before(system, ":"), platform->distribution) && platform->version &&
            version_in_series(platform->version, text_or(text_after(system, ":"), "")))
            return true;
    return false;
}

static const IniSection *find_row(const Platform *platform)
{
    FOR_EACH (const IniSection, row, table_rows("platform"))
        if (platform_is_among(platform, ini_words(row, "systems")))
            return row;
    return platform->suite ? table_row("platform", platform->suite) : NULL;
}

Platform platform_of(const Facts *facts, const IniSection *distro)
{
    const Record *os = facts_first(facts, "os");
    const char *family = ini_get(distro, "amd-installer");
    bool takes_deb = text_equal(family, "ubuntu");
    Platform platform = {.name = text_or(fact_text(os, "name"), "this distribution"),
                         .distribution = fact_text(os, "distribution"),
                         .version = fact_text(os, "version"),
                         .suite = takes_deb ? fact_text(os, "amd_suite") : NULL};
    if (!text_is_empty(family) && (takes_deb ? platform.suite : platform.version))
        platform.families = STRINGS(family);
    /* AMD has moved these packages from the one folder to the other, and back. */
    if (platform.families.count && (text_equal(family, "rhel") || text_equal(family, "el")))
        strings_add(&platform.families, text_equal(family, "el") ? "rhel" : "el");
    platform.row = find_row(&platform);
    return platform;
}

const char *platform_ubuntu_version(const Platform *platform)
{
    if (!platform->suite)
        return NULL;
    return text_after(strings_at(table_words("platform", platform->suite, "systems"), 0), ":");
}

const char *platform_folder(const Platform *platform, Strings folders)
{
    const char *major = version_head(platform->version, 1), *newest = NULL;
    if (strings_has(folders, platform->version))
        return platform->version;
    if (strings_has(folders, major))
        return major;
    /* A system without minor releases, such as CentOS Stream, is ahead of them all. */
    FOR_EACH_TEXT (folder, folders)
        if (isdigit((unsigned char)folder[0]) && version_in_series(folder, platform->version) &&
            version_compare(folder, newest) > 0)
            newest = folder;
    return newest;
}

const char *platform_installer(const Platform *platform, Strings files)
{
    const char *pattern = platform->suite ? "amdgpu-install_*.deb" : "amdgpu-install-*.noarch.rpm";
    const char *numbered = NULL, *other = NULL;
    FOR_EACH_TEXT (file, files) {
        if (!text_matches(file, pattern))
            continue;
        if (!text_matches(file, "amdgpu-install?[0-9]*"))
            other = file;
        else if (!numbered || strverscmp(file, numbered) > 0)
            numbered = file;
    }
    return text_or(numbered, other);
}
