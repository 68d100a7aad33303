/* Facts for the rule engine to work on: of each kind, a record whose facts are all present, one
 * with all unknown and one with all absent. */
#pragma once

#include "base/text.h"
#include "rules/scope.h"
#include "tables/tables.h"

enum { SAMPLE_PRESENT, SAMPLE_UNKNOWN, SAMPLE_ABSENT, SAMPLE_STATES };

static void set_sample(Record *record, const FactSpec *fact, int state)
{
    if (state == SAMPLE_UNKNOWN)
        fact_set_unknown(record, fact->name, "unreadable");
    else if (fact->type == TYPE_BOOL)
        fact_set_bool(record, fact->name, fact->index % 2);
    else if (fact->type == TYPE_INT)
        fact_set_int(record, fact->name, fact->index % 2 ? INT64_MAX : 3);
    else if (fact->type == TYPE_LIST)
        fact_set_list(record, fact->name, STRINGS("gfx1030", "a b", ""));
    else
        fact_set_text(record, fact->name, fact->index % 2 ? "6.4.1" : "/it's/gfx1030");
}

/* Call it before arena_mark, since it also loads the schema and the tables. */
static const Facts *sample_facts(void)
{
    static Facts *facts;
    if (facts)
        return facts;
    table_rows("define");
    facts = facts_new();
    for (int state = 0; state < SAMPLE_STATES; state++) {
        const char *id = text_format("%d", state);
        FOR_EACH (const Kind, kind, schema_kinds()) {
            Record *record = facts_add(facts, kind->name, id);
            FOR_EACH (const FactSpec, fact, kind->facts)
                if (state != SAMPLE_ABSENT && !text_equal(fact->name, "id"))
                    set_sample(record, fact, state);
        }
        FOR_EACH (const Kind, kind, schema_kinds())
            FOR_EACH_TEXT (link, kind->links)
                record_link(facts_find(facts, kind->name, id), facts_find(facts, link, id));
    }
    return facts;
}

static inline Scope sample_scope(int state)
{
    Scope scope = {.facts = sample_facts()};
    scope_bind(&scope, facts_all(scope.facts, "pair").items[state]);
    return scope;
}
