"""The ROCm install, its libraries and its repositories."""

from case import case
from common import LLAMA, ubuntu
from distros import distro
from formats import elf
from hardware import add_gpu
from machine import HOME, Link
from software import amd_repository, components, dkms, llama, python_env, rocm, therock, torch


@case("rocm.not-installed", action="^install-")
def install_nothing_yet():
    return ubuntu("rx7900xtx", version="")


@case("rocm.not-on-path", action="^set-env PATH=")
def install_tools_not_on_path():
    m = ubuntu("rx7900xtx")
    m.env["PATH"] = "/usr/sbin:/usr/bin"
    return m


@case("rocm.bad-prefix")
def install_dangling_link():
    m = ubuntu("rx7900xtx")
    m.files["/etc/alternatives/rocm"] = Link("/opt/rocm-6.3.3")
    return m


@case("library.not-in-path", action=r"ld\.so\.conf|LD_LIBRARY_PATH", args=LLAMA, source="ggml-org/llama.cpp#25807")
def install_loader_does_not_know_it():
    m = ubuntu("rx7900xtx", version="")
    therock(m, "7.14.0", "gfx1100", loader=False)
    llama(m, 7, "gfx1100")
    return m


@case("library.missing", action="^install-package comgr", source="CachyOS/distribution#517")
def install_comgr_missing():
    m = distro("arch")
    add_gpu(m, "rx6800xt")
    rocm(m, "7.2.0")
    m.uninstall("comgr")
    return m


@case("library.wrong-major", args=LLAMA, never="^write-file .*libamdhip64")
def install_upgraded_under_the_program():
    m = ubuntu("rx7900xtx", version="7.1.1")
    llama(m, 6, "gfx1100")
    return m


@case("library.old-libstdcxx", source="ROCm#3914")
def install_conda_libstdcxx():
    m = ubuntu("rx7900xtx")
    torch(m, "2.7.1+rocm6.3", python_env(m, conda_glibcxx=29))
    return m


@case("library.execstack", source="AUTOMATIC1111/stable-diffusion-webui#17051")
def install_executable_stack():
    m = distro("arch")
    add_gpu(m, "rx6800xt")
    torch(m, "2.2.2+rocm5.7", execstack=True)
    return m


@case("rocm.mixed-origins", action="^(remove|install)-package rocminfo", source="ROCm#3656")
def install_ubuntu_rocminfo_among_amd():
    m = ubuntu("rx7900xtx")
    m.uninstall("rocminfo")
    m.install("rocminfo", "5.7.1-3build1", {"/usr/bin/rocminfo": elf("", ("libhsa-runtime64.so.1",))})
    return m


@case("library.mixed", action="LD_LIBRARY_PATH")
def install_comgr_from_another_release():
    m = ubuntu("rx7900xtx", version="7.1.1")
    m.files |= components(f"{HOME}/old-rocm/lib", "6.4", "")["comgr"]
    m.export("LD_LIBRARY_PATH", f"{HOME}/old-rocm/lib")
    return m


@case("rocm.half-installed")
def install_interrupted():
    m = ubuntu("rx7900xtx")
    m.packages["hip-runtime-amd"].status = "install ok half-configured"
    return m


@case("rocm.driver-mismatch")
def install_driver_too_old_for_it():
    m = distro("ubuntu 22.04", desktop=False)
    dkms(m, "6.7.0.60102", m.kernel)
    add_gpu(m, "mi210")
    rocm(m, "7.1.1")
    return m


@case("repo.pin", action="/etc/apt/preferences.d/", source="ROCm#3946")
def install_pin_on_one_line():
    m = ubuntu("rx7900xtx")
    m.files["/etc/apt/preferences.d/rocm-pin-600"] = "Package: *\\nPin: release o=repo.radeon.com\\nPin-Priority: 600\n"
    return m


@case("repo.conflicting", action="archive_uri", never=r"/(rocm|amdgpu)\.list", source="ROCm#5968")
def install_stray_source():
    m = ubuntu("rx7900xtx", version="7.2.0")
    m.files["/etc/apt/sources.list.d/archive_uri-https_repo_radeon_com-noble.list"] = "deb https://repo.radeon.com noble main\n"
    return m


@case("repo.wrong-release", action=r"/(rocm|amdgpu)\.list")
def install_mint_codename():
    m = ubuntu("rx7900xtx")
    m.files["/usr/lib/os-release"] = (
        'NAME="Linux Mint"\nID=linuxmint\nID_LIKE="ubuntu debian"\nVERSION_ID="22"\n'
        "VERSION_CODENAME=wilma\nUBUNTU_CODENAME=noble\n"
    )
    amd_repository(m, "6.4.1", "wilma")
    return m
