"""Building."""

from case import case
from common import RCCL, fedora, ubuntu
from distros import distro, install_gcc
from hardware import add_gpu
from software import rccl_source, rocm


@case("build.cxx-headers", action=r"^install-package (libstdc\+\+-12-dev|g\+\+-12)", args="--for hip-build", source="ggml-org/llama.cpp#6523")
def build_newest_gcc_has_no_headers():
    m = distro("ubuntu 22.04")
    add_gpu(m, "rx7900xtx")
    rocm(m, "6.4.1")
    install_gcc(m, 12, cxx=False)
    return m


@case("library.missing|library.wrong-major", also="repo.wrong-release", args="--for hip-build", source="ROCm#6194")
def build_linker_needs_old_libxml2():
    m = distro("ubuntu 26.04")
    add_gpu(m, "rx7900xtx")
    rocm(m, "7.2.1")
    return m


@case(
    "rccl.version-file", "rccl.version-header", "rccl.gpu-targets",
    also="override.needed|kernel.iommu", action="gfx1030", never="^write-file /opt/rocm", args=RCCL,
)  # fmt: skip
def build_rccl_on_fedora_for_rx6600():
    m = fedora("rx6600", devel=True, ram_gib=128)
    rccl_source(m, "6.3.1")
    return m


@case("rccl.package-missing", also="kernel.iommu", action="^install-package hipify ", args=RCCL)
def build_rccl_without_hipify():
    m = fedora("rx7700xt", devel=True, ram_gib=128)
    rccl_source(m, "6.3.1", patched=True)
    m.uninstall("hipify", "rocm-smi-devel")
    return m


@case("rccl.build-memory", args=RCCL)
def build_rccl_in_8_gib():
    m = fedora("rx7700xt", devel=True, ram_gib=8)
    m.boot_with("iommu=pt")
    rccl_source(m, "6.3.1", patched=True)
    return m


@case("kernel.iommu", action="^add-kernel-param iommu=pt", args="--for rccl", source="ROCm/rccl#1129")
def build_rccl_hangs_without_iommu_pt():
    return ubuntu("mi210", "mi210", desktop=False)


@case("kernel.numa-balancing", action="sysctl", args="--for rccl")
def build_numa_balancing_on():
    m = distro("ubuntu 24.04", desktop=False, ram_gib=512)
    m.cpu_nodes = 2
    m.boot_with("iommu=pt")
    add_gpu(m, "mi210")
    add_gpu(m, "mi210")
    rocm(m, "6.4.1")
    m.files |= {"/proc/sys/kernel/numa_balancing": "1\n", "/sys/devices/system/node/online": "0-1\n"}
    return m


@case("build.compiler-missing", action="^install-package rocm-hip-devel", args="--for hip-build")
def build_without_hip_headers():
    return fedora("rx7700xt")


@case("kernel.reboot-pending", never="^add-kernel-param", args="--for rccl")
def build_iommu_pt_set_but_not_booted():
    m = fedora("rx7700xt", "rx7700xt")
    m.boot_with("iommu=pt")
    m.cmdline.remove("iommu=pt")
    return m
