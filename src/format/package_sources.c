#include "format/package_sources.h"

#include "base/arena.h"
#include "base/map.h"
#include "base/text.h"

enum { MAX_SOURCES = 10000, MAX_FIELD = 64 * 1024 };

static void add_source(List *sources, const char *url, const char *suite, const char *line)
{
    PackageSource source = {text_unquote(url), suite, line};
    if (sources->count < MAX_SOURCES)
        list_add(sources, arena_copy(&source, sizeof source));
}

List sources_parse_list(const char *text)
{
    List sources = {0};
    FOR_EACH_TEXT (line, text_lines(text)) {
        const char *content = text_trim(text_before(line, "#"));
        if (!text_matches(content, "deb[ \t]*"))
            continue;
        content = text_trim(content + strlen("deb"));
        Strings words = text_words(*content == '[' ? text_after(content, "]") : content);
        if (words.count >= 2)
            add_source(&sources, words.items[0], words.items[1], text_trim(line));
    }
    return sources;
}

/* A Map for each paragraph, from a field's name in lower case to its value. In the INI form a
 * [header] starts a paragraph, and a blank line does not. */
static List paragraphs(const char *text, bool ini)
{
    List found = {0};
    Map *fields = NULL;
    const char *name = NULL, *separator = ini ? "=" : ":";
    FOR_EACH_TEXT (line, text_lines(text)) {
        const char *trimmed = text_trim(line), *earlier = fields ? map_get(fields, name) : NULL;
        if (*trimmed == '#' || (ini && (*trimmed == ';' || !*trimmed)))
            continue;
        if (ini ? *trimmed == '[' : !*trimmed) {
            fields = NULL;
        } else if (earlier && (*line == ' ' || *line == '\t') && !(ini && strchr(line, '='))) {
            if (strlen(earlier) < MAX_FIELD)
                map_put(fields, name, text_format("%s %s", earlier, trimmed));
        } else if (text_contains(trimmed, separator)) {
            if (!fields)
                list_add(&found, fields = NEW(Map));
            name = text_lower(text_trim(text_before(trimmed, separator)));
            map_put(fields, name, text_trim(text_after(trimmed, separator)));
        }
    }
    return found;
}

static bool is_enabled(const Map *fields)
{
    return !strings_has(text_words("no false off 0 disable without"),
                        text_lower(map_get(fields, "enabled")));
}

List sources_parse_deb822(const char *text)
{
    List sources = {0};
    FOR_EACH (const Map, fields, paragraphs(text, false)) {
        if (!is_enabled(fields) || !strings_has(text_words(map_get(fields, "types")), "deb"))
            continue;
        Strings suites = text_words(map_get(fields, "suites"));
        FOR_EACH_TEXT (url, text_words(map_get(fields, "uris")))
            for (size_t i = 0; i < suites.count && sources.count < MAX_SOURCES; i++)
                add_source(&sources, url, suites.items[i], NULL);
    }
    return sources;
}

List sources_parse_repo(const char *text)
{
    List sources = {0};
    FOR_EACH (const Map, fields, paragraphs(text, true))
        if (is_enabled(fields))
            add_source(&sources,
                       text_or(strings_at(text_split(map_get(fields, "baseurl"), ", \t"), 0), ""),
                       NULL, NULL);
    return sources;
}

List apt_pins_parse(const char *text)
{
    List pins = {0};
    FOR_EACH (const Map, fields, paragraphs(text, false)) {
        AptPin pin = {map_get(fields, "package"), map_get(fields, "pin"),
                      (long)text_integer_or(map_get(fields, "pin-priority"), 10, 0)};
        if (pin.packages && pin.pin && pin.priority)
            list_add(&pins, arena_copy(&pin, sizeof pin));
    }
    return pins;
}
