#include "health/pci_config.h"

#include "format/source.h"

#include <linux/pci_regs.h>

/* Capabilities are linked lists, which a broken device can close into a ring. */
enum { MAX_CAPABILITIES = 512 };

/* 0 past the end. */
static uint32_t field(Buffer config, size_t offset, size_t size)
{
    if (offset + size > config.length)
        return 0;
    return (uint32_t)little_endian((const unsigned char *)config.bytes + offset, size);
}

/* The IDs in the first four bytes will not do: a virtual function's read as ones. */
bool pci_config_answers(Buffer config, bool *answers)
{
    *answers = field(config, PCI_COMMAND, 4) != UINT32_MAX;
    return config.length >= PCI_COMMAND + 4;
}

static bool is_downstream_port(Buffer config)
{
    uint32_t at = field(config, PCI_CAPABILITY_LIST, 1);
    for (int i = 0; at && i < MAX_CAPABILITIES; i++) {
        if (field(config, at + PCI_CAP_LIST_ID, 1) == PCI_CAP_ID_EXP)
            return (field(config, at + PCI_EXP_FLAGS, 2) & PCI_EXP_FLAGS_TYPE) >> 4 ==
                   PCI_EXP_TYPE_DOWNSTREAM;
        at = field(config, at + PCI_CAP_LIST_NEXT, 1);
    }
    return false;
}

static uint32_t acs_control(Buffer config)
{
    uint32_t at = PCI_CFG_SPACE_SIZE;
    for (int i = 0; at >= PCI_CFG_SPACE_SIZE && i < MAX_CAPABILITIES; i++) {
        uint32_t header = field(config, at, 4);
        if (PCI_EXT_CAP_ID(header) == PCI_EXT_CAP_ID_ACS)
            return field(config, at + PCI_ACS_CTRL, 2);
        at = PCI_EXT_CAP_NEXT(header);
    }
    return 0;
}

bool pci_config_redirects(Buffer config, bool *redirects)
{
    *redirects = is_downstream_port(config) && acs_control(config) & (PCI_ACS_RR | PCI_ACS_CR);
    return config.length >= PCI_CFG_SPACE_SIZE;
}
