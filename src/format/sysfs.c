#include "format/sysfs.h"

#include "base/text.h"

#define SEPARATORS " \t:="

static const char *word_after(const char *text, const char *key)
{
    size_t length = strlen(key);
    for (const char *line = text; line; line = text_after(line, "\n")) {
        line += strspn(line, " \t");
        if (!text_starts(line, key) || !strspn(line + length, SEPARATORS))
            continue;
        const char *word = line + length + strspn(line + length, SEPARATORS);
        return text_slice(word, strcspn(word, " \t\n,"));
    }
    return NULL;
}

bool sysfs_number(const char *text, const char *key, int64_t *number)
{
    const char *word = key ? word_after(text, key) : text_trim(text);
    return text_to_integer(word, text_starts(word, "0x") ? 16 : 10, number);
}
