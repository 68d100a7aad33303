"""Why amdgpu does not drive a GPU, in many spellings, and what only looks like a reason."""

from case import case, each
from common import fedora, ubuntu
from derivatives import DERIVATIVES, derivative, use_yum_repository
from distros import distro
from hardware import add_gpu, add_pci, load_amdgpu
from machine import Link
from software import dkms, rocm

BLOCKERS = "driver.blacklisted driver.nomodeset driver.firmware-missing driver.kernel-too-old driver.module-missing"
SECURE_BOOT = "/sys/firmware/efi/efivars/SecureBoot-8be4df61-93ca-11d2-aa0d-00e098032b8c"
NO_ROOM = "pci 0000:03:00.0: BAR 0 [mem size 0x800000000 64bit pref]: can't assign; no space"


def unbound(gpu="rx7900xtx", **traits):
    return ubuntu(gpu, driver="", **traits)


def with_dkms(built, driver, kernel="6.11.0-26-generic"):
    m = distro("ubuntu 24.04", kernel=kernel)
    dkms(m, "6.12.12.60401", m.kernel if built is True else built)
    add_gpu(m, "rx7900xtx", driver=driver)
    rocm(m, "6.4.1")
    return m


def in_tree_took_over(m):
    m.remove("/sys/module/amdgpu/version", "/sys/module/amdttm")
    m.modules[m.modules.index("amdttm")] = "ttm"
    m.files["/sys/module/ttm/parameters/pages_limit"] = "4194304\n"
    return m


@each(
    {
        "install-false": ("/etc/modprobe.d/gpu.conf", "install amdgpu /bin/false\n"),
        "install-true": ("/etc/modprobe.d/gpu.conf", "install amdgpu /usr/bin/true\n"),
        "among-others": ("/etc/modprobe.d/gpu.conf", "blacklist pcspkr\n\tblacklist \t amdgpu  \nblacklist radeon"),
        "continued-line": ("/etc/modprobe.d/gpu.conf", "blacklist \\\n amdgpu\n"),
        "trailing-comment": ("/etc/modprobe.d/gpu.conf", "blacklist amdgpu # added by gpu operator\n"),
        "in-usr-lib": ("/usr/lib/modprobe.d/gpu.conf", "blacklist amdgpu\n"),
        "in-run": ("/run/modprobe.d/gpu.conf", "blacklist amdgpu\n"),
    },
    "driver.blacklisted", action=r"/modprobe\.d/gpu\.conf", near="driver.not-loaded",
)  # fmt: skip
def driver_blocked(row):
    m = unbound()
    m.files[row[0]] = row[1]
    return m


@each(
    {"list": "modprobe.blacklist=nouveau,amdgpu", "dracut": "rd.driver.blacklist=amdgpu,radeon", "kernel": "module_blacklist=amdgpu"},
    "driver.blacklisted", action="^remove-kernel-param .*blacklist",
)  # fmt: skip
def driver_blocked_at_boot(parameter):
    m = unbound()
    m.boot_with(parameter)
    return m


@each(
    {
        "comment": {"/etc/modprobe.d/gpu.conf": "  # blacklist amdgpu\n"},
        "other-module": {"/etc/modprobe.d/gpu.conf": "blacklist amdgpu_foo\nblacklist radeon\n"},
        "backup-file": {"/etc/modprobe.d/gpu.conf.bak": "blacklist amdgpu\n"},
        "hidden-file": {"/usr/lib/modprobe.d/gpu.conf": "blacklist amdgpu\n", "/etc/modprobe.d/gpu.conf": ""},
        "masked-file": {"/usr/lib/modprobe.d/gpu.conf": "blacklist amdgpu\n", "/etc/modprobe.d/gpu.conf": Link("/dev/null")},
        "install-that-loads": {"/etc/modprobe.d/gpu.conf": "install amdgpu /sbin/modprobe --ignore-install amdgpu\n"},
        "firmware-in-updates": {"/usr/lib/firmware/updates/amdgpu/gc_11_0_0_me.bin": "\0"},
    },
    "driver.not-loaded", action="^load-module amdgpu", near=BLOCKERS,
)  # fmt: skip
def driver_unbound_despite(files):
    m = unbound()
    m.files |= files
    return m


@each(
    {"modeset-0": "amdgpu.modeset=0", "longer-word": "xnomodeset", "other-list": "modprobe.blacklist=amdgpu_foo,nouveau"},
    "driver.not-loaded", near=BLOCKERS,
)  # fmt: skip
def driver_unbound_with(parameter):
    m = unbound()
    m.boot_with(parameter)
    return m


@case(near="driver.blacklisted driver.not-loaded")
def healthy_blacklisted_but_loaded():
    m = ubuntu("mi210", desktop=False)
    m.files["/etc/modprobe.d/blacklist-amdgpu.conf"] = "blacklist amdgpu\n"
    return m


@case(near="driver.nomodeset")
def healthy_nomodeset_overridden():
    m = ubuntu("rx7900xtx")
    m.boot_with("nomodeset amdgpu.modeset=1")
    return m


@case(near="driver.nomodeset")
def healthy_nomodeset_spares_accelerators():
    m = ubuntu("mi300x", desktop=False)
    m.boot_with("nomodeset")
    return m


@case("driver.nomodeset", action="^remove-kernel-param nomodeset", near="override.needed access.group-missing")
def driver_nomodeset_loaded_yet_unbound():
    m = unbound("rx6600")
    load_amdgpu(m)
    m.boot_with("nomodeset")
    m.leave("render")
    m.log.append("amdgpu 0000:03:00.0: probe with driver amdgpu failed with error -22")
    return m


@case("driver.nomodeset", "driver.blacklisted")
def driver_blocked_twice():
    m = unbound()
    m.boot_with("nomodeset")
    m.files["/etc/modprobe.d/gpu.conf"] = "blacklist amdgpu\n"
    return m


@case("driver.nomodeset|kernel.reboot-pending", action="^reboot")
def driver_nomodeset_removed_but_not_rebooted():
    m = unbound()
    m.cmdline.append("nomodeset")
    return m


@each({name: name for name in DERIVATIVES}, "driver.nomodeset", action="nomodeset", args="--for graphics")
def driver_nomodeset_on(name):
    m = derivative(name)
    add_gpu(m, "rx6800xt", driver="")
    m.boot_with("nomodeset")
    return m


def without_firmware(m):
    load_amdgpu(m)
    add_gpu(m, "rx7700xt", driver="")
    m.uninstall(*[name for name in m.packages if "firmware" in name])
    m.log = None
    return m


@case("driver.firmware-missing", action="^install-package amd-gpu-firmware ", args="--for graphics")
def driver_no_firmware_on_nobara():
    return without_firmware(derivative("nobara"))


@case("driver.firmware-missing", action="^install-package linux-firmware", args="--for graphics")
def driver_no_firmware_on_cachyos():
    return without_firmware(derivative("cachyos"))


@case("driver.firmware-missing", action="^install-package kernel-firmware-amdgpu ", args="--for graphics")
def driver_no_firmware_on_tumbleweed():
    return without_firmware(derivative("tumbleweed"))


@case("driver.firmware-missing", action="^install-package linux-firmware")
def driver_firmware_predates_the_chip():
    m = unbound("rx9070xt")
    load_amdgpu(m)
    m.remove("/usr/lib/firmware/amdgpu/gc_12_0_1")
    m.log = None
    return m


@case("driver.firmware-missing", action="^rebuild-initramfs")
def driver_firmware_not_in_the_initramfs():
    m = unbound()
    load_amdgpu(m)
    m.log.append("amdgpu 0000:03:00.0: Direct firmware load for amdgpu/psp_13_0_0_sos.bin failed with error -2")
    return m


@case("driver.not-loaded", near="driver.firmware-missing gpu.bar-unassigned", says="BIOS ROM")
def driver_probe_failed_beside_other_noise():
    m = unbound()
    load_amdgpu(m)
    m.log += [
        "iwlwifi 0000:05:00.0: Direct firmware load for iwlwifi-ty-a0-gf-a0-89.ucode failed with error -2",
        NO_ROOM.replace("03:00.0", "05:00.0"),
        "amdgpu 0000:03:00.0: amdgpu: Unable to locate a BIOS ROM",
        "amdgpu 0000:03:00.0: amdgpu: Fatal error during GPU init",
    ]
    return m


@case(near="driver.firmware-missing gpu.bar-unassigned gpu.pcie-atomics gpu.faults driver.secure-boot")
def healthy_alarming_log():
    m = ubuntu("rx7900xtx")
    m.log += [
        NO_ROOM,
        "amdgpu 0000:03:00.0: Direct firmware load for amdgpu/gc_11_0_0_mes_2.bin failed with error -2",
        "amdgpu 0000:03:00.0: amdgpu: PCIE atomic ops is not supported",
        "amdkcl: module verification failed: signature and/or required key missing - tainting kernel",
        "amdgpu 0000:03:00.0: amdgpu: ring gfx_0.0.0 uses VM inv eng 0 on hub 0",
        "BUG: unable to handle page fault for address: ffffffffc0a01000",
        "i915 0000:00:02.0: [drm] GPU reset begin",
    ]
    return m


@each({"new-wording": NO_ROOM, "old-wording": "pci 0000:03:00.0: BAR 0: no space for [mem size 0x800000000 64bit pref]"}, "gpu.bar-unassigned", says="(?i)above 4G")
def driver_no_room_for_the_bar(line):
    m = unbound("mi100", desktop=False)
    load_amdgpu(m)
    m.log += [line, "amdgpu 0000:03:00.0: amdgpu: Fatal error during GPU init"]
    return m


@case("driver.kernel-too-old", also="graphics.mesa-too-old")
def driver_kernel_too_old_and_no_log():
    m = distro("debian 12", desktop=False)
    load_amdgpu(m)
    add_gpu(m, "rx9070xt", driver="")
    rocm(m, "6.4.1")
    m.log = None
    return m


@case("driver.not-loaded", near="driver.kernel-too-old")
def driver_rhel_kernel_is_newer_than_its_number():
    m = derivative("rhel", desktop=False)
    add_gpu(m, "mi300x", driver="")
    rocm(m, "6.4.1")
    use_yum_repository(m, "rocm/el9/6.4.1/main")
    return m


@case("driver.blacklisted", near="driver.kernel-too-old driver.dkms-failed")
def driver_dkms_is_newer_than_the_kernel():
    m = distro("ubuntu 22.04", kernel="5.15.0-140-generic", desktop=False)
    dkms(m, "6.12.12.60401", m.kernel)
    add_gpu(m, "mi300x", driver="")
    rocm(m, "6.4.1")
    m.files["/etc/modprobe.d/blacklist-amdgpu.conf"] = "blacklist amdgpu\n"
    return m


@case("driver.module-missing", action="^install-package kernel-modules")
def driver_fedora_without_kernel_modules():
    m = fedora()
    add_gpu(m, "rx7700xt", driver="")
    m.remove(f"/usr/lib/modules/{m.kernel}/kernel")
    m.files[f"/usr/lib/modules/{m.kernel}/modules.dep"] = "kernel/drivers/gpu/drm/amd/amdxcp/amdxcp.ko.xz:\n"
    return m


@case("driver.dkms-failed", severity="warning", near="rocm.half-installed")
def driver_dkms_failed_but_in_tree_took_over():
    m = in_tree_took_over(with_dkms("", "amdgpu", "6.17.0-14-generic"))
    m.packages["amdgpu-dkms"].status = "install ok half-configured"
    return m


@case("driver.dkms-failed", severity="error")
def driver_dkms_built_for_the_previous_kernel():
    return with_dkms("6.8.0-55-generic", "")


@case(near="driver.dkms-failed rocm.driver-mismatch")
def healthy_dkms_removed_with_leftovers():
    m = ubuntu("rx7900xtx")
    m.install("amdgpu-dkms", "1:6.3.6.60002-1718217.22.04", {})
    m.packages["amdgpu-dkms"].status = "deinstall ok config-files"
    m.files["/var/lib/dkms/amdgpu"] = None
    return m


@case(near="driver.secure-boot")
def healthy_secure_boot_with_an_enrolled_key():
    m = with_dkms(True, "amdgpu")
    m.files[SECURE_BOOT] = b"\6\0\0\0\1"
    return m


@case("driver.secure-boot")
def driver_secure_boot_and_no_log():
    m = with_dkms(True, "")
    m.files[SECURE_BOOT] = b"\6\0\0\0\1"
    m.log = None
    return m


@case("driver.secure-boot")
def driver_secure_boot_known_from_the_log():
    m = with_dkms(True, "")
    m.log.append("Loading of unsigned module is rejected")
    return m


@case("driver.not-loaded", near="driver.secure-boot driver.dkms-failed")
def driver_dkms_with_secure_boot_off():
    m = with_dkms(True, "")
    m.files[SECURE_BOOT] = b"\6\0\0\0\0"
    return m


@case("driver.not-loaded", near="driver.secure-boot")
def driver_in_tree_under_secure_boot():
    m = unbound()
    m.files[SECURE_BOOT] = b"\6\0\0\0\1"
    return m


@case("driver.vfio", never="^(remove-kernel-param|edit-file|disable-file)", says="vfio-pci.ids")
def driver_vfio_on_the_command_line():
    m = ubuntu("rx7900xtx", driver="vfio-pci", desktop=False)
    m.boot_with("vfio-pci.ids=1002:744c,1002:ab30")
    return m


@case("driver.vfio")
def driver_vfio_with_the_usual_blacklist():
    m = ubuntu("rx6800xt", driver="vfio-pci", desktop=False)
    m.files["/etc/modprobe.d/vfio.conf"] = "blacklist amdgpu\noptions vfio-pci ids=1002:73bf\n"
    return m


@case(near="kernel.iommu override.needed")
def healthy_second_gpu_given_to_vfio():
    m = ubuntu("rx7900xtx")
    add_gpu(m, "rx6600", driver="vfio-pci")
    return m


@case(near="driver.vfio")
def healthy_nvidia_card_given_to_vfio():
    m = ubuntu("rx7900xtx")
    add_pci(m, 0x10DE, 0x2684, 0x030000, "vfio-pci", 0x21)
    return m


@case("driver.firmware-missing", "override.needed")
def driver_one_gpu_unbound_and_one_without_code():
    m = ubuntu("rx6600")
    add_gpu(m, "rx9070xt", driver="")
    m.remove("/usr/lib/firmware/amdgpu/gc_12_0_1")
    return m


@case(args="--for graphics", near="driver.radeon driver.kfd-missing")
def healthy_southern_islands_on_amdgpu():
    m = ubuntu(version="")
    add_gpu(m, "hd7870", kfd=False)
    m.boot_with("radeon.si_support=0 amdgpu.si_support=1")
    return m


@case("gpu.too-old", also="driver.radeon", never="^(set-env|install-rocm|load-module)")
def driver_southern_islands_for_compute():
    return ubuntu("hd7870", driver="radeon")


@case("driver.radeon", action="amdgpu.*cik_support=1", never="si_support", args="--for graphics")
def driver_sea_islands_on_radeon():
    return ubuntu("r9-390", version="", driver="radeon")


@case("driver.dkms-failed", severity="warning")
def driver_dkms_module_is_loaded_but_gone_from_disk():
    return with_dkms("", "amdgpu")


@case(near="driver.dkms-failed")
def healthy_dkms_module_in_another_folder():
    m = with_dkms(True, "amdgpu")
    modules = f"/usr/lib/modules/{m.kernel}"
    m.files[f"{modules}/extra/amdgpu/amdgpu.ko.xz"] = m.files.pop(f"{modules}/updates/dkms/amdgpu.ko.zst")
    m.files[f"{modules}/modules.dep"] = "extra/amdgpu/amdgpu.ko.xz: extra/amdgpu/amdttm.ko.xz\n"
    return m


@case("driver.secure-boot")
def driver_secure_boot_and_a_log_that_has_wrapped():
    m = with_dkms(True, "")
    m.files[SECURE_BOOT] = b"\6\0\0\0\1"
    return m


@case("gpu.bar-unassigned")
def driver_no_room_for_the_bar_and_module_unloaded():
    m = unbound()
    m.log.append(NO_ROOM)
    return m


@case("driver.blacklisted", near="gpu.bar-unassigned")
def driver_blocked_and_no_room_for_the_rom():
    m = unbound()
    m.boot_with("modprobe.blacklist=amdgpu")
    m.log.append("pci 0000:03:00.0: BAR 6: no space for [mem size 0x00020000 pref]")
    return m


@case("kernel.reboot-pending", never="^add-kernel-param", near="driver.radeon", args="--for graphics")
def driver_southern_islands_switched_but_not_rebooted():
    m = ubuntu("hd7870", version="", driver="radeon")
    m.boot_with("radeon.si_support=0 amdgpu.si_support=1")
    m.cmdline.pop()
    return m


@case("driver.not-loaded", action="^add-kernel-param amdgpu.si_support=1", args="--for graphics")
def driver_southern_islands_with_radeon_blocked():
    m = unbound("hd7870", version="")
    load_amdgpu(m)
    m.files["/etc/modprobe.d/radeon.conf"] = "blacklist radeon\n"
    return m
