/* The editor on any script: it ends, and a second edit changes nothing. */
#include "shell/variable_edit.h"
#include "base/arena.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ArenaMark mark = arena_mark();
    FOR_EACH_TEXT (path, STRINGS("/.bashrc", "/config.fish", "/a.service")) {
        VariableEdit edit = {
            .path = path, .name = "V", .value = size % 2 ? "1" : NULL, .current = "0"};
        Buffer content = {0};
        buffer_add_bytes(&content, data, size);
        if (!variable_edit(&edit, &content, NULL))
            continue;
        const char *once = text_copy(buffer_text(&content));
        if (variable_edit(&edit, &content, NULL) && !text_equal(once, buffer_text(&content)))
            abort();
    }
    arena_release(mark);
    return 0;
}
