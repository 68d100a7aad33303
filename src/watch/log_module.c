/* Appends entries to the log. Nothing here keeps a descriptor, takes a lock or sets errno. */
#include "watch/module.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

enum { HEAD_SIZE = 64, NANOSECONDS = 1000000000 };

/* Not static, or the compiler would take the text for constant. */
char watch_settings[WATCH_SETTINGS_SIZE] = WATCH_SETTINGS_MARK;

static unsigned long image;
static bool is_noted;

long system_call(long number, long first, long second, long third)
{
#ifdef __x86_64__
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(first), "S"(second), "d"(third)
                     : "rcx", "r11", "memory");
    return number;
#else
    return -1;
#endif
}

static size_t length_of(const char *text)
{
    size_t length = 0;
    while (text[length])
        length++;
    return length;
}

bool has_prefix(const char *text, const char *prefix)
{
    while (*prefix)
        if (*text++ != *prefix++)
            return false;
    return true;
}

bool is_same(const char *left, const char *right)
{
    return has_prefix(left, right) && !left[length_of(right)];
}

const char *base_name(const char *path)
{
    for (const char *at = path; *at; at++)
        if (*at == '/')
            path = at + 1;
    return path;
}

static long open_log(void)
{
    return system_call(SYS_openat, AT_FDCWD, (long)watch_settings,
                       O_WRONLY | O_APPEND | O_CLOEXEC | O_NOFOLLOW);
}

bool log_open(void)
{
    struct timespec now = {0};
    system_call(SYS_clock_gettime, CLOCK_MONOTONIC, (long)&now, 0);
    image = (unsigned long)(now.tv_sec * NANOSECONDS + now.tv_nsec) << 16 ^
            (unsigned long)system_call(SYS_getpid, 0, 0, 0);
    long log = open_log();
    if (log < 0)
        return false;
    is_noted = system_call(SYS_lseek, log, 0, SEEK_END) < WATCH_LOG_LIMIT / 2;
    system_call(SYS_close, log, 0, 0);
    return true;
}

bool log_insist(void)
{
    bool was_noted = is_noted;
    is_noted = true;
    return !was_noted;
}

static char *put_number(char *out, unsigned long number)
{
    int digits = 1;
    while (digits < 16 && number >> 4 * digits)
        digits++;
    while (digits--)
        *out++ = "0123456789abcdef"[number >> 4 * digits & 15];
    *out++ = ' ';
    return out;
}

/* Writing past the program's own limit on files would end it with SIGXFSZ. */
static bool has_room(long log, size_t length)
{
    struct rlimit limit = {0};
    system_call(SYS_getrlimit, RLIMIT_FSIZE, (long)&limit, 0);
    unsigned long end = (unsigned long)system_call(SYS_lseek, log, 0, SEEK_END) + length;
    return end <= WATCH_LOG_LIMIT && end <= limit.rlim_cur / 2;
}

void note(EventKind kind, long number, const char *text)
{
    long log = is_noted && text ? open_log() : -1;
    if (log < 0)
        return;
    char head[HEAD_SIZE], *end = put_number(head, image);
    end = put_number(end, (unsigned long)system_call(SYS_getpid, 0, 0, 0));
    *end++ = (char)kind;
    *end++ = ' ';
    end = put_number(end, (unsigned)number);
    struct iovec parts[] = {{head, (size_t)(end - head)}, {(char *)text, length_of(text) + 1}};
    if (has_room(log, parts[0].iov_len + parts[1].iov_len))
        system_call(SYS_writev, log, (long)parts, 2);
    system_call(SYS_close, log, 0, 0);
}

/* Gives what follows the ], or NULL where the letter is not in the set. */
static const char *match_set(const char *set, char letter)
{
    bool found = false;
    for (; *set && *set != ']'; set++) {
        bool is_range = set[1] == '-' && set[2] && set[2] != ']';
        if (letter >= set[0] && letter <= set[is_range ? 2 : 0])
            found = true;
        set += is_range ? 2 : 0;
    }
    return found && *set ? set + 1 : NULL;
}

/* Whether the name of NAME=VALUE matches a shell pattern. */
static bool name_matches(const char *entry, const char *pattern) /* NOLINT(misc-no-recursion) */
{
    for (; pattern && *entry && *entry != '='; entry++) {
        if (*pattern == '*' && name_matches(entry, pattern + 1))
            return true;
        if (*pattern == '[')
            pattern = match_set(pattern + 1, *entry);
        else if (*pattern != '*')
            pattern = *pattern == '?' || *pattern == *entry ? pattern + 1 : NULL;
    }
    return pattern && *entry == '=' && (!*pattern || is_same(pattern, "*"));
}

static const char *next_setting(const char *setting)
{
    return setting + length_of(setting) + 1;
}

static bool is_listed(const char *entry)
{
    for (const char *name = next_setting(watch_settings); *name; name = next_setting(name))
        if (name_matches(entry, name))
            return true;
    return false;
}

/* NAME=VALUE also matches the two arguments NAME and VALUE. */
static bool is_option_at(char *const *argument, const char *option)
{
    if (!has_prefix(option, argument[0]))
        return false;
    const char *rest = option + length_of(argument[0]);
    return !*rest || (*rest == '=' && argument[1] && is_same(rest + 1, argument[1]));
}

void note_options(char *const *arguments)
{
    const char *first = watch_settings;
    while (*first)
        first = next_setting(first);
    for (; *arguments; arguments++)
        for (const char *option = first + 1; *option; option = next_setting(option))
            if (is_option_at(arguments, option))
                note(EVENT_OPTION, 0, option);
}

void note_variables(char *const *environment)
{
    note(EVENT_VARIABLES, 0, "");
    for (; environment && *environment; environment++)
        if (is_listed(*environment))
            note(EVENT_VARIABLE, 0, *environment);
}
