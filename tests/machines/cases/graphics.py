"""llvmpipe."""

from case import case
from common import fedora, ubuntu
from distros import distro, library
from formats import elf
from hardware import add_gpu


@case("graphics.forced-software", action="^unset-env LIBGL_ALWAYS_SOFTWARE /etc/environment", args="--for graphics")
def graphics_forced_by_variable():
    m = ubuntu("rx6600", version="")
    m.env["LIBGL_ALWAYS_SOFTWARE"] = "1"
    m.files["/etc/environment"] = 'PATH="/usr/bin"\nLIBGL_ALWAYS_SOFTWARE=1\n'
    return m


@case("driver.nomodeset", action="^remove-kernel-param nomodeset", never="^(install|remove)-package", args="--for graphics")
def graphics_llvmpipe_from_nomodeset():
    m = ubuntu("780m", version="", driver="")
    m.boot_with("nomodeset")
    m.files["/var/log/Xorg.0.log"] = "[     6.113] (II) modeset(0): Refusing to try glamor on llvmpipe\n"
    return m


@case("graphics.mesa-too-old", args="--for graphics", source="flatpak/flatpak#6159")
def graphics_mesa_too_old():
    m = distro("debian 12", kernel="6.12.43+deb12-amd64")
    add_gpu(m, "880m")
    return m


@case("graphics.driver-missing", action="^install-package mesa-dri-drivers", args="--for graphics")
def graphics_no_radeonsi():
    m = fedora("rx6600")
    m.uninstall("mesa-dri-drivers")
    return m


@case("graphics.vulkan-missing", action="^install-package vulkan-radeon", args="--for graphics")
def graphics_only_lavapipe():
    m = distro("arch")
    add_gpu(m, "rx6800xt")
    m.uninstall("vulkan-radeon")
    return m


@case("graphics.xorg-config", action="/etc/X11/xorg.conf", args="--for graphics")
def graphics_xorg_on_fbdev():
    m = ubuntu("rx6600", version="")
    m.env["XDG_SESSION_TYPE"] = "x11"
    m.files["/etc/X11/xorg.conf"] = 'Section "Device"\n    Identifier "Card0"\n    Driver "fbdev"\nEndSection\n'
    return m


@case("graphics.library-shadowed", never="^remove-package libdrm-amdgpu1", args="--for graphics", source="ROCm#2934")
def graphics_old_libdrm_in_opt():
    m = ubuntu("rx7900xtx", version="")
    folder, gallium = "/opt/amdgpu/lib/x86_64-linux-gnu", "libgallium-25.0.7.so"
    m.files |= library(m.libdir, "libdrm_amdgpu.so.1", exports=("amdgpu_device_initialize", "amdgpu_va_get_start_addr"))
    m.files[f"{m.libdir}/{gallium}"] = elf(gallium, ("libdrm_amdgpu.so.1",), imports=("amdgpu_va_get_start_addr",), text="gfx1100")
    old = library(folder, "libdrm_amdgpu.so.1", exports=("amdgpu_device_initialize",))
    m.install("libdrm-amdgpu-amdgpu1", "1:2.4.115.50700-1652687.22.04", old, "Advanced Micro Devices, Inc.")
    m.install("amdgpu-core", "1:5.7.50700-1652687.22.04", {"/etc/ld.so.conf.d/20-amdgpu.conf": f"{folder}\n"}, "Advanced Micro Devices, Inc.")
    return m


@case("driver.radeon", action="amdgpu.*si_support=1", args="--for graphics")
def graphics_southern_islands_on_radeon():
    return ubuntu("hd7870", version="", driver="radeon")
