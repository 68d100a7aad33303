#include "cli/confirm.h"
#include "fix/fix.h"
#include "host/root.h"
#include "report/plan.h"
#include "report/terminal.h"

#include <stdlib.h>

static void print_json(json_t *changes, const Failures *failures, bool undone)
{
    json_t *document = json_document();
    json_put(document, "changes", changes);
    json_put(document, "undone", json_boolean(undone));
    json_put(document, "refused", json_strings(failures->messages));
    json_print(document);
}

static void print_outcome(const Run *last, const Failures *failures)
{
    Strings messages = {0};
    Wait wait = WAIT_NOTHING;
    FOR_EACH_TEXT (message, failures->messages)
        strings_add_unique(&messages, message);
    FOR_EACH_TEXT (message, messages)
        complain("%s", message);
    FOR_EACH (const Fix, fix, last->fixes)
        if (fix->wait > wait && fix_has_steps(last, fix))
            wait = fix->wait;
    if (messages.count)
        print(
            "\nNot all was taken back. Run `rocdoctor undo` again once that is put right. To keep the fix instead, delete %s.\n",
            journal_file(last));
    else
        print("\nThe fix was taken back.%s\n",
              wait == WAIT_REBOOT  ? " If it was in effect, it stays so until a reboot."
              : wait == WAIT_LOGIN ? " Sessions that got it keep it until they end."
                                   : "");
    if (last->partial && !messages.count)
        print(
            "This was root's part. For any change to the user's own files, run `rocdoctor undo` as that user.\n");
}

static ExitStatus nothing_to_undo(const Options *options)
{
    if (options->format == FORMAT_JSON)
        print_json(json_array(), &(Failures){0}, false);
    else
        print("There is no fix to take back.%s\n",
              getenv("SUDO_USER") ? " For one that was made without sudo, run undo without sudo."
                                  : "");
    return STATUS_OK;
}

static ExitStatus run(const Options *options)
{
    List runs;
    Failures failures = {0};
    Error error;
    if (!host_set_root(options->request.root, &error) || !journal_runs(&runs, &error))
        return command_failed(options, &error);
    if (!runs.count)
        return nothing_to_undo(options);
    Run *last = runs.items[runs.count - 1];
    json_t *changes = changes_to_json(last);
    if (begin_text(options))
        report_undo_plan(last);
    if (!options->dry_run && !can_confirm(options, &error))
        return command_failed(options, &error);
    bool agreed = !options->dry_run && confirm(options, "Take it back?");
    if (agreed && !fix_undo(last, &failures, &error))
        return command_failed(options, &error);
    if (options->format == FORMAT_JSON)
        print_json(changes, &failures, agreed && !failures.keys.count);
    else if (agreed)
        print_outcome(last, &failures);
    else
        print("Nothing was changed.\n");
    return failures.keys.count ? STATUS_PROBLEMS : STATUS_OK;
}

const Command command_undo = {
    .name = "undo",
    .usage = "[OPTION]...",
    .summary = "Take the last fix back",
    .example = "rocdoctor undo\nrocdoctor undo --root /mnt/system --yes",
    .options = "root dry-run yes",
    .run = run,
};
