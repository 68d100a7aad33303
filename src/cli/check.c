#include "cli/command.h"

#include "capture/redact.h"
#include "fix/journal.h"
#include "fix/old_terminal.h"
#include "report/markdown.h"
#include "report/plan.h"
#include "report/report.h"

static ExitStatus run(const Options *options)
{
    Error error;
    Diagnosis *diagnosis = diagnose(&options->request, &error);
    if (diagnosis && options->format == FORMAT_MARKDOWN)
        diagnosis = redact_diagnosis(diagnosis, options->request.ignore, &error);
    if (!diagnosis)
        return command_failed(options, &error);
    List fixes = {0};
    if (!options->request.from)
        journal_runs(&fixes, NULL);
    note_old_terminal(diagnosis, fixes);
    if (options->format == FORMAT_TEXT)
        report_journal(fixes);
    if (options->format == FORMAT_JSON)
        json_print(journal_to_json(report_json(diagnosis), fixes));
    else if (options->format == FORMAT_MARKDOWN)
        report_markdown(diagnosis, options->verbose);
    else
        report_text(diagnosis, options->verbose, options->judged_options);
    bool good_enough = options->strict ? diagnosis->verdict == VERDICT_READY
                                       : diagnosis->verdict != VERDICT_BROKEN;
    return good_enough ? STATUS_OK : STATUS_PROBLEMS;
}

const Command command_check = {
    .name = "check",
    .usage = "[OPTION]...",
    .summary = "Diagnose this machine, then run a test kernel",
    .example =
        "rocdoctor check\nrocdoctor check --app ~/ml/.venv\nrocdoctor check --for rccl-build --source ~/rccl",
    .options = JUDGED_OPTIONS " quick from container engine strict expect-gpus verbose",
    .markdown = true,
    .run = run,
};
