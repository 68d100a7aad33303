#include "base/arena.h"
#include "history/logs.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const LogFormat formats[] = {LOG_DPKG, LOG_PACMAN, LOG_ZYPPER, LOG_CONDA};
    ArenaMark mark = arena_mark();
    for (size_t i = 0; i < COUNT(formats); i++) {
        History history = {.patterns = STRINGS("*")};
        Buffer text = {0};
        buffer_add_bytes(&text, data, size);
        log_parse(&history, formats[i], &text, NULL);
        FOR_EACH (const Change, change, history.changes)
            change_kind(change);
    }
    arena_release(mark);
    return 0;
}
