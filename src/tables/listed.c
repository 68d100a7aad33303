#include "tables/listed.h"

#include "base/arena.h"
#include "base/text.h"

/* One who replaces a list starts from a copy of it. Names that are all new were likely meant as an
 * addition. */
static void warn_of_loss(const IniSection *overlay, Strings old_names, Strings new_names)
{
    FOR_EACH_TEXT (name, new_names)
        if (strings_has(old_names, name))
            return;
    if (old_names.count > 1 && new_names.count)
        complain("%s:%d: warning: this replaces all %zu names of [%s]; to add to them, write"
                 " `add` in place of `names`",
                 overlay->file, overlay->line, old_names.count, overlay->name);
}

void listed_change(IniSection *row, const IniSection *overlay, Strings growing)
{
    Strings names = ini_words(row, "names"), given = ini_words(overlay, "names");
    if (ini_get(overlay, "names") && !strings_has(growing, text_after(row->name, " "))) {
        warn_of_loss(overlay, names, given);
        names = (Strings){0};
    }
    strings_add_all(&names, given);
    strings_add_all(&names, ini_words(overlay, "add"));

    Strings removed = ini_words(overlay, "remove"), kept = {0};
    FOR_EACH_TEXT (name, names)
        if (!strings_has(removed, name))
            strings_add(&kept, name);
    FOR_EACH_TEXT (name, removed)
        if (strings_match(kept, name))
            complain("%s:%d: warning: a pattern keeps %s in [%s]", overlay->file, overlay->line,
                     name, overlay->name);
    IniEntry *entry = NEW(IniEntry);
    *entry = (IniEntry){.key = "names", .value = strings_join(kept, " "), .line = overlay->line};
    *row = (IniSection){.name = row->name, .file = overlay->file, .line = overlay->line};
    list_add(&row->entries, entry);
}
