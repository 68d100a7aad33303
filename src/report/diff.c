#include "report/diff.h"

#include "base/text.h"

/* How far ahead the texts are searched for a line that they share. */
enum { REACH = 64 };

/* Each with its newline, so that a last line without one differs from a line with one. */
static Strings whole_lines(const char *text)
{
    Strings lines = {0};
    while (*text) {
        size_t length = strcspn(text, "\n");
        length += text[length] == '\n';
        strings_add(&lines, text_slice(text, length));
        text += length;
    }
    return lines;
}

typedef struct {
    Strings lines;
    size_t at, changed;
} Side;

static void find_agreement(Side *old, Side *new)
{
    for (size_t distance = 1; distance <= REACH; distance++) {
        for (old->changed = 0; old->changed <= distance; old->changed++) {
            new->changed = distance - old->changed;
            if (text_equal(strings_at(old->lines, old->at + old->changed),
                           strings_at(new->lines, new->at + new->changed)))
                return;
        }
    }
    old->changed = old->lines.count - old->at;
    new->changed = new->lines.count - new->at;
}

static const char *range(const Side *side)
{
    return text_format("%zu,%zu", side->at + (side->changed > 0), side->changed);
}

static void add_changed(Strings *diff, Side *side, char sign)
{
    for (; side->changed; side->changed--) {
        const char *line = side->lines.items[side->at++];
        strings_add(diff, text_format("%c%s", sign, text_before(line, "\n")));
        if (!text_ends(line, "\n"))
            strings_add(diff, "\\ No newline at end of file");
    }
}

Strings diff_lines(const char *old_text, const char *new_text)
{
    Side old = {.lines = whole_lines(old_text)}, new = {.lines = whole_lines(new_text)};
    Strings diff = {0};
    while (old.at < old.lines.count || new.at < new.lines.count) {
        if (text_equal(strings_at(old.lines, old.at), strings_at(new.lines, new.at))) {
            old.at++;
            new.at++;
            continue;
        }
        find_agreement(&old, &new);
        strings_add(&diff, text_format("@@ -%s +%s @@", range(&old), range(&new)));
        add_changed(&diff, &old, '-');
        add_changed(&diff, &new, '+');
    }
    return diff;
}
