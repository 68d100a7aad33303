"""ROCm's layouts, and how the loader finds its libraries."""

from case import case, each
from common import LLAMA, fedora, ubuntu
from derivatives import derivative
from distros import SCRIPT, distro, into_container, libstdcxx
from hardware import add_gpu
from machine import HOME, Link
from software import AMD, components, dkms, fedora_rocm, llama, python_env, rocm, therock, torch

LOADER = "library.missing library.not-in-path library.wrong-major library.mixed"


def on(name, version="6.4.1", desktop=True):
    m = derivative(name, desktop)
    add_gpu(m, "rx7900xtx")
    if version:
        rocm(m, version)
    return m


@each({name: name for name in ("mint", "pop", "cachyos", "manjaro")}, near="repo.wrong-release repo.pin repo.conflicting rocm.mixed-origins")
def healthy_on(name):
    return on(name)


@case()
def healthy_on_nobara():
    m = on("nobara", "")
    fedora_rocm(m, "6.3.1")
    return m


@case(near="rocm.unsupported rocm.not-on-path rocm.bad-prefix rocm.half-installed")
def healthy_as_amd_lists_it():
    return ubuntu("mi210", kernel="6.8.0-55-generic", desktop=False)


@case(infos="rocm.unsupported")
def healthy_release_newer_than_the_tables():
    m = ubuntu("rx9070xt", version="")
    therock(m, "12.3.0", "gfx1201")
    return m


@case(infos="rocm.not-installed")
def healthy_container_host():
    m = ubuntu("rx7900xtx", version="")
    m.files["/usr/bin/docker"] = SCRIPT
    return m


@case("rocm.not-installed", severity="error", args="--for compute")
def install_container_host_asked_for_compute():
    m = ubuntu("rx7900xtx", version="")
    m.files["/usr/bin/podman"] = SCRIPT
    return m


@case("rocm.not-installed", action="^install-", near="override.needed")
def install_nothing_on_fedora():
    m = distro("fedora 43")
    add_gpu(m, "rx6600")
    return m


@case("rocm.not-installed", also="rocm.bad-prefix")
def install_removed_but_not_purged():
    m = ubuntu("rx7900xtx", version="")
    m.install("hip-runtime-amd", "6.4.43483.60401-83~24.04", {}, AMD)
    m.packages["hip-runtime-amd"].status = "deinstall ok config-files"
    return m


@each({"rocm-path": "ROCM_PATH", "hip-path": "HIP_PATH"}, "rocm.bad-prefix", severity="error", action="^(un)?set-env (ROCM|HIP)_PATH")
def install_stale(name):
    m = ubuntu("rx7900xtx")
    m.export(name, "/opt/rocm-6.2.0")
    return m


@case("rocm.bad-prefix", action="^(un)?set-env ROCM_PATH", never="^write-file /opt/rocm")
def install_rocm_path_from_a_guide_on_fedora():
    m = fedora("rx7700xt")
    m.export("ROCM_PATH", "/opt/rocm")
    return m


@case("rocm.bad-prefix", severity="warning")
def install_fake_opt_rocm():
    m = fedora("rx7700xt")
    m.files["/opt/rocm/.info/version"] = "6.3.1\n"
    return m


@each({"link": "/opt/rocm", "slash": "/opt/rocm-6.4.1/"}, near="rocm.bad-prefix")
def healthy_rocm_path(value):
    m = ubuntu("rx7900xtx")
    m.export("ROCM_PATH", value)
    m.export("HIP_PATH", value)
    return m


@case(near="rocm.bad-prefix")
def healthy_rocm_path_usr():
    m = fedora("rx7700xt")
    m.export("ROCM_PATH", "/usr")
    return m


@each({"top": "/opt/rocm", "core": "/opt/rocm/core"}, near="rocm.bad-prefix rocm.not-on-path")
def healthy_rocm10_path(value):
    m = ubuntu("rx9070xt", version="")
    therock(m, "10.1.0", "gfx1201 gfx1100")
    m.export("ROCM_PATH", value)
    return m


@case(near="rocm.bad-prefix rocm.not-installed")
def healthy_without_the_opt_rocm_link():
    m = ubuntu("rx7900xtx", version="")
    prefix = rocm(m, "6.4.1", default=False)
    m.env["PATH"] += f":{prefix}/bin"
    m.files["/etc/ld.so.conf.d/rocm.conf"] = f"{prefix}/lib\n"
    return m


@case(near="rocm.not-on-path")
def healthy_tools_linked_into_usr_bin():
    m = ubuntu("rx7900xtx")
    m.env["PATH"] = "/usr/sbin:/usr/bin"
    m.files |= {f"/usr/bin/{tool}": Link(f"/opt/rocm/bin/{tool}") for tool in ("rocminfo", "hipcc", "rocm-smi")}
    return m


@case(near="rocm.not-on-path", args="--for pytorch")
def healthy_wheel_needs_no_tools():
    m = ubuntu("rx7900xtx")
    m.env["PATH"] = "/usr/bin"
    torch(m, "2.9.1+rocm6.4")
    return m


@case(args=LLAMA, near=f"{LOADER} rocm.mixed-origins")
def healthy_two_releases_side_by_side():
    m = ubuntu("rx7900xtx", version="7.1.1")
    m.export("LD_LIBRARY_PATH", f"{rocm(m, '6.4.1', default=False)}/lib")
    llama(m, 6, "gfx1100")
    return m


@case("library.not-in-path", action=r"rocm-6\.4\.1|ld\.so\.conf", args=LLAMA, near="library.wrong-major")
def install_needed_release_is_beside_the_default():
    m = ubuntu("rx7900xtx", version="7.1.1")
    rocm(m, "6.4.1", default=False)
    llama(m, 6, "gfx1100")
    return m


@case("library.not-in-path", action=r"ld\.so\.conf|LD_LIBRARY_PATH", args=LLAMA)
def install_no_loader_file():
    m = ubuntu("rx7900xtx")
    m.remove("/etc/ld.so.conf.d/rocm.conf")
    llama(m, 6, "gfx1100")
    return m


@case(args=LLAMA, near=LOADER)
def healthy_found_through_the_variable():
    m = install_no_loader_file()
    m.export("LD_LIBRARY_PATH", "/nowhere:/opt/rocm/lib:")
    return m


@case("library.missing", action="^install-package hipblas", args=LLAMA)
def install_hipblas_missing():
    m = ubuntu("rx7900xtx")
    m.uninstall("hipblas")
    llama(m, 6, "gfx1100")
    return m


@case("library.missing", action="^install-package libnuma1 ")
def install_libnuma_missing():
    m = ubuntu("mi210", desktop=False)
    m.uninstall("libnuma1")
    return m


@case("library.missing", action="^install-package rocm-comgr ")
def install_comgr_missing_on_fedora():
    m = fedora("rx7700xt")
    m.uninstall("rocm-comgr")
    return m


@case(near="code.missing")
def healthy_runtime_without_rocblas():
    m = ubuntu("rx7900xtx")
    m.uninstall("rocblas", "hipblas", "rccl")
    return m


@case("library.wrong-major", args=LLAMA, never="ln -s")
def install_program_newer_than_rocm():
    m = fedora("rx7700xt")
    llama(m, 7, "gfx1101")
    return m


@case("library.mixed", action="LD_LIBRARY_PATH")
def install_rocr_from_another_release():
    m = ubuntu("rx7900xtx")
    m.files |= components("/usr/local/rocr/lib", "6.1", "")["hsa"]
    m.export("LD_LIBRARY_PATH", "/usr/local/rocr/lib")
    return m


@case(near="library.mixed")
def healthy_wheel_ignores_the_library_path():
    m = ubuntu("rx7900xtx", version="7.1.1")
    torch(m, "2.7.1+rocm6.3")
    m.export("LD_LIBRARY_PATH", "/opt/rocm/lib")
    return m


@case(near="library.old-libstdcxx graphics.library-shadowed")
def healthy_conda_with_a_new_libstdcxx():
    m = ubuntu("rx7900xtx")
    torch(m, "2.7.1+rocm6.3", python_env(m, conda_glibcxx=30))
    return m


@case("library.old-libstdcxx", args=LLAMA)
def install_old_libstdcxx_on_the_path():
    m = ubuntu("rx7900xtx")
    llama(m, 6, "gfx1100")
    m.files |= libstdcxx("/opt/matlab/lib", 28)
    m.export("LD_LIBRARY_PATH", "/opt/matlab/lib")
    return m


@case(near="library.execstack")
def healthy_executable_stack_on_an_older_glibc():
    m = ubuntu("rx6800xt", version="")
    torch(m, "2.2.2+rocm5.7", execstack=True)
    return m


@case("library.execstack")
def install_executable_stack_on_glibc_2_41():
    m = distro("debian 13")
    add_gpu(m, "rx6800xt")
    torch(m, "2.4.1+rocm6.1", execstack=True)
    return m


@each({"unpacked": "install ok unpacked", "half-installed": "install reinstreq half-installed"}, "rocm.half-installed")
def install_left(status):
    m = ubuntu("rx7900xtx")
    m.packages["rocblas"].status = status
    return m


@case(near="rocm.half-installed")
def healthy_other_package_half_configured():
    m = ubuntu("rx7900xtx")
    m.install("shipping-tools", "1-1", {})
    m.packages["shipping-tools"].status = "install ok half-configured"
    m.packages["rocblas"].status = "hold ok installed"
    return m


@case("rocm.mixed-origins", also="library.mixed", action="libhsa-runtime64-1", never="^remove-package hsa-rocr")
def install_ubuntu_rocr_among_amd():
    m = ubuntu("rx7900xtx")
    m.install("libhsa-runtime64-1", "5.7.1-2build1", components(m.libdir, "5.7", "", runpath="")["hsa"])
    return m


@case(near="rocm.mixed-origins")
def healthy_ubuntu_rocminfo_removed():
    m = ubuntu("rx7900xtx")
    m.install("libhsa-runtime64-1", "5.7.1-2build1", {})
    m.packages["libhsa-runtime64-1"].status = "deinstall ok config-files"
    return m


def driver_and_rocm(driver, version):
    m = distro("ubuntu 22.04", desktop=False)
    dkms(m, driver, m.kernel)
    add_gpu(m, "mi210")
    if version.startswith("10"):
        therock(m, version, "gfx90a")
    else:
        rocm(m, version)
    return m


@each(
    {"6-1-with-6-4": ("6.7.0.60102", "6.4.1"), "6-4-with-7-2": ("6.12.12.60401", "7.2.1"), "30-30-with-6-3": ("6.16.13.30300100", "6.3.3"), "31-50-with-10": ("7.1.3.31500000", "10.0.0")},
    near="rocm.driver-mismatch",
)
def healthy_driver(row):
    return driver_and_rocm(*row)


@each({"too-new": ("6.16.13.30300100", "6.2.4"), "6-3-with-7-1": ("6.10.5.60302", "7.1.1"), "6-4-with-10": ("6.12.12.60401", "10.0.0")}, "rocm.driver-mismatch")
def install_driver(row):
    return driver_and_rocm(*row)


@case("rocm.driver-mismatch")
def install_driver_too_old_for_the_wheel():
    m = driver_and_rocm("6.7.0.60102", "6.1.2")
    torch(m, "2.10.0+rocm7.1")
    return m


@case("library.mixed", action="^unset-env LD_LIBRARY_PATH")
def install_hip_from_another_release():
    m = ubuntu("rx7900xtx", version="7.1.1")
    m.files |= components(f"{HOME}/clr/lib", "7.0", "")["hip"]
    m.export("LD_LIBRARY_PATH", f"{HOME}/clr/lib")
    return m


@case("library.mixed", action="LD_LIBRARY_PATH", args=LLAMA)
def install_program_gets_hip_from_another_release():
    m = install_hip_from_another_release()
    llama(m, 7, "gfx1100")
    return m


@case("library.missing", action="^install-package hsa-rocr ")
def install_rocr_missing():
    m = ubuntu("rx7900xtx")
    m.uninstall("hsa-rocr")
    return m


@case(infos="rocm.not-installed", args="--for container")
def healthy_host_that_is_yet_to_get_an_engine():
    return ubuntu("rx7900xtx", version="")


@case("rocm.driver-mismatch")
def install_driver_of_the_host_too_old_for_the_image():
    m = driver_and_rocm("6.7.0.60102", "7.1.1")
    m.uninstall("amdgpu-dkms")
    into_container(m)
    return m
