#include "packages/package_text.h"

#include "base/arena.h"

#include <strings.h>

static const char *field_value(const char *line, const char *label)
{
    size_t length = strlen(label);
    return strncasecmp(line, label, length) ? NULL : line + length + strspn(line + length, " \t");
}

static void end_package(DpkgReader *reader)
{
    const Package *package = &reader->current;
    bool removed = !package->state || text_equal(package->state, "config-files") ||
                   text_equal(package->state, "not-installed");
    if (package->name && !removed)
        list_add(reader->packages, arena_copy(package, sizeof *package));
    reader->current = (Package){0};
    reader->skipping = false;
}

/* Most names differ from most patterns in their first letter, which is quick to see. */
static bool is_wanted(Strings patterns, const char *name)
{
    for (size_t i = 0; i < patterns.count; i++) {
        char first = patterns.items[i][0];
        if ((first == *name || first == '*' || first == '?' || first == '[') &&
            text_matches(name, patterns.items[i]))
            return true;
    }
    return false;
}

/* Waiting for a trigger leaves a package's own files complete. */
static const char *state_of(const char *status)
{
    const char *state = strings_at(text_words(status), 2);
    return text_starts(state, "triggers-") ? "installed" : state;
}

void dpkg_read_line(DpkgReader *reader, const char *line)
{
    const char *value;
    if (!*line) {
        end_package(reader);
    } else if (reader->skipping) {
        return;
    } else if ((value = field_value(line, "Package:"))) {
        reader->skipping = !is_wanted(reader->patterns, value);
        reader->current.name = reader->skipping ? NULL : text_trim(value);
    } else if ((value = field_value(line, "Status:"))) {
        reader->current.state = state_of(value);
    } else if ((value = field_value(line, "Version:"))) {
        reader->current.version = text_trim(value);
    } else if ((value = field_value(line, "Maintainer:"))) {
        reader->current.vendor = text_trim(value);
    }
}

static const char *pacman_value(const char *text, const char *key)
{
    const char *value =
        text_trim(text_before(text_after(text, text_format("%%%s%%\n", key)), "\n"));
    return text_is_empty(value) ? NULL : value;
}

const Package *pacman_read_desc(const char *text)
{
    Package package = {pacman_value(text, "NAME"), pacman_value(text, "VERSION"),
                       pacman_value(text, "PACKAGER"), "installed", 0};
    return package.name && package.version ? arena_copy(&package, sizeof package) : NULL;
}
