#include "history/bearing.h"

#include "history/history.h"
#include "tables/tables.h"

enum { DAY = 24 * 60 * 60, RECENT_DAYS = 30, TOGETHER_SECONDS = 120, MAX_NAMED = 3 };

static bool is_root_error(const Finding *finding)
{
    return finding->severity == SEVERITY_ERROR && !finding->caused_by;
}

/* The removal of what the fix would install, however long ago. */
static const Change *removal_behind(const Finding *finding, List changes)
{
    Strings wanted = {0}, seen = {0};
    FOR_EACH (const Action, action, finding->actions)
        if (action->type == ACTION_INSTALL_PACKAGE)
            strings_add(&wanted, action->target);
    FOR_EACH (const Change, change, changes) {
        if (change->environment || !strings_has(wanted, change->name) ||
            strings_has(seen, change->name))
            continue;
        if (!change->to)
            return change;
        strings_add(&seen, change->name);
    }
    return NULL;
}

static bool is_in_environment(const Finding *finding, const char *folder)
{
    FOR_EACH (const Record, workload, finding->workloads)
        if (fact_is(workload, "environment", folder) || fact_is(workload, "prefix", folder))
            return true;
    return false;
}

static bool brings_own_rocm(const Finding *finding)
{
    FOR_EACH (const Record, workload, finding->workloads)
        if (!fact_bool(workload, "bundled"))
            return false;
    return finding->workloads.count;
}

static bool bears_on(const Change *change, const IniSection *topic, const Finding *finding)
{
    if (change->environment)
        return strings_match(ini_words(topic, "in-environments"), change->name) &&
               is_in_environment(finding, change->environment);
    if (ini_is_true(topic, "unless-bundled") && brings_own_rocm(finding))
        return false;
    /* A first install broke nothing that worked, except where new versions come beside the old. */
    bool matters = ini_is_true(topic, "side-by-side")
                       ? change->to != NULL
                       : change->from && !text_equal(change->from, change->to);
    return matters && strings_match(ini_words(topic, "packages"), change->name);
}

static const Change *newest_of_topic(const Finding *finding, const IniSection *topic, List changes)
{
    time_t since = time(NULL) - (time_t)RECENT_DAYS * DAY;
    if (!strings_match(ini_words(topic, "findings"), finding->id))
        return NULL;
    FOR_EACH (const Change, change, changes)
        if (change->time >= since && bears_on(change, topic, finding))
            return change;
    return NULL;
}

static Strings changed_with(const Change *change, List changes)
{
    Strings names = {0};
    FOR_EACH (const Change, other, changes)
        if (other->time > change->time - TOGETHER_SECONDS &&
            other->time < change->time + TOGETHER_SECONDS &&
            other->environment == change->environment && !text_equal(other->name, change->name) &&
            text_equal(change_kind(other), change_kind(change)))
            strings_add_unique(&names, other->name);
    return names;
}

static void add_change(Facts *facts, const Finding *finding, const Change *change, List changes)
{
    struct tm fields;
    char date[sizeof "2000-01-01"];
    if (!change || !localtime_r(&change->time, &fields) ||
        !strftime(date, sizeof date, "%F", &fields))
        return;
    const char *id = text_format("%s/%s", date, change->name);
    Record *record = facts_find(facts, "change", id);
    if (!record) {
        record = facts_add(facts, "change", id);
        fact_set_text(record, "date", text_copy(date));
        fact_set_text(record, "name", change->name);
        fact_set_text(record, "kind", change_kind(change));
        fact_set_text(record, "from", change->from);
        fact_set_text(record, "to", change->to);
        fact_set_list(record, "with", changed_with(change, changes));
    }
    fact_add(record, "findings", finding->id);
}

void probe_bearing_changes(Survey *survey, List findings)
{
    if (!findings_count(findings, SEVERITY_ERROR, true))
        return;
    List changes = history_read(survey, 0).changes;
    FOR_EACH (const Finding, finding, findings) {
        if (!is_root_error(finding))
            continue;
        const Change *removal = removal_behind(finding, changes);
        if (removal) {
            add_change(survey->facts, finding, removal, changes);
            continue;
        }
        FOR_EACH (const IniSection, topic, table_rows("change-topic"))
            add_change(survey->facts, finding, newest_of_topic(finding, topic, changes), changes);
    }
}

static const char *describe(const Record *change)
{
    const char *from = fact_text(change, "from"), *to = fact_text(change, "to");
    Strings with = fact_list(change, "with");
    Buffer text = {0};
    buffer_format(&text, "On %s, %s ", fact_text(change, "date"), fact_text(change, "name"));
    if (from && to)
        buffer_format(&text, "was %s from %s to %s", fact_text(change, "kind"), from, to);
    else
        buffer_format(&text, "%s was %s", text_or(from, to), fact_text(change, "kind"));
    if (with.count)
        buffer_format(
            &text, ", together with %s",
            strings_join(strings_from(with.items, with.count < MAX_NAMED ? with.count : MAX_NAMED),
                         ", "));
    if (with.count > MAX_NAMED)
        buffer_format(&text, " and %zu more that `rocdoctor changes` lists",
                      with.count - MAX_NAMED);
    buffer_add(&text, ".");
    return buffer_text(&text);
}

void quote_changes(const Facts *facts, List findings)
{
    FOR_EACH_RECORD (change, facts, "change")
        FOR_EACH (Finding, finding, findings)
            if (is_root_error(finding) && strings_has(fact_list(change, "findings"), finding->id))
                strings_add_unique(&finding->evidence, describe(change));
}
