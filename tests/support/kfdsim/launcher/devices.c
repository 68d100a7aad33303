/* The PCI devices in /sys, with their DRM nodes and sensors. */
#include "launcher/launcher.h"

#include <stdio.h>
#include <string.h>

static void put_drm_node(const char *pci, const char *name, unsigned minor)
{
    char dir[256];
    snprintf(dir, sizeof dir, "%s/drm/%s", pci, name);
    put(dir, "dev", "226:%u", minor);
    link_to(text("../../../%s", strrchr(pci, '/') + 1), text("%s/device", dir));
    link_to(text("../..%s", dir + strlen("/sys")), text("/sys/class/drm/%s", name));
    link_to(text("../..%s", dir + strlen("/sys")), text("/sys/dev/char/226:%u", minor));
}

static void put_identity(const char *pci, const char *slot, unsigned i)
{
    const struct model *m = machine.gpu[i];
    put(pci, "vendor", "0x1002");
    put(pci, "device", "0x%04x", m->device);
    put(pci, "revision", "0x%02x", m->revision);
    put(pci, "class", "0x030000");
    put(pci, "subsystem_vendor", "0x1002");
    put(pci, "subsystem_device", "0x0000");
    put(pci, "uevent", "DRIVER=amdgpu\nPCI_CLASS=30000\nPCI_ID=1002:%04X\nPCI_SLOT_NAME=%s",
        m->device, slot);
    put(pci, "product_name", "%s (simulated)", m->name);
    put(pci, "vbios_version", "113-KFDSIM");
    put(pci, "unique_id", "%016x", 0x51000 + i);
    put(pci, "current_link_width", "16");
    put(pci, "max_link_width", "16");
    put(pci, "current_link_speed", "16.0 GT/s PCIe");
    put(pci, "max_link_speed", "16.0 GT/s PCIe");
}

static void put_usage(const char *pci, const struct model *m)
{
    unsigned long long vram = (unsigned long long)m->vram_mib << 20;
    put(pci, "gpu_busy_percent", "3");
    put(pci, "mem_info_vram_total", "%llu", vram);
    put(pci, "mem_info_vis_vram_total", "%llu", machine.small_bar ? 256ull << 20 : vram);
    put(pci, "mem_info_vram_used", "%u", 16u << 20);
    put(pci, "mem_info_gtt_total", "%llu", 8ull << 30);
    put(pci, "mem_info_gtt_used", "%u", 32u << 20);
    put(pci, "pp_dpm_sclk", "0: 500Mhz \n1: 700Mhz *\n2: 2400Mhz ");
    put(pci, "pp_dpm_mclk", "0: 96Mhz *\n1: 875Mhz ");
}

static void put_sensors(const char *hwmon, const struct model *m)
{
    put(hwmon, "name", "amdgpu");
    put(hwmon, "temp1_label", "edge");
    put(hwmon, "temp1_input", "41000");
    put(hwmon, "in0_label", "vddgfx"); /* rsmi_init 5.2 fails without it */
    put(hwmon, "in0_input", "750");
    put(hwmon, "power1_average", "17000000");
    put(hwmon, "freq1_label", "sclk");
    put(hwmon, "freq1_input", "700000000");
    if (m->apu_sensors)
        return;
    put(hwmon, "power1_cap", "120000000");
    put(hwmon, "temp2_label", "junction");
    put(hwmon, "temp2_input", "45000");
    put(hwmon, "temp3_label", "mem");
    put(hwmon, "temp3_input", "44000");
    put(hwmon, "freq2_label", "mclk");
    put(hwmon, "freq2_input", "96000000");
    put(hwmon, "fan1_input", "800");
}

void put_device(unsigned i)
{
    char slot[16], pci[64], hwmon[128], name[32];
    snprintf(slot, sizeof slot, "0000:%02x:00.0", (FIRST_BUS + i) & 0xff);
    snprintf(pci, sizeof pci, "/sys/devices/pci0000:00/%s", slot);
    snprintf(hwmon, sizeof hwmon, "%s/hwmon/hwmon%u", pci, i);

    put_identity(pci, slot, i);
    put_usage(pci, machine.gpu[i]);
    put_sensors(hwmon, machine.gpu[i]);
    link_to("../../../bus/pci", text("%s/subsystem", pci));
    link_to("../../../bus/pci/drivers/amdgpu", text("%s/driver", pci));
    link_to(text("../../..%s", pci + strlen("/sys")), text("/sys/bus/pci/devices/%s", slot));
    link_to(text("../../../..%s", pci + strlen("/sys")),
            text("/sys/bus/pci/drivers/amdgpu/%s", slot));
    link_to(text("../..%s", hwmon + strlen("/sys")), text("/sys/class/hwmon/hwmon%u", i));

    snprintf(name, sizeof name, "card%u", i);
    put_drm_node(pci, name, i);
    snprintf(name, sizeof name, "renderD%u", 128 + i);
    put_drm_node(pci, name, 128 + i);
}
