#include "report/symptoms.h"

#include "report/report.h"
#include "report/terminal.h"
#include "rules/article.h"
#include "tables/tables.h"

static const char *const state_names[] = {"holds", "not-checked", "ruled-out"};

static void print_symptom(const RuleSet *set, const Symptom *symptom, bool verbose)
{
    Strings ruled_out = {0};
    print_styled(STYLE_BOLD, "%s\n", symptom->line);
    FOR_EACH (const Cause, cause, symptom->causes) {
        const char *id = cause->rule->id;
        if (cause->state == CAUSE_HOLDS) {
            print_styled(STYLE_BAD, "  found       ");
            print(" %s: %s\n", id, article_for(set, id)->gist);
        } else if (cause->state == CAUSE_NOT_CHECKED) {
            print_styled(STYLE_WARNING, "  not checked ");
            print(" %s: %s\n", id, cause->reason);
        } else if (verbose) {
            print("  not found    %s: %s\n", id, article_for(set, id)->gist);
        } else {
            strings_add(&ruled_out, id);
        }
    }
    if (ruled_out.count)
        print("  not found    %s\n", strings_join(ruled_out, ", "));
    print("\n");
}

static bool left_unchecked(const LogExplanation *explanation)
{
    FOR_EACH (const Symptom, symptom, explanation->symptoms)
        FOR_EACH (const Cause, cause, symptom->causes)
            if (cause->state == CAUSE_NOT_CHECKED)
                return true;
    return false;
}

static const char *what_was_judged(const Facts *facts)
{
    Strings labels = {0};
    FOR_EACH_RECORD (workload, facts, "workload")
        strings_add_unique(&labels, text_or(fact_text(workload, "label"), record_id(workload)));
    return labels.count ? strings_join(labels, ", ") : "no program";
}

static void print_acquittal(const LogExplanation *explanation, const Diagnosis *diagnosis,
                            const char *options)
{
    bool partly = left_unchecked(explanation) || diagnosis->verdict != VERDICT_READY;
    print("The set-up looks right%s.\n", partly ? ", as far as it could be checked" : "");
    if (diagnosis->verdict != VERDICT_READY)
        print("Not every proof ran, so nothing confirms that the GPU works.\n");
    print_wrapped(
        0, text_format("Judged: %s. If the log comes from another program, name it with --app.",
                       what_was_judged(diagnosis->facts)));
    if (ini_get(explanation->tracker, "url"))
        print("Otherwise report the bug to %s: %s\n", row_name(explanation->tracker),
              ini_get(explanation->tracker, "url"));
    print("Send the log, and the output of: rocdoctor check --format markdown%s\n", options);
}

void report_symptoms(const RuleSet *set, const LogExplanation *explanation,
                     const Diagnosis *diagnosis, bool verbose, const char *options)
{
    FOR_EACH (const Symptom, symptom, explanation->symptoms)
        print_symptom(set, symptom, verbose);
    if (!explanation->symptoms.count)
        print("The log holds no error that rocdoctor knows.\n");
    else if (!explanation->roots.count)
        print("None of those causes was found on this machine.\n");
    else
        print("The root cause%s on this machine:\n", explanation->roots.count > 1 ? "s" : "");
    report_findings(explanation->roots, true);
    if (explanation->other_errors.count)
        print("%sThe machine has other errors, which may hide or cause the log's:\n",
              explanation->roots.count ? "\n" : "");
    report_findings(explanation->other_errors, verbose);
    if (explanation->roots.count || explanation->other_errors.count)
        print("\nNext: rocdoctor fix --dry-run%s\n", options);
    else
        print_acquittal(explanation, diagnosis, options);
}

static json_t *symptom_to_json(const Symptom *symptom)
{
    json_t *causes = json_array();
    Strings roots = {0};
    FOR_EACH (const Cause, cause, symptom->causes)
        json_array_append_new(causes, json_pack("{ssssso}", "id", cause->rule->id, "status",
                                                state_names[cause->state], "reason",
                                                json_text(cause->reason)));
    FOR_EACH (const Finding, root, symptom->roots)
        strings_add(&roots, finding_key(root));
    return json_pack("{sososo}", "line", json_text(symptom->line), "causes", causes, "root_causes",
                     json_strings(roots));
}

json_t *report_symptoms_json(const LogExplanation *explanation, const Diagnosis *diagnosis)
{
    json_t *document = json_document(), *messages = json_array();
    bool acquitted = !explanation->roots.count && !explanation->other_errors.count;
    FOR_EACH (const Symptom, symptom, explanation->symptoms)
        json_array_append_new(messages, symptom_to_json(symptom));
    json_put_text(document, "verdict", verdict_name(diagnosis->verdict));
    json_put(document, "messages", messages);
    json_put(document, "findings", findings_to_json(explanation->roots));
    json_put(document, "other_errors", findings_to_json(explanation->other_errors));
    json_put_text(document, "report_to", acquitted ? ini_get(explanation->tracker, "url") : NULL);
    return document;
}
