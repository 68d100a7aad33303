#include "base/error.h"

#include "base/escape.h"
#include "base/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

bool error_set(Error *error, const char *format, ...)
{
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        *error = (Error){.message = text_vformat(format, arguments)};
        va_end(arguments);
    }
    return false;
}

bool error_from_errno(Error *error, const char *path)
{
    int code = errno;
    if (error)
        *error = (Error){text_format("%s: %s", path, strerror(code)), code};
    return false;
}

bool error_is_absence(const Error *error)
{
    return error->code == ENOENT || error->code == ENOTDIR;
}

static void say(const char *format, va_list arguments)
{
    fflush(stdout);
    fprintf(stderr, "rocdoctor: %s\n", escape_terminal(text_vformat(format, arguments)));
}

void complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
}

void die(const char *format, ...)
{
    static bool dying; /* saying it allocates, which may be what failed */
    if (dying) {
        fputs("rocdoctor: out of memory\n", stderr);
        exit(STATUS_CANNOT);
    }
    dying = true;
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
    exit(STATUS_CANNOT);
}
