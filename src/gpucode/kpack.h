/* kpack, in which AMD's newer builds keep GPU code apart from the library, one file a target. */
#pragma once

#include "elf/elf.h"

#define KPACK_SECTION ".rocm_kpack_ref"
#define KPACK_MAGIC "KPAK"
#define KPACK_PLACEHOLDER "@GFXARCH@"

/* The archives that a library's KPACK_SECTION names, relative to its folder. */
bool kpack_read_marker(Source *source, Extent marker, Strings *paths, Error *error);
/* Adds the targets that an archive's own table lists. */
bool kpack_read_targets(Source *source, Strings *targets, Error *error);
