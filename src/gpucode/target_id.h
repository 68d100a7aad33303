/* The ways in which files spell a GPU target. */
#pragma once

#include "elf/elf.h"

/* Whether it has the form of gfx90a:xnack-, gfx11-generic or amdgcnspirv. */
bool target_id_is_valid(const char *id);
/* gfx90a:xnack- for Kernels.so-000-gfx90a-xnack-.hsaco; NULL for a name without a target. */
const char *target_id_in_file_name(const char *name);
/* From the header of an AMDGPU ELF file. */
const char *target_id_of_code_object(const ElfFile *file, Error *error);
