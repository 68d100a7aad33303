#include "base/embedded.h"

#include "base/text.h"

const EmbeddedFile *embedded_find(const char *name)
{
    for (const EmbeddedFile *file = embedded_files; file->name; file++)
        if (text_equal(file->name, name))
            return file;
    return NULL;
}
