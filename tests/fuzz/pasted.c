#include "format/pasted.h"
#include "base/arena.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* The first line is also the pattern. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    ArenaMark mark = arena_mark();
    char *copy = text_slice((const char *)bytes, size);
    const char *pattern = text_copy(text_before(copy, "\n"));
    Pasted pasted = pasted_clean(copy, size);
    const char *line = pasted_find(&pasted, pattern);
    if (strlen(pasted.text) != pasted.length || strlen(pasted.folded) != pasted.length ||
        (line && line != pasted.text && line[-1] != '\n'))
        abort();
    arena_release(mark);
    return 0;
}
