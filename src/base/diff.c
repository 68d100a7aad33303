#include "base/diff.h"

#include "base/arena.h"
#include "base/text.h"

enum { MAX_CELLS = 2048 * 2048 };

Strings diff_split(const char *text)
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

/* The longest common subsequence of the two runs. */
static void match_within(Strings old, Strings new, Hunk range, size_t *positions)
{
    size_t width = range.new_count + 1;
    if ((range.old_count + 1) * width > MAX_CELLS)
        return;
    const char **old_lines = old.items + range.old_first, **new_lines = new.items + range.new_first;
    uint16_t *common = arena_alloc((range.old_count + 1) * width * sizeof *common);
    for (size_t i = range.old_count; i--;) {
        uint16_t *row = common + i * width, *below = row + width;
        for (size_t j = range.new_count; j--;) {
            if (text_equal(old_lines[i], new_lines[j]))
                row[j] = below[j + 1] + 1;
            else
                row[j] = below[j] > row[j + 1] ? below[j] : row[j + 1];
        }
    }
    for (size_t i = 0, j = 0; i < range.old_count && j < range.new_count;) {
        if (text_equal(old_lines[i], new_lines[j]))
            positions[range.old_first + i++] = range.new_first + j++;
        else if (common[(i + 1) * width + j] >= common[i * width + j + 1])
            i++;
        else
            j++;
    }
}

size_t *diff_positions(Strings old, Strings new)
{
    size_t *positions = arena_alloc((old.count + 1) * sizeof *positions);
    size_t first = 0, old_end = old.count, new_end = new.count;
    for (size_t i = 0; i < old.count; i++)
        positions[i] = NO_LINE;
    for (; text_equal(strings_at(old, first), strings_at(new, first)); first++)
        positions[first] = first;
    while (old_end > first && new_end > first &&
           text_equal(old.items[old_end - 1], new.items[new_end - 1]))
        positions[--old_end] = --new_end;
    if (old_end > first && new_end > first)
        match_within(old, new, (Hunk){first, old_end - first, first, new_end - first}, positions);
    return positions;
}

List diff_hunks(Strings old, Strings new)
{
    const size_t *positions = diff_positions(old, new);
    List hunks = {0};
    Hunk hunk = {0};
    for (size_t i = 0; i <= old.count; i++) {
        size_t position = i < old.count ? positions[i] : new.count;
        if (position == NO_LINE)
            continue;
        hunk.old_count = i - hunk.old_first;
        hunk.new_count = position - hunk.new_first;
        if (hunk.old_count || hunk.new_count)
            list_add(&hunks, arena_copy(&hunk, sizeof hunk));
        hunk = (Hunk){.old_first = i + 1, .new_first = position + 1};
    }
    return hunks;
}
