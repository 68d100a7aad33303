#include "base/version.h"

#include "base/text.h"

#include <ctype.h>
#include <stdlib.h>

#define DIGITS "0123456789"

static unsigned long long next_field(const char **text)
{
    if (!*text || !isdigit((unsigned char)**text))
        return 0;
    char *end;
    unsigned long long field = strtoull(*text, &end, 10);
    *text = *end == '.' ? end + 1 : "";
    return field;
}

static int compare_fields(const char *left, const char *right, bool until_right_ends)
{
    while ((!until_right_ends && left && isdigit((unsigned char)*left)) ||
           (right && isdigit((unsigned char)*right))) {
        unsigned long long a = next_field(&left), b = next_field(&right);
        if (a != b)
            return a < b ? -1 : 1;
    }
    return 0;
}

int version_compare(const char *left, const char *right)
{
    return compare_fields(left, right, false);
}

const char *version_find(const char *text)
{
    if (!text || !*(text += strcspn(text, DIGITS)))
        return NULL;
    size_t length = strspn(text, DIGITS);
    if (text[length] == ':' && isdigit((unsigned char)text[length + 1])) {
        text += length + 1;
        length = strspn(text, DIGITS);
    }
    while (text[length] == '.' && isdigit((unsigned char)text[length + 1]))
        length += 1 + strspn(text + length + 1, DIGITS);
    return text_slice(text, length);
}

const char *version_head(const char *version, size_t fields)
{
    for (const char *c = version; c && *c; c++)
        if (*c == '.' && --fields == 0)
            return text_slice(version, (size_t)(c - version));
    return version;
}

bool version_in_series(const char *version, const char *series)
{
    return version && series && isdigit((unsigned char)*series) &&
           compare_fields(version, series, true) == 0;
}
