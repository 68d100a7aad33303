/* 64-bit little-endian ELF files: the header, sections, and what the loader reads. */
#pragma once

#include "format/source.h"

#include <elf.h>

typedef struct {
    Source *source;
    Elf64_Ehdr header;
} ElfFile;

typedef struct {
    uint64_t offset, size;
} Extent;

typedef struct {
    const char *library, *version;
} VersionNeed;

typedef struct {
    const char *interpreter, *soname, *rpath, *runpath; /* each NULL without one */
    Strings needed;
    List version_needs; /* VersionNeed, without the weak ones */
    Strings versions;   /* those that it defines */
    bool executable_stack;
    bool no_default_folders;
    /* Places in the file; 0 for a table that it lacks. */
    Extent strings;
    uint64_t symbols, gnu_hash, hash;
} ElfLinking;

bool elf_has_magic(Source *source);
/* False for a file that is ELF, but of 32 bits or big-endian. */
bool elf_is_supported(Source *source);
/* Reads the header alone. */
bool elf_open(ElfFile *file, Source *source, Error *error);
/* Sets the error to "NAME: damaged ELF file: CAUSE", and returns false. */
bool elf_damaged(const ElfFile *file, const char *cause, Error *error);

/* The extent is empty where there is no such section, or it has no bytes in the file. */
bool elf_find_section(const ElfFile *file, const char *name, Extent *extent, Error *error);
bool elf_read_linking(const ElfFile *file, ElfLinking *linking, Error *error);
/* A name from the dynamic string table, or NULL. */
const char *elf_string(const ElfFile *file, const ElfLinking *linking, uint64_t index);

/* Looks the name up through the hash table, whatever its version. */
bool elf_defines(const ElfFile *file, const ElfLinking *linking, const char *symbol);
/* The undefined symbols that are not weak. */
bool elf_read_imports(const ElfFile *file, const ElfLinking *linking, Strings *imports,
                      Error *error);
