/* Where glibc's loader looks for a library, and what it makes of a file there. */
#pragma once

#include "base/map.h"
#include "elf/elf.h"
#include "elf/ld_cache.h"

typedef struct {
    const char *damage; /* why the loader would stop at it, or NULL */
    bool is_elf;
    ElfLinking linking;
} LibraryFile;

/* NULL where the loader would look further: absent, closed to us, or of another architecture. One
 * file gives one pointer, whatever its name, until it changes. */
const LibraryFile *library_file(const char *path);

typedef struct {
    Strings environment;
    Strings default_folders;
    Strings levels; /* the glibc-hwcaps names that this CPU has, best first */
    LdCache cache;
    const char *cache_damage;
    Map places; /* from a folder to the Strings that it stands for */
} LibrarySearch;

LibrarySearch *search_start(Strings environment);
/* With $ORIGIN, $LIB and $PLATFORM filled in, and absolute. NULL where one of them is unknown. */
const char *search_expand(const LibrarySearch *search, const char *path, const char *origin);
/* The folders of an RPATH or a RUNPATH, and those of LD_LIBRARY_PATH. */
Strings search_folders(const LibrarySearch *search, const char *list, const char *origin);
Strings search_library_path(const LibrarySearch *search, const char *origin);

/* Both give a path for which library_file is not NULL, or NULL. */
const char *search_in(LibrarySearch *search, Strings folders, const char *name);
const char *search_system(LibrarySearch *search, const char *name, bool no_default_folders);
