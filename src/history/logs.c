#include "history/logs.h"

#include "format/compressed.h"

typedef struct {
    History *history;
    const char *environment;
    time_t revision; /* conda gives the time once, above its changes */
} LogReader;

/* Each is false for a line that is not of its format. Most lines are no change, and are passed over
 * without taking memory. */
typedef bool LineParser(LogReader *reader, char *line);

/* Gives the rest of the text, or NULL. A time without a zone is local. */
static char *parse_time(const char *text, const char *format, time_t *time)
{
    struct tm fields = {.tm_isdst = -1};
    char *rest = strptime(text, format, &fields);
    long offset = fields.tm_gmtoff;
    if (rest)
        *time = text_contains(format, "%z") ? timegm(&fields) - offset : mktime(&fields);
    return rest;
}

static bool starts_with_date(const char *text)
{
    return strspn(text, "0123456789-") == strlen("2000-01-01");
}

static bool is_wanted(const LogReader *reader, const char *name)
{
    return name && strings_match(reader->history->patterns, name);
}

/* 2026-12-18 09:30:01 upgrade rocblas:amd64 6.4.1-1 7.2.0-1 */
static bool parse_dpkg(LogReader *reader, char *line)
{
    char *rest = line + strnlen(line, strlen("2000-01-01 00:00:00 "));
    Change change = {.source = "dpkg"};
    if (!starts_with_date(line))
        return false;
    const char *verb = strsep(&rest, " ");
    bool installs = text_equal(verb, "install"), removes = text_equal(verb, "remove");
    if (!installs && !removes && !text_equal(verb, "upgrade"))
        return true;
    char *package = strsep(&rest, " ");
    const char *from = strsep(&rest, " "), *to = strsep(&rest, " \r");
    change.name = strsep(&package, ":");
    if (text_is_empty(to))
        return false;
    if (!is_wanted(reader, change.name) || text_equal(package, "i386"))
        return true;
    /* An install's old version is only that of leftover configuration. */
    change.from = installs ? NULL : from;
    change.to = removes ? NULL : to;
    if (!parse_time(line, "%F %T", &change.time))
        return false;
    history_add(reader->history, change);
    return true;
}

/* [2026-12-18T09:30:01+0100] [ALPM] upgraded rocblas (6.4.1-1 -> 7.2.0-1) */
static bool parse_pacman(LogReader *reader, char *line)
{
    char *rest = strstr(line, "] [ALPM] ");
    Change change = {.source = "pacman"};
    if (line[0] != '[' || !starts_with_date(line + 1))
        return false;
    if (!rest)
        return true;
    rest += strlen("] [ALPM] ");
    const char *verb = strsep(&rest, " ");
    change.name = strsep(&rest, " ");
    if (!text_ends(verb, "ed") || !text_starts(rest, "(") || !is_wanted(reader, change.name))
        return true;
    if (!strchr(rest, ')') ||
        (!parse_time(line, "[%FT%T%z", &change.time) && !parse_time(line, "[%F %R", &change.time)))
        return false;
    const char *versions = text_before(rest + 1, ")");
    if (!text_equal(verb, "installed"))
        change.from = text_before(versions, " -> ");
    if (!text_equal(verb, "removed"))
        change.to = text_or(text_after(versions, " -> "), versions);
    history_add(reader->history, change);
    return true;
}

/* 2026-12-18 09:30:01|install|rocblas|7.2.0-1|x86_64|... It does not say what that replaced. */
static bool parse_zypper(LogReader *reader, char *line)
{
    char *rest = line;
    Change change = {.source = "zypper"};
    if (!starts_with_date(line))
        return line[0] == '#';
    const char *date = strsep(&rest, "|"), *verb = strsep(&rest, "|");
    change.name = strsep(&rest, "|");
    const char *version = strsep(&rest, "|");
    bool removes = text_starts(verb, "remove");
    if ((!removes && !text_equal(verb, "install")) || !is_wanted(reader, change.name))
        return true;
    if (!rest || !parse_time(date, "%F %T", &change.time))
        return false;
    const Change *earlier = map_get(&reader->history->latest, change.name);
    if (removes)
        change.from = version;
    else if (earlier && earlier->time <= change.time)
        change.from = earlier->to;
    change.to = removes ? NULL : version;
    history_add(reader->history, change);
    return true;
}

/* ==> 2026-12-18 09:30:01 <==
 * -conda-forge/linux-64::pytorch-2.8.0-cpu_py312_0 */
static bool parse_conda(LogReader *reader, char *line)
{
    if (text_starts(line, "==> "))
        return parse_time(line, "==> %F %T", &reader->revision);
    if (line[0] != '+' && line[0] != '-')
        return line[0] == '#';
    char *name = strstr(line, "::") ? strstr(line, "::") + 2 : line + 1;
    char *build = strrchr(name, '-');
    char *version = build ? memrchr(name, '-', (size_t)(build - name)) : NULL;
    if (!version || !reader->revision)
        return false;
    *version++ = '\0';
    version[strcspn(version, "\r")] = '\0';
    Change half = {reader->revision, name, .source = "conda", .environment = reader->environment};
    if (line[0] == '+')
        half.to = version;
    else
        half.from = version;
    history_add_half(reader->history, half);
    return true;
}

/* A conda version ends in its build, which is worth showing only where nothing else changed. */
static void drop_builds(List changes, size_t first)
{
    for (size_t i = first; i < changes.count; i++) {
        Change *change = changes.items[i];
        const char *from = text_before(change->from, "-"), *to = text_before(change->to, "-");
        if (text_equal(from, to))
            continue;
        change->from = from;
        change->to = to;
    }
}

size_t log_parse(History *history, LogFormat format, const Buffer *text, const char *environment)
{
    static LineParser *const parsers[] = {[LOG_DPKG] = parse_dpkg,
                                          [LOG_PACMAN] = parse_pacman,
                                          [LOG_ZYPPER] = parse_zypper,
                                          [LOG_CONDA] = parse_conda};
    LogReader reader = {.history = history, .environment = environment};
    size_t offset = 0, foreign = 0, first = history->changes.count;
    while (offset < text->length) {
        /* A crash leaves a run of zeros, after which the log goes on. */
        if (!text->bytes[offset]) {
            while (offset < text->length && !text->bytes[offset])
                offset++;
            foreign++;
            continue;
        }
        char *line = take_line(text, &offset);
        if (*line && !parsers[format](&reader, line))
            foreign++;
    }
    if (format == LOG_CONDA)
        drop_builds(history->changes, first);
    return foreign;
}
