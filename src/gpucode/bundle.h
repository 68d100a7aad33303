/* Clang's offload bundles, plain or compressed. Only the table at the start of each is read. */
#pragma once

#include "elf/elf.h"

bool bundle_starts_at(Source *source, uint64_t offset);
/* Adds the target IDs of the bundles that fill the extent, with zeros between them. */
bool bundles_read(Source *source, Extent extent, Strings *targets, Error *error);
/* The same for a file whose sections cannot be looked up first, as in a stream: a bundle is taken
 * wherever one starts a page. `found` says whether any did. */
bool bundles_scan(Source *source, Strings *targets, bool *found, Error *error);
