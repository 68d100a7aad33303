#include "cli/confirm.h"

#include "base/text.h"
#include "report/terminal.h"

#include <unistd.h>

bool can_confirm(const Options *options, Error *error)
{
    return options->yes || isatty(STDIN_FILENO) ||
           error_set(
               error,
               "there is no terminal to ask on, so nothing was changed; add --yes to go ahead");
}

bool confirm(const Options *options, const char *question)
{
    char answer[64];
    fflush(stdout);
    if (options->yes)
        return true;
    fprintf(stderr, "\n%s [y/N] ", question);
    return fgets(answer, sizeof answer, stdin) &&
           strings_has(STRINGS("y", "yes"), text_lower(text_trim(answer)));
}

bool begin_text(const Options *options)
{
    if (options->format != FORMAT_JSON)
        return true;
    print_to(stderr);
    return !options->yes && !options->dry_run;
}
