#include "model/schema.h"

#include "base/arena.h"
#include "base/embedded.h"
#include "base/text.h"
#include "format/ini.h"

static const char *const type_names[] = {"bool", "int", "text", "version", "list"};
static List kinds;
static Map kinds_by_name;

static void add_fact(Kind *kind, const char *name, const char *declaration)
{
    FactSpec *fact = NEW(FactSpec);
    while (fact->type < COUNT(type_names) && !text_starts(declaration, type_names[fact->type]))
        fact->type++;
    fact->description = text_after(declaration, ": ");
    if (fact->type == COUNT(type_names) || !fact->description || schema_fact(kind, name))
        die("data/facts: %s.%s: expected one \"TYPE: description\"", kind->name, name);
    fact->name = name;
    fact->index = kind->facts.count;
    list_add(&kind->facts, fact);
    map_put(&kind->by_name, name, fact);
}

/* Several files may add facts to one kind. */
static void add_section(const IniSection *section)
{
    Kind *kind = map_get(&kinds_by_name, section->name);
    if (!kind) {
        if (kinds.count == MAX_KINDS)
            die("data/facts: more than %d kinds", MAX_KINDS);
        kind = NEW(Kind);
        *kind = (Kind){.name = section->name, .index = kinds.count};
        add_fact(kind, "id", "text: what tells this record from the others of its kind");
        list_add(&kinds, kind);
        map_put(&kinds_by_name, kind->name, kind);
    }
    FOR_EACH (const IniEntry, entry, section->entries) {
        if (text_equal(entry->key, "@about"))
            kind->description = entry->value;
        else if (text_equal(entry->key, "@single"))
            kind->single = true;
        else if (text_equal(entry->key, "@links"))
            kind->links = text_words(entry->value);
        else
            add_fact(kind, entry->key, entry->value);
    }
}

List schema_kinds(void)
{
    if (kinds.count)
        return kinds;
    List sections = {0};
    Error error;
    for (const EmbeddedFile *file = embedded_files; file->name; file++)
        if (text_starts(file->name, "data/facts/") &&
            !ini_read(file->name, file->start, (size_t)(file->end - file->start), &sections,
                      &error))
            die("%s", error.message);
    FOR_EACH (const IniSection, section, sections)
        add_section(section);
    return kinds;
}

const Kind *schema_kind(const char *name)
{
    schema_kinds();
    return map_get(&kinds_by_name, name);
}

const FactSpec *schema_fact(const Kind *kind, const char *name)
{
    return map_get(&kind->by_name, name);
}

const char *fact_type_name(FactType type)
{
    return type_names[type];
}
