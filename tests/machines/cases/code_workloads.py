"""The code that each kind of program holds, and the builds that cannot use a GPU."""

from case import case, each
from common import LLAMA, OVERRIDE, SETS_OVERRIDE, fedora, ubuntu
from distros import distro
from formats import elf
from hardware import add_drm, add_gpu, add_pci
from machine import HOME
from software import components, debian_rocm, llama, ollama, python_env, tensorflow, therock, torch

CODE = "override.needed code.missing"
DROP_IN = "/etc/systemd/system/ollama.service.d/override.conf"


def with_torch(gpu, wheel, version=""):
    m = ubuntu(gpu, version=version)
    torch(m, wheel)
    return m


def with_tensorflow(gpu, wheel, version):
    m = ubuntu(gpu, version=version)
    tensorflow(m, wheel, int(version[0]))
    return m


def with_llama(gpu, targets, version="6.4.1"):
    m = ubuntu(gpu, version=version)
    llama(m, int(version[0]), targets)
    return m


@each({"680m": "680m", "raphael": "raphael", "rx6700xt": "rx6700xt"}, "override.needed", action=f"{SETS_OVERRIDE}=10.3.0", near="gpu.igpu-in-the-way code.missing")
def code_rdna2(gpu):
    return ubuntu(gpu)


@case("override.needed", action=f"{SETS_OVERRIDE}=9.0.0")
def code_cezanne():
    return ubuntu("cezanne", version="6.3.3")


@case("override.needed", action=f"{SETS_OVERRIDE}=11.5.0")
def code_860m():
    return ubuntu("860m", version="7.1.1")


@case("override.needed", action=f"{SETS_OVERRIDE}=11.0.0")
def code_rx7700_with_an_old_wheel():
    return with_torch("rx7700xt", "2.5.1+rocm6.2")


@case("override.needed", action=f"{SETS_OVERRIDE}=10.1.0", args=LLAMA)
def code_rx5500_as_rx5700():
    return with_llama("rx5500xt", "gfx1010")


@each(
    {
        "780m": ("780m", "2.5.1+rocm6.2"),
        "rx7600": ("rx7600", "2.5.1+rocm6.2"),
        "880m": ("880m", "2.9.1+rocm6.4"),
        "rx9070xt": ("rx9070xt", "2.4.1+rocm6.1"),
    },
    "code.missing", action="torch.*rocm|rocm.*torch", never=SETS_OVERRIDE, near="override.needed",
)  # fmt: skip
def code_wheel_predates(row):
    return with_torch(*row)


@each({"radeon7": "radeon7", "cezanne": "cezanne", "rx5500xt": "rx5500xt"}, "code.missing", never=SETS_OVERRIDE, near="gpu.too-old")
def code_rocm7_dropped(gpu):
    return ubuntu(gpu, version="7.1.1")


@case("code.missing", never=SETS_OVERRIDE)
def code_wheel_lacks_what_the_system_has():
    return with_torch("880m", "2.9.1+rocm6.4", "7.1.1")


@case("code.missing", never=SETS_OVERRIDE)
def code_rocblas_of_the_wheel_lacks_it():
    m = with_torch("radeon7", "2.9.1+rocm6.4")
    m.files = {path: entry for path, entry in m.files.items() if "gfx906" not in path}
    return m


@case(args="--for pytorch", near=CODE)
def healthy_only_the_wheel_is_judged():
    return with_torch("780m", "2.11.0+rocm7.2", "6.4.1")


@case(near=CODE)
def healthy_wheel_has_what_the_system_lacks():
    return with_torch("780m", "2.11.0+rocm7.2")


@case("override.needed", args=f"--app {HOME}/ml/.venv")
def code_environment_that_is_not_active():
    m = with_torch("rx6600", "2.7.1+rocm6.3")
    del m.env["VIRTUAL_ENV"]
    m.env["PATH"] = "/usr/bin"
    return m


@case(near="app.wrong-build")
def healthy_idle_environment_is_not_judged():
    m = with_torch("rx7900xtx", "2.9.0", "6.4.1")
    del m.env["VIRTUAL_ENV"]
    m.env["PATH"] = "/usr/bin:/opt/rocm/bin"
    return m


@case()
def healthy_environment_without_a_framework():
    m = ubuntu("rx7900xtx")
    m.files[f"{python_env(m)}/numpy/__init__.py"] = ""
    return m


@each({"generic": ("rx6800xt", "gfx10-3-generic"), "rdna3-generic": ("rx7700xt", "gfx11-generic"), "xnack-off": ("mi210", "gfx90a:xnack-"), "any-xnack": ("mi210", "gfx90a")}, args=LLAMA, near=CODE)
def healthy_built_for(row):
    return with_llama(*row)


@case("code.missing", action="gfx90a", args=LLAMA, never=SETS_OVERRIDE)
def code_built_for_xnack_on():
    return with_llama("mi210", "gfx90a:xnack+")


@case("code.missing", args=LLAMA, never=SETS_OVERRIDE)
def code_program_has_it_but_rocblas_does_not():
    return with_llama("rx6600", "gfx1032")


@case("code.missing", action="gfx1201", args=LLAMA, never=SETS_OVERRIDE)
def code_built_for_the_previous_card():
    return with_llama("rx9070xt", "gfx1100", "7.1.1")


@case("override.needed", action=f"{SETS_OVERRIDE}=10.3.0", args=LLAMA)
def code_built_for_the_sibling():
    return with_llama("rx6600", "gfx1030")


@case("code.missing", action="^install-package amdrocm.*gfx1151", never=SETS_OVERRIDE)
def code_no_device_package():
    m = ubuntu(version="", ram_gib=128)
    add_gpu(m, "8060s", cwsr_size=19185664)
    therock(m, "10.0.0", "")
    return m


@case(near=CODE)
def healthy_debian_patched_its_hip():
    m = distro("debian 13")
    add_gpu(m, "rx6700xt")
    debian_rocm(m, "5.7")
    return m


@case("override.needed", action=f"{SETS_OVERRIDE}=10.3.0")
def code_debian_dropped_its_patch():
    m = distro("debian 13")
    add_gpu(m, "rx6700xt")
    debian_rocm(m, "6.4")
    return m


@case(near=CODE)
def healthy_fedora_builds_for_780m():
    return fedora("780m")


@case("app.wrong-build", action="torch.*rocm|rocm.*torch", never="^install-rocm")
def code_cpu_wheel_and_no_rocm():
    return with_torch("rx7900xtx", "2.9.0+cpu")


@case("app.wrong-build", action=r"rocm(7|10)|gfx1151")
def code_cuda_wheel_on_strix_halo():
    m = ubuntu(version="", ram_gib=128)
    add_gpu(m, "8060s", cwsr_size=19185664)
    torch(m, "2.9.0+cpu", python_env(m, conda_glibcxx=33))
    return m


@case("app.wrong-build", action="tensorflow.rocm")
def code_cuda_tensorflow():
    m = ubuntu("rx7900xtx")
    tensorflow(m, "2.18.0", 0)
    return m


@case(near="app.wrong-build")
def healthy_cuda_wheel_for_the_nvidia_card():
    m = with_torch("rx7900xtx", "2.9.0", "6.4.1")
    add_drm(m, add_pci(m, 0x10DE, 0x2684, 0x030000, "nvidia", 0x21))
    return m


@case("app.known-bug", also="app.gpu-not-listed", action="tensorflow")
def code_tensorflow_joined_two_names():
    return with_tensorflow("rx7900xtx", "2.14.0.600", "6.0.2")


@case(near="app.known-bug app.gpu-not-listed")
def healthy_tensorflow():
    return with_tensorflow("rx6800xt", "2.16.1", "6.2.4")


@case("app.gpu-not-listed", action="tensorflow")
def code_tensorflow_does_not_list_it():
    m = with_tensorflow("rx9070xt", "2.16.2", "6.4.1")
    name = "libtensorflow_cc.so.2"
    m.files[f"{HOME}/ml/.venv/lib/python3.12/site-packages/tensorflow/{name}"] = elf(name, ("libamdhip64.so.6",), targets=("gfx1100", "gfx1201"))
    return m


@case("library.wrong-major")
def code_tensorflow_for_the_previous_rocm():
    m = ubuntu("rx6800xt", version="7.1.1")
    tensorflow(m, "2.16.1", 6)
    return m


@case("rocm.not-installed", action="^install-")
def code_tensorflow_brings_no_rocm():
    m = ubuntu("rx6800xt", version="")
    tensorflow(m, "2.16.1", 6)
    return m


def service(gpu, files, release="6.3"):
    m = ubuntu(gpu, version="")
    ollama(m, release)
    m.files |= files
    return m


@each(
    {
        "quoted": {DROP_IN: f'[Service]\nEnvironment="OLLAMA_HOST=0.0.0.0" "{OVERRIDE}=10.3.0"\n'},
        "file": {DROP_IN: "[Service]\nEnvironmentFile=-/etc/default/ollama\n", "/etc/default/ollama": f"{OVERRIDE}='10.3.0'\n"},
    },
    near=CODE,
)
def healthy_service_override(files):
    return service("rx6700xt", files)


@each(
    {
        "reset": {DROP_IN: f"[Service]\nEnvironment={OVERRIDE}=10.3.0\nEnvironment=\n"},
        "wrong-section": {DROP_IN: f"[Unit]\nEnvironment={OVERRIDE}=10.3.0\n"},
        "etc-environment": {"/etc/environment": f"{OVERRIDE}=10.3.0\n"},
    },
    "override.needed", action=f"{SETS_OVERRIDE}=10.3.0 /etc/systemd/system/ollama.service.d/",
)  # fmt: skip
def code_service_override(files):
    return service("rx6700xt", files)


@case("override.incompatible", action=f"^unset-env {OVERRIDE} {DROP_IN}")
def code_service_kept_its_override():
    return service("rx9070xt", {DROP_IN: f"[Service]\nEnvironment={OVERRIDE}=10.3.0\n"}, "7.2")


@case("env.devices-hidden", action=DROP_IN, args="--service ollama")
def code_service_hides_the_gpu():
    return service("rx7900xtx", {DROP_IN: "[Service]\nEnvironment=HIP_VISIBLE_DEVICES=1\n"})


@case("code.missing", never=SETS_OVERRIDE, args="--for ollama")
def code_ollama_dropped_vega():
    return service("radeon7", {}, "7.2")


@case("code.missing|library.missing|rocm.not-installed|app.wrong-build", action="ollama", args="--for ollama")
def code_ollama_without_its_rocm_download():
    m = service("rx7900xtx", {})
    m.remove("/usr/local/lib/ollama/rocm")
    return m


@case(near="rocm.not-installed")
def healthy_ollama_7_2():
    return service("880m", {}, "7.2")


@case(near="access.group-missing")
def healthy_disabled_service_is_not_judged():
    m = ubuntu("rx7900xtx")
    ollama(m)
    m.leave("render", user="ollama")
    m.remove("/etc/systemd/system/default.target.wants")
    return m


@case("app.gpu-not-listed", action="tensorflow", near="code.missing app.known-bug")
def code_tensorflow_predates_rdna3():
    return with_tensorflow("rx7900xtx", "2.13.0.570", "5.7.1")


@case(near="app.gpu-not-listed")
def healthy_tensorflow_lists_the_override():
    m = with_tensorflow("rx6700xt", "2.16.1", "6.2.4")
    m.export(OVERRIDE, "10.3.0")
    return m


def per_target_wheels(gpu, sdk, own):
    """AMD's PyTorch: ROCm as wheels of its own, and two device wheels for each target."""
    m = ubuntu(gpu, version="")
    site = python_env(m)
    for name, part in components("LIB", "7.15", "").items():
        folder = "_rocm_sdk_libraries" if name in ("rocblas", "hipblas", "rccl") else "_rocm_sdk_core"
        m.files |= {path.replace("LIB", f"{site}/{folder}/lib"): entry for path, entry in part.items()}
    wheels = ["torch-2.13.0+rocm10.0.0", "rocm_sdk_core-10.0.0", "rocm_sdk_libraries-10.0.0"]
    wheels += [f"rocm_sdk_device_{target}-10.0.0" for target in sdk.split()]
    wheels += [f"amd_torch_device_{target}-2.13.0+rocm10.0.0" for target in own.split()]
    m.files |= {f"{site}/{wheel}.dist-info/METADATA": "" for wheel in wheels}
    m.files |= {f"{site}/torch/{name}.py": "" for name in ("__init__", "_rocm_init")}
    m.files[f"{site}/torch/version.py"] = "__version__ = '2.13.0+rocm10.0.0'\nhip = '7.15.26333'\ncuda = None\n"
    m.files[f"{site}/torch/lib/libtorch_hip.so"] = elf("libtorch_hip.so", ("libamdhip64.so.7", "librocblas.so.5"))
    return m


@case(near=f"{CODE} library.not-in-path rocm.not-installed")
def healthy_per_target_wheels():
    return per_target_wheels("rx6600", "gfx1032", "gfx1032")


@each({"another": ("gfx1100", "gfx1100"), "none": ("", ""), "only-rocms": ("gfx1201", "")}, "code.missing", action="device-gfx1201", never=SETS_OVERRIDE)
def code_device_wheels(row):
    return per_target_wheels("rx9070xt", *row)


@case("app.not-found", args="--for pytorch")
def code_no_pytorch_to_judge():
    return ubuntu("rx7900xtx")


@case(infos="app.no-hip", args="--app /usr/bin/cat")
def healthy_program_without_hip():
    m = ubuntu("rx7900xtx")
    m.files["/usr/bin/cat"] = elf("", ("libc.so.6",))
    return m


@case(args=LLAMA, near="app.no-hip app.not-found library.too-old")
def healthy_llama():
    return with_llama("rx7900xtx", "gfx1100")


@case("library.too-old", args=LLAMA)
def code_program_needs_a_later_hip():
    m = healthy_llama()
    m.files[f"{HOME}/llama.cpp/build/bin/libggml-hip.so"] = elf("libggml-hip.so", ("libc.so.6@GLIBC_2.43", "libamdhip64.so.6"), targets=("gfx1100",))
    return m


@case("override.needed", args="--for llama.cpp")
def code_llama_found_by_name():
    return with_llama("rx6700xt", "gfx1030")


@case("override.needed", args=f"--app {HOME}/ml/.venv/bin/python")
def code_environment_named_by_its_python():
    return code_environment_that_is_not_active()
