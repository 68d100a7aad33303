#include "cli/command.h"

#include "model/json.h"

ExitStatus command_failed(const Options *options, const Error *error)
{
    complain("%s", error->message);
    if (options->format == FORMAT_JSON) {
        json_t *document = json_document();
        json_put_text(document, "error", error->message);
        json_print(document);
    }
    return STATUS_CANNOT;
}
