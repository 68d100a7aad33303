"""The GPU and its kernel driver."""

from case import case
from common import OVERRIDE, SETS_OVERRIDE, ubuntu
from distros import distro
from hardware import add_drm, add_gpu, add_pci, load_amdgpu
from software import debian_rocm, dkms, fedora_rocm, rocm


@case("gpu.none", never="^(add-to-group|set-env|install)")
def driver_no_amd_gpu():
    m = distro("ubuntu 24.04")
    add_drm(m, add_pci(m, 0x8086, 0xA780, 0x030000, "i915", 0))
    return m


@case("driver.blacklisted", action="/etc/modprobe.d/blacklist-amdgpu.conf")
def driver_blacklisted():
    m = ubuntu("rx7900xtx", driver="")
    m.files["/etc/modprobe.d/blacklist-amdgpu.conf"] = "blacklist amdgpu\n"
    return m


@case("driver.blacklisted", action="^remove-kernel-param modprobe.blacklist")
def driver_blacklisted_on_command_line():
    m = ubuntu("rx6800xt", driver="")
    m.boot_with("modprobe.blacklist=amdgpu")
    return m


@case("driver.nomodeset", action="^remove-kernel-param nomodeset", source="HSAFoundation/HSA-Drivers-Linux-AMD#5")
def driver_nomodeset():
    m = ubuntu("rx7900xtx", driver="")
    m.boot_with("nomodeset")
    return m


@case("driver.firmware-missing", action="^install-package firmware-amd-graphics", source="NixOS/nixpkgs#122776")
def driver_firmware_missing():
    m = distro("debian 13")
    load_amdgpu(m)
    add_gpu(m, "rx6700xt", driver="")
    debian_rocm(m, "6.4")
    m.export(OVERRIDE, "10.3.0")
    m.uninstall("firmware-amd-graphics")
    m.log += [
        "amdgpu 0000:03:00.0: Direct firmware load for amdgpu/navy_flounder_sos.bin failed with error -2",
        "amdgpu 0000:03:00.0: amdgpu: Fatal error during GPU init",
    ]
    return m


@case("driver.kernel-too-old", source="ROCm/gpuaidev#34")
def driver_kernel_too_old():
    m = ubuntu("rx9070xt", driver="", kernel="6.8.0-55-generic")
    load_amdgpu(m)
    m.log.append("amdgpu 0000:03:00.0: amdgpu: Failed to add gfx ip block(GC_HWIP:0xc000100)")
    return m


@case("driver.dkms-failed", also="driver.blacklisted|rocm.half-installed", action="blacklist-amdgpu", source="ROCm#6193")
def driver_dkms_failed():
    m = distro("ubuntu 24.04", kernel="6.17.0-14-generic")
    dkms(m, "6.12.12.60401", built_for="")
    m.packages["amdgpu-dkms"].status = "install ok half-configured"
    add_gpu(m, "rx7900xtx", driver="")
    m.files["/etc/modprobe.d/blacklist-amdgpu.conf"] = "blacklist amdgpu\n"
    rocm(m, "6.4.1")
    return m


@case("driver.secure-boot", source="ROCm#4328")
def driver_secure_boot():
    m = distro("ubuntu 24.04", kernel="6.11.0-26-generic")
    dkms(m, "6.12.12.60401", m.kernel)
    add_gpu(m, "rx7900xtx", driver="")
    rocm(m, "6.4.1")
    m.files["/sys/firmware/efi/efivars/SecureBoot-8be4df61-93ca-11d2-aa0d-00e098032b8c"] = b"\6\0\0\0\1"
    m.files["/sys/kernel/security/lockdown"] = "none [integrity] confidentiality\n"
    m.log.append("Loading of module with unavailable key is rejected")
    return m


@case("driver.vfio", source="isc30/ryzen-gpu-passthrough-proxmox#84")
def driver_vfio():
    m = ubuntu("rx6800xt", driver="vfio-pci", desktop=False)
    m.files["/etc/modprobe.d/vfio.conf"] = "options vfio-pci ids=1002:73bf,1002:ab28\n"
    return m


@case("driver.module-missing", action="^install-package linux-modules-extra-6.8.0-1021-aws")
def driver_cloud_kernel():
    m = ubuntu("mi210", driver="", kernel="6.8.0-1021-aws", desktop=False)
    m.remove(f"/usr/lib/modules/{m.kernel}/kernel")
    m.files[f"/usr/lib/modules/{m.kernel}/modules.dep"] = ""
    return m


@case("gpu.pcie-atomics", never=SETS_OVERRIDE)
def driver_skipped_for_atomics():
    m = distro("ubuntu 22.04")
    add_gpu(m, "rx580", kfd=False)
    rocm(m, "5.7.1")
    m.log.append("kfd kfd: amdgpu: skipped device 1002:67df, PCI rejects atomics 730<0")
    return m


@case("gpu.too-old", never=SETS_OVERRIDE, source="ROCm#1864")
def driver_polaris_on_rocm7():
    return ubuntu("rx580", version="7.1.1")


@case("driver.bad-firmware", source="ROCm#5724")
def driver_mes_0x83():
    m = distro("fedora 43")
    folder = add_gpu(m, "880m")
    fedora_rocm(m, "6.4.4")
    m.files[f"{folder}/fw_version/mes_fw_version"] = "0x00000083\n"
    m.packages["amd-gpu-firmware"].version = "20251125-1"
    m.log.append("amdgpu 0000:03:00.0: amdgpu: [gfxhub] page fault (src_id:0 ring:153 vmid:8 pasid:32771)")
    return m


@case("rocm.kernel-mismatch", source="ROCm/TheRock#2991")
def driver_strix_halo_new_kernel_old_rocm():
    m = distro("ubuntu 24.04", kernel="6.17.0-19-generic", ram_gib=128)
    add_gpu(m, "8060s", cwsr_size=19185664, ctl_stack_size=16384)
    rocm(m, "7.1.1")
    return m


@case("gpu.apu-memory", action=r"\bttm\b.*pages_limit|/ttm\.conf", source="ROCm#5595")
def driver_misspelt_gtt_size():
    m = distro("ubuntu 24.04", kernel="6.17.0-19-generic", ram_gib=128)
    add_gpu(m, "8060s", cwsr_size=19185664, ctl_stack_size=16384)
    rocm(m, "7.2.1")
    m.boot_with("amdgpu.gtt_size=122880")
    return m


@case("driver.not-loaded", action="^load-module amdgpu")
def driver_just_not_loaded():
    return ubuntu("mi210", driver="", desktop=False)


@case("driver.kfd-missing")
def driver_built_without_kfd():
    m = ubuntu("rx7900xtx")
    m.remove("/dev/kfd", "/sys/class/kfd", "/sys/devices/virtual/kfd")
    m.files[f"/boot/config-{m.kernel}"] = "CONFIG_DRM_AMDGPU=m\n# CONFIG_HSA_AMD is not set\n"
    m.log = None
    return m
