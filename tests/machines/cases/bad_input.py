"""Files that cannot be read. Each makes a check "not checked": never a fault, and never a wait."""

from case import case, each
from common import LLAMA, fedora, ubuntu
from hardware import KFD
from machine import HOME, Fifo, Link, Sparse
from software import llama, torch

DAMAGE = {"fifo": Fifo(), "enormous": Sparse(1 << 36), "folder": None}
PROPERTIES = f"{KFD}/topology/nodes/1/properties"


def damaged(path, entry, *gpus, **traits):
    m = ubuntu(*(gpus or ("rx7900xtx",)), **traits)
    m.instead[path] = entry
    return m


@each({"fifo": Fifo(), "folder": None}, unchecked="gpu.faults")
def unreadable_log(entry):
    return damaged("/dev/kmsg", entry)


@case(unchecked="gpu.faults")
def unreadable_log_absent():
    m = ubuntu("rx7900xtx")
    m.log = None
    return m


@each(DAMAGE, unchecked="kernel.iommu")
def unreadable_command_line(entry):
    return damaged("/proc/cmdline", entry, "rx7900xtx", "rx7900xtx")


@each(DAMAGE, unchecked="rocm.half-installed")
def unreadable_package_database(entry):
    return damaged("/var/lib/dpkg/status", entry)


@each({"fifo": Fifo(), "truncated": b"SQLite format 3\0\x10"})
def unreadable_rpm_database(entry):
    m = fedora("rx7700xt")
    m.instead["/usr/lib/sysimage/rpm/rpmdb.sqlite"] = entry
    return m


@each(DAMAGE | {"truncated": "cpu_cores_count 0\nsimd_co", "empty": ""}, near="driver.kfd-missing")
def unreadable_kfd_node(entry):
    return damaged(PROPERTIES, entry)


@each(DAMAGE, unchecked="repo.pin")
def unreadable_pin(entry):
    return damaged("/etc/apt/preferences.d/rocm-pin-600", entry)


@each({"fifo": Fifo(), "truncated": "Name:\tbash\nUi"}, unchecked="access.group-missing")
def unreadable_identity(entry):
    return damaged("/proc/4242/status", entry)


@each({"fifo": Fifo(), "enormous": Sparse(1 << 36)}, unchecked="override.needed")
def unreadable_environment(entry):
    return damaged("/proc/4242/environ", entry, "rx6600")


@each(
    {
        "os-release": "/usr/lib/os-release",
        "modules": "/proc/modules",
        "meminfo": "/proc/meminfo",
        "mounts": "/proc/4242/mounts",
        "kernel-release": "/proc/sys/kernel/osrelease",
        "group": "/etc/group",
        "passwd": "/etc/passwd",
        "bashrc": f"{HOME}/.bashrc",
        "grub": "/etc/default/grub",
        "modprobe": "/etc/modprobe.d/gpu.conf",
        "sources": "/etc/apt/sources.list.d/rocm.list",
        "version": "/opt/rocm-6.4.1/.info/version",
        "xorg-conf": "/etc/X11/xorg.conf",
        "xorg-log": "/var/log/Xorg.0.log",
        "pci-vendor": "/sys/devices/pci0000:00/0000:00:03.1/0000:03:00.0/vendor",
    }
)
def unreadable_fifo_as(path):
    return damaged(path, Fifo())


@case("driver.not-loaded", unchecked="driver.blacklisted")
def unreadable_modprobe_file_of_an_unbound_gpu():
    return damaged("/etc/modprobe.d/gpu.conf", Fifo(), driver="")


@case(args=LLAMA, near="code.missing")
def unreadable_gpu_code():
    m = ubuntu("rx7900xtx")
    path = llama(m, 6, "gfx1100").replace("llama-cli", "libggml-hip.so")
    m.files[path] = m.files[path].replace(b"\x28\xb5\x2f\xfd", b"junk")
    return m


@case(near="app.wrong-build")
def unreadable_torch_version():
    m = ubuntu("rx7900xtx")
    m.files[torch(m, "2.9.1+rocm6.4").replace("torch/lib", "torch/version.py")] = Fifo()
    return m


@case(near="gpu.none", unchecked="gpu.none")
def unreadable_no_sysfs():
    m = ubuntu("rx7900xtx")
    m.remove("/sys")
    return m


@each({"absolute": "/.dockerenv", "climbing": "../" * 20 + "etc/shadow", "loop": "gpu.conf"})
def unreadable_link(target):
    return damaged("/etc/modprobe.d/gpu.conf", Link(target))


@case("driver.blacklisted")
def unreadable_link_that_climbs_stays_inside():
    m = damaged("/etc/modprobe.d/gpu.conf", Link("../" * 20 + "srv/gpu.conf"), driver="")
    m.files["/srv/gpu.conf"] = "blacklist amdgpu\n"
    return m


@case(unchecked="graphics.vulkan-missing")
def unreadable_vulkan_manifest():
    return damaged("/usr/share/vulkan/icd.d/radeon_icd.x86_64.json", Fifo())
