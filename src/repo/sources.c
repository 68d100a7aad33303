#include "repo/sources.h"

#include "base/arena.h"
#include "base/text.h"

typedef struct {
    Strings urls;
    const char *suite;
    bool disabled;
    const char *key; /* the last one, which an indented line continues */
} Stanza;

typedef void (*Parser)(const char *path, Strings lines, List *sources);

static void add_stanza(const char *path, Stanza *stanza, List *sources)
{
    FOR_EACH_TEXT (url, stanza->urls) {
        ShippedSource source = {path, text_unquote(url), stanza->suite, !stanza->disabled};
        list_add(sources, arena_copy(&source, sizeof source));
    }
    *stanza = (Stanza){0};
}

static void parse_one_line(const char *path, Strings lines, List *sources)
{
    FOR_EACH_TEXT (line, lines) {
        const char *rest = text_trim(text_before(line, "#"));
        rest = text_trim(rest + strcspn(rest, " \t"));
        Strings words = text_words(text_starts(rest, "[") ? text_after(rest, "]") : rest);
        if (*rest)
            add_stanza(path,
                       &(Stanza){.urls = STRINGS(text_or(strings_at(words, 0), rest)),
                                 .suite = strings_at(words, 1)},
                       sources);
    }
}

/* Sets the stanza's key from a line of deb822 or INI, and gives the words of its value. */
static Strings read_field(const char *line, const char *separator, Stanza *stanza)
{
    const char *key = text_trim(text_lower(text_before(line, separator)));
    bool is_indented = line[0] == ' ' || line[0] == '\t';
    bool names_key = text_contains(line, separator) && !strchr(key, '/') && *separator == '=';
    if (is_indented && stanza->key && !names_key)
        return text_split(line, " \t,");
    stanza->key = key;
    return text_split(text_after(line, separator), " \t,");
}

static bool says_off(const Stanza *stanza, Strings value)
{
    return text_equal(stanza->key, "enabled") && value.count &&
           strings_has(STRINGS("no", "0", "false"), text_lower(value.items[0]));
}

static void parse_deb822(const char *path, Strings lines, List *sources)
{
    Stanza stanza = {0};
    FOR_EACH_TEXT (line, lines) {
        if (!*line)
            add_stanza(path, &stanza, sources);
        if (!*line || *line == '#')
            continue;
        Strings value = read_field(line, ":", &stanza);
        if (text_equal(stanza.key, "uris"))
            strings_add_all(&stanza.urls, value);
        if (text_equal(stanza.key, "suites") && !stanza.suite)
            stanza.suite = strings_at(value, 0);
        if (says_off(&stanza, value))
            stanza.disabled = true;
    }
    add_stanza(path, &stanza, sources);
}

static void parse_repo(const char *path, Strings lines, List *sources)
{
    Stanza stanza = {0};
    FOR_EACH_TEXT (line, lines) {
        char first = *text_trim(line);
        if (first == '[')
            add_stanza(path, &stanza, sources);
        if (strchr("[#;", first))
            continue;
        Strings value = read_field(line, "=", &stanza);
        FOR_EACH_TEXT (word, value)
            if (strings_has(STRINGS("baseurl", "mirrorlist", "metalink"), stanza.key) ||
                (text_equal(stanza.key, "gpgkey") && !text_starts(word, "file:")))
                strings_add(&stanza.urls, word);
        if (says_off(&stanza, value))
            stanza.disabled = true;
    }
    add_stanza(path, &stanza, sources);
}

/* amdgpu-setup writes the sources anew from this file. */
static void parse_setup(const char *path, Strings lines, List *sources)
{
    FOR_EACH_TEXT (line, lines)
        if (text_matches(line, "*URL=?*") && !text_starts(text_trim(line), "#"))
            add_stanza(path, &(Stanza){.urls = STRINGS(text_trim(text_after(line, "=")))}, sources);
}

static Parser parser_for(const char *path)
{
    if (text_matches(path, "etc/apt/*.list"))
        return parse_one_line;
    if (text_matches(path, "etc/apt/*.sources"))
        return parse_deb822;
    if (text_matches(path, "etc/*.repo"))
        return parse_repo;
    return text_matches(path, "etc/*amdgpu-setup.conf") ? parse_setup : NULL;
}

bool sources_are_in(const char *path)
{
    return parser_for(path);
}

void sources_parse(const char *path, const char *text, List *sources)
{
    Parser parse = parser_for(path);
    if (parse)
        parse(path, text_lines(text), sources);
}
