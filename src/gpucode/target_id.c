#include "gpucode/target_id.h"

#include "base/arena.h"

enum {
    MAX_ID = 64,
    PROCESSOR_BITS = 0xff,
    XNACK_SHIFT = 8,
    SRAMECC_SHIFT = 10,
    ABI_VERSION_4 = 2,
};

/* By EF_AMDGPU_MACH, as of LLVM 22. */
/* clang-format off */
static const char *const processors[] = {
    [0x20] = "600", [0x21] = "601", [0x22] = "700", [0x23] = "701", [0x24] = "702",
    [0x25] = "703", [0x26] = "704", [0x28] = "801", [0x29] = "802", [0x2a] = "803",
    [0x2b] = "810", [0x2c] = "900", [0x2d] = "902", [0x2e] = "904", [0x2f] = "906",
    [0x30] = "908", [0x31] = "909", [0x32] = "90c", [0x33] = "1010", [0x34] = "1011",
    [0x35] = "1012", [0x36] = "1030", [0x37] = "1031", [0x38] = "1032", [0x39] = "1033",
    [0x3a] = "602", [0x3b] = "705", [0x3c] = "805", [0x3d] = "1035", [0x3e] = "1034",
    [0x3f] = "90a", [0x40] = "940", [0x41] = "1100", [0x42] = "1013", [0x43] = "1150",
    [0x44] = "1103", [0x45] = "1036", [0x46] = "1101", [0x47] = "1102", [0x48] = "1200",
    [0x49] = "1250", [0x4a] = "1151", [0x4b] = "941", [0x4c] = "942", [0x4e] = "1201",
    [0x4f] = "950", [0x51] = "9-generic", [0x52] = "10-1-generic", [0x53] = "10-3-generic",
    [0x54] = "11-generic", [0x55] = "1152", [0x58] = "1153", [0x59] = "12-generic",
    [0x5a] = "1251", [0x5f] = "9-4-generic",
};
/* clang-format on */

static const char *after_processor(const char *id)
{
    size_t digits = strspn(id, "0123456789-");
    if (digits && text_starts(id + digits, "generic"))
        return id + digits + strlen("generic");
    digits = strspn(id, "0123456789abcdef");
    return digits >= 3 ? id + digits : NULL;
}

bool target_id_is_valid(const char *id)
{
    if (text_equal(id, "amdgcnspirv"))
        return true;
    const char *rest =
        text_starts(id, "gfx") && strlen(id) <= MAX_ID ? after_processor(id + 3) : NULL;
    while (rest && *rest == ':') {
        rest += 1 + strspn(rest + 1, "abcdefghijklmnopqrstuvwxyz");
        rest = *rest == '+' || *rest == '-' ? rest + 1 : NULL;
    }
    return rest && !*rest;
}

const char *target_id_in_file_name(const char *name)
{
    const char *id = NULL;
    for (const char *next = name; (next = strstr(next, "gfx")); next++)
        id = next;
    if (!id)
        return NULL;
    id = text_replace(text_before(id, "."), "-xnack", ":xnack");
    id = text_replace(id, "-sramecc", ":sramecc");
    return target_id_is_valid(id) ? id : NULL;
}

/* The settings are: unsupported, any, off and on. */
static const char *feature(const char *name, unsigned setting)
{
    return setting & 2 ? text_format(":%s%c", name, setting & 1 ? '+' : '-') : "";
}

const char *target_id_of_code_object(const ElfFile *file, Error *error)
{
    unsigned flags = file->header.e_flags, processor = flags & PROCESSOR_BITS;
    if (processor >= COUNT(processors) || !processors[processor]) {
        error_set(error, "%s: code for the unknown processor 0x%x", file->source->name, processor);
        return NULL;
    }
    /* Before version 4 a feature has one bit, which cannot tell "off" from "unsupported". */
    if (file->header.e_ident[EI_ABIVERSION] < ABI_VERSION_4)
        return text_format("gfx%s%s%s", processors[processor], flags & 0x200 ? ":sramecc+" : "",
                           flags & 0x100 ? ":xnack+" : "");
    return text_format("gfx%s%s%s", processors[processor],
                       feature("sramecc", flags >> SRAMECC_SHIFT),
                       feature("xnack", flags >> XNACK_SHIFT));
}
