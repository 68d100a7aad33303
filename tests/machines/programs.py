"""Programs that people run on a GPU, as their makers and distributions lay them out."""

from formats import elf
from machine import HOME, Link, Machine
from software import components, ollama

OLLAMA_LIB = "/usr/local/lib/ollama"
OLLAMA_DROP_IN = "/etc/systemd/system/ollama.service.d/override.conf"
BLENDER_TARGETS = ("gfx1012", "gfx1030", "gfx1031", "gfx1100", "gfx1201")
BLENDER_FLATPAK = "/var/lib/flatpak/exports/bin/org.blender.Blender"
LM_STUDIO = f"{HOME}/.lmstudio"


def vulkan_plug_in() -> bytes:
    return elf("libggml-vulkan.so", ("libvulkan.so.1", "libc.so.6"))


def ollama_with(m: Machine, *settings: str, rocm: bool = True, vulkan: bool = True, new: bool = True) -> Machine:
    """`new`, from 0.30 on: Vulkan is on by default, and integrated GPUs are left out."""
    ollama(m, "7.2")
    if new:
        m.files["/usr/local/bin/ollama"] = elf("", ("libc.so.6",), text="to enable, set OLLAMA_IGPU_ENABLE=1")
    if vulkan:
        m.files[f"{OLLAMA_LIB}/vulkan/libggml-vulkan.so"] = vulkan_plug_in()
    if not rocm:
        m.remove(f"{OLLAMA_LIB}/rocm_v7_2")
    m.files[OLLAMA_DROP_IN] = "[Service]\n" + "".join(f"Environment={setting}\n" for setting in settings)
    return m


def packaged_ggml(m: Machine, program: str = "llama-cli", hip: str = "", vulkan: bool = False) -> Machine:
    """A distribution's ggml opens its back ends, each from a package of its own. `hip` lists targets."""
    folder = f"{m.libdir}/ggml/backends0" if m.family == "debian" else f"{m.libdir}/ggml"
    m.install("libggml0", "0.27.0-1", {f"{m.libdir}/libggml.so.0": elf("libggml.so.0", ("libc.so.6",))})
    m.install(f"{program}-package", "1-1", {f"/usr/bin/{program}": elf("", ("libggml.so.0", "libc.so.6"))})
    if hip:
        plug_in = elf("libggml-hip.so", ("librocblas.so.4", "libamdhip64.so.6"), targets=tuple(hip.split()))
        m.install("libggml0-backend-hip", "0.27.0-1", {f"{folder}/libggml-hip.so": plug_in})
    if vulkan:
        m.install("libggml0-backend-vulkan", "0.27.0-1", {f"{folder}/libggml-vulkan.so": vulkan_plug_in()})
    return m


def blender_program(names: str = "libamdhip64.so libamdhip64.so.6 /opt/rocm/hip/lib/libamdhip64.so") -> bytes:
    return elf("", ("libc.so.6",), text=names)


def makers_blender(m: Machine, folder: str = f"{HOME}/blender-4.5.3-linux-x64") -> Machine:
    m.files[f"{folder}/blender"] = blender_program()
    for target in BLENDER_TARGETS:
        m.files[f"{folder}/4.5/scripts/addons_core/cycles/lib/kernel_{target}.fatbin.zst"] = "\0"
    return m


def packaged_blender(m: Machine, version: str = "5.2.2+dfsg-1") -> Machine:
    m.install("blender", version, {"/usr/bin/blender": blender_program()})
    return m


def flatpak_blender(m: Machine) -> str:
    """Returns the folder of its files."""
    app = "/var/lib/flatpak/app/org.blender.Blender"
    deployment = f"{app}/x86_64/stable/9f2c"
    makers_blender(m, f"{deployment}/files/blender")
    m.files |= {
        f"{app}/current": Link("x86_64/stable"),
        f"{app}/x86_64/stable/active": Link("9f2c"),
        f"{deployment}/metadata": "[Application]\nname=org.blender.Blender\n",
        f"{deployment}/export/bin/org.blender.Blender": '#!/bin/sh\nexec flatpak run org.blender.Blender "$@"\n',
        BLENDER_FLATPAK: Link("../../app/org.blender.Blender/current/active/export/bin/org.blender.Blender"),
    }
    return f"{deployment}/files"


def lm_studio(m: Machine, chosen: str) -> Machine:
    """With three engines, of which `chosen` is amd-rocm-avx2, vulkan-avx2 or avx2."""
    backends, targets = f"{LM_STUDIO}/extensions/backends", "gfx1030 gfx1100 gfx1101 gfx1102 gfx1200 gfx1201"
    engine = f"{backends}/llama.cpp-linux-x86_64-%s-1.66.0"
    for part in components(f"{backends}/vendor/linux-llama-rocm-vendor-v3", "6.4", targets).values():
        m.files |= part
    hip = elf("libggml-hip.so", ("librocblas.so.4", "libamdhip64.so.6"), targets=(*targets.split(), "gfx1151"))
    m.files |= {
        f"{engine % 'amd-rocm-avx2'}/libggml-hip.so": hip,
        f"{engine % 'amd-rocm-avx2'}/backend-manifest.json": '{"vendor_lib_package_names": ["linux-llama-rocm-vendor-v3"]}',
        f"{engine % 'vulkan-avx2'}/libggml-vulkan.so": vulkan_plug_in(),
        f"{engine % 'avx2'}/backend-manifest.json": "{}",
        f"{LM_STUDIO}/.internal/backend-preferences-v1.json": f'[{{"name": "llama.cpp-linux-x86_64-{chosen}", "version": "1.66.0"}}]',
    }
    return m


def running(m: Machine, program: str, uid: int = 1000, **settings: str) -> Machine:
    """A process of that program, with the user's variables and `settings`."""
    ids = f"\t{uid}" * 4
    m.files |= {
        "/proc/812/exe": Link(program),
        "/proc/812/environ": "".join(f"{name}={value}\0" for name, value in (m.env | settings).items()),
        "/proc/812/status": f"Name:\tx\nPid:\t812\nUid:{ids}\nGid:{ids}\nGroups:\t{m.gid('render')} \nCapEff:\t{'0' * 16}\n",
    }
    return m
