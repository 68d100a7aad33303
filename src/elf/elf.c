#include "elf/elf.h"

enum { MAX_SECTIONS = 1 << 20, MAX_SECTION_NAME = 32 };

bool elf_has_magic(Source *source)
{
    return source_starts(source, 0, ELFMAG);
}

bool elf_is_supported(Source *source)
{
    unsigned char identity[EI_NIDENT];
    return !source_read(source, 0, identity, sizeof identity) ||
           (identity[EI_CLASS] != ELFCLASS32 && identity[EI_DATA] != ELFDATA2MSB);
}

bool elf_damaged(const ElfFile *file, const char *cause, Error *error)
{
    return error_set(error, "%s: damaged ELF file: %s", file->source->name, cause);
}

bool elf_open(ElfFile *file, Source *source, Error *error)
{
    file->source = source;
    if (!elf_has_magic(source))
        return error_set(error, "%s: not an ELF file", source->name);
    if (!source_read(source, 0, &file->header, sizeof file->header))
        return elf_damaged(file, "it ends within its header", error);
    const unsigned char *identity = file->header.e_ident;
    if (identity[EI_CLASS] != ELFCLASS64 || identity[EI_DATA] != ELFDATA2LSB)
        return error_set(error, "%s: not a 64-bit little-endian ELF file", source->name);
    return true;
}

static bool read_section(const ElfFile *file, uint64_t index, Elf64_Shdr *section)
{
    return source_read(file->source, file->header.e_shoff + index * sizeof *section, section,
                       sizeof *section);
}

/* The first section holds the two numbers where they are too large for the header. */
static bool read_section_names(const ElfFile *file, uint64_t *count, Elf64_Shdr *names)
{
    const Elf64_Ehdr *header = &file->header;
    Elf64_Shdr first;
    if (header->e_shentsize != sizeof first || !read_section(file, 0, &first))
        return false;
    *count = header->e_shnum ? header->e_shnum : first.sh_size;
    uint64_t index = header->e_shstrndx == SHN_XINDEX ? first.sh_link : header->e_shstrndx;
    return *count <= MAX_SECTIONS && index < *count &&
           source_holds(file->source, header->e_shoff, *count * sizeof first) &&
           read_section(file, index, names) &&
           source_holds(file->source, names->sh_offset, names->sh_size);
}

bool elf_find_section(const ElfFile *file, const char *name, Extent *extent, Error *error)
{
    Elf64_Shdr names, section;
    char found[MAX_SECTION_NAME];
    size_t size = strnlen(name, sizeof found - 1) + 1;
    uint64_t count;
    *extent = (Extent){0};
    if (!file->header.e_shoff)
        return true;
    if (!read_section_names(file, &count, &names))
        return elf_damaged(file, "its table of sections is cut off or invalid", error);
    for (uint64_t i = 1; i < count && read_section(file, i, &section); i++) {
        if (section.sh_type == SHT_NOBITS || section.sh_name + size > names.sh_size ||
            !source_read(file->source, names.sh_offset + section.sh_name, found, size) ||
            memcmp(found, name, size) != 0)
            continue;
        if (!source_holds(file->source, section.sh_offset, section.sh_size))
            return elf_damaged(file, text_format("%s lies past its end", name), error);
        *extent = (Extent){section.sh_offset, section.sh_size};
        break;
    }
    return true;
}
