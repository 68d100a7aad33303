#include "diagnose/symptoms.h"

#include "base/arena.h"
#include "tables/tables.h"

enum { LONGEST_SHOWN = 300 };

typedef struct {
    const char *line; /* within the log */
    const Rule *rule;
} Match;

static int by_position(const void *left, const void *right)
{
    const char *a = ((const Match *)left)->line, *b = ((const Match *)right)->line;
    return (a > b) - (a < b);
}

static List find_matches(const RuleSet *set, const Pasted *log)
{
    static const char nowhere[] = "";
    List matches = {0};
    Map searched = {0}; /* many rules share a symptom */
    FOR_EACH (const Rule, rule, set->rules) {
        FOR_EACH_TEXT (pattern, rule->symptoms) {
            if (!map_get(&searched, pattern))
                map_put(&searched, pattern, text_or(pasted_find(log, pattern), nowhere));
            Match match = {map_get(&searched, pattern), rule};
            if (match.line != nowhere)
                list_add(&matches, arena_copy(&match, sizeof match));
        }
    }
    list_sort(&matches, by_position);
    return matches;
}

/* NULL where the rule had all that it needs. */
static const char *why_unchecked(const Rule *rule, const Diagnosis *diagnosis, Strings ignore)
{
    if (strings_match(ignore, rule->id))
        return "--ignore names it";
    FOR_EACH (const NotChecked, item, diagnosis->judgement.not_checked)
        if (text_equal(item->id, rule->id))
            return item->reason;
    if (rule->each != schema_kind("run"))
        return NULL;
    FOR_EACH_RECORD (run, diagnosis->facts, "run")
        if (!fact_is(run, "status", "skipped"))
            return NULL;
    return text_or(fact_text(facts_first(diagnosis->facts, "run"), "message"), "no proof ran");
}

static void add_cause(Symptom *symptom, const Rule *rule, const Diagnosis *diagnosis,
                      Strings ignore)
{
    FOR_EACH (const Cause, known, symptom->causes)
        if (text_equal(known->rule->id, rule->id))
            return;
    const char *reason = why_unchecked(rule, diagnosis, ignore);
    Cause cause = {rule, reason ? CAUSE_NOT_CHECKED : CAUSE_RULED_OUT, reason};
    FOR_EACH (const Finding, finding, diagnosis->judgement.findings) {
        if (!text_equal(finding->id, rule->id))
            continue;
        cause = (Cause){rule, CAUSE_HOLDS, NULL};
        if (!list_has(symptom->roots, finding_root(finding)))
            list_add(&symptom->roots, finding_root(finding));
    }
    list_add(&symptom->causes, arena_copy(&cause, sizeof cause));
}

static int by_state(const void *left, const void *right)
{
    return (int)((const Cause *)left)->state - (int)((const Cause *)right)->state;
}

static const char *line_shown(const char *start)
{
    size_t length = strcspn(start, "\n");
    if (length <= LONGEST_SHOWN)
        return text_trim(text_slice(start, length));
    return text_format("%s...", text_slice(start, LONGEST_SHOWN));
}

static const IniSection *choose_tracker(const Pasted *log)
{
    const IniSection *general = NULL;
    FOR_EACH (const IniSection, row, table_rows("tracker")) {
        FOR_EACH_TEXT (mention, ini_get_all(row, "mention"))
            if (pasted_find(log, mention))
                return row;
        if (!ini_get(row, "mention"))
            general = row;
    }
    return general;
}

static bool leads_to(List symptoms, const Finding *root)
{
    FOR_EACH (const Symptom, symptom, symptoms)
        if (list_has(symptom->roots, root))
            return true;
    return false;
}

LogExplanation explain_log(const RuleSet *set, const Pasted *log, const Diagnosis *diagnosis,
                           Strings ignore)
{
    LogExplanation explanation = {.tracker = choose_tracker(log)};
    Symptom *symptom = NULL;
    const char *line = NULL;
    FOR_EACH (const Match, match, find_matches(set, log)) {
        if (!symptom || match->line != line) {
            line = match->line;
            symptom = NEW(Symptom);
            symptom->line = line_shown(line);
            list_add(&explanation.symptoms, symptom);
        }
        add_cause(symptom, match->rule, diagnosis, ignore);
    }
    FOR_EACH (Symptom, each, explanation.symptoms)
        list_sort(&each->causes, by_state);
    FOR_EACH (const Finding, finding, diagnosis->judgement.findings) {
        if (leads_to(explanation.symptoms, finding))
            list_add(&explanation.roots, finding);
        else if (finding->severity == SEVERITY_ERROR && !finding->caused_by)
            list_add(&explanation.other_errors, finding);
    }
    return explanation;
}
