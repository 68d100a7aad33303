#include "repo/listing.h"

#include "base/arena.h"
#include "base/text.h"
#include "repo/sources.h"
#include "repo/url.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* All the text that a server chooses: its listings, its redirects and a package's sources. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ArenaMark mark = arena_mark();
    const char *text = text_slice((const char *)data, size);
    Listing listing;
    List sources = {0};
    if (listing_parse("https://127.0.0.1/index/", text, size, &listing, NULL))
        FOR_EACH_TEXT (name, listing.names)
            if (strpbrk(name, "/\\?#%: ") || name[0] == '.')
                abort();
    url_may_fetch(text, text, NULL);
    FOR_EACH_TEXT (
        path, STRINGS("etc/apt/a.list", "etc/apt/a.sources", "etc/a.repo", "etc/amdgpu-setup.conf"))
        sources_parse(path, text, &sources);
    arena_release(mark);
    return 0;
}
