"""Packages whose names depend on the release, or on how ROCm was installed."""

from case import case
from common import ubuntu
from distros import SCRIPT, distro
from hardware import add_gpu
from software import debian_rocm


@case("library.missing", action=r"^install-package comgr6\.4\.1 ")
def install_library_of_a_multi_version_install():
    m = ubuntu("rx7900xtx")
    m.uninstall("comgr")
    for name in [name for name in m.packages if name.startswith(("rocm", "hip", "hsa", "rocblas", "rccl"))]:
        m.packages[f"{name}6.4.1"] = m.packages.pop(name)
    return m


@case("build.device-libs", also="build.cxx-headers", action="^install-package rocm-device-libs-17 ", args="--for hip-build")
def build_device_libraries_of_debian_13():
    m = distro("debian 13")
    add_gpu(m, "rx6800xt")
    debian_rocm(m, "6.4")
    m.files |= {"/usr/bin/hipcc": SCRIPT, "/usr/include/hip/hip_runtime.h": ""}
    m.remove(*(path for path in list(m.files) if "ockl" in path))
    return m


@case("driver.module-missing", also="rocm.not-installed", action=r"^install-package linux-modules-\d")
def driver_module_missing_since_ubuntu_25_10():
    m = distro("ubuntu 26.04")
    add_gpu(m, "rx6800xt", driver="")
    m.remove(f"/usr/lib/modules/{m.kernel}/kernel")
    m.files[f"/usr/lib/modules/{m.kernel}/modules.dep"] = ""
    return m
