#include "rules/advice.h"

#include "base/arena.h"
#include "base/map.h"
#include "base/text.h"
#include "rules/rule.h"
#include "tables/tables.h"
#include "tables/workloads.h"

struct Advice {
    Map by_workload; /* a row's name -> List of RuleAction */
    List all;
};

const Advice *advice_compile(const char *situation, KindSet kinds, Error *error)
{
    const char *key = text_format("advice.%s", situation);
    if (!strings_match(table_words("table", "workload", "keys"), key)) {
        error_set(error, "[table workload] has no key \"%s\"", key);
        return NULL;
    }
    Advice *advice = NEW(Advice);
    FOR_EACH (const IniSection, row, workload_rows()) {
        List *actions = NEW(List);
        FOR_EACH (const IniEntry, entry, row->entries) {
            if (text_equal(entry->key, key) &&
                !rule_action_parse(entry->value, kinds, actions, error)) {
                error_set(error, "%s:%d: %s", row->file, entry->line, error->message);
                return NULL;
            }
        }
        map_put(&advice->by_workload, row_name(row), actions);
        FOR_EACH (const RuleAction, action, *actions)
            list_add(&advice->all, action);
    }
    return advice;
}

List advice_actions(const Advice *advice, const Scope *scope)
{
    const Record *workload = scope->bound[schema_kind("workload")->index];
    const List *actions = map_get(&advice->by_workload, fact_text(workload, "name"));
    return actions ? *actions : (List){0};
}

List advice_all_actions(const Advice *advice)
{
    return advice->all;
}
