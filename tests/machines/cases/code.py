"""GPU code and the override."""

from case import case
from common import LLAMA, OVERRIDE, SETS_OVERRIDE, ubuntu
from software import llama, ollama, tensorflow, therock, torch


@case("override.needed", action=f"{SETS_OVERRIDE}=10.3.0")
def code_rx6600():
    return ubuntu("rx6600")


@case("override.needed", action=f"{SETS_OVERRIDE}=11.0.2", never=f"{SETS_OVERRIDE}=11.0.0")
def code_780m():
    m = ubuntu("780m", version="")
    torch(m, "2.9.1+rocm6.4")
    return m


@case("override.needed", action=f"{SETS_OVERRIDE}=10.3.0", source="ROCm#2353")
def code_tensorflow_on_rx6700():
    m = ubuntu("rx6700xt", version="6.2.4")
    tensorflow(m, "2.16.1", 6)
    return m


@case("override.needed", action=f"{SETS_OVERRIDE}_1=10.3.0", never=f"{SETS_OVERRIDE}(_2)?=")
def code_rx6600_beside_rx7700():
    m = ubuntu("rx6600", "rx7700xt")
    m.boot_with("iommu=pt")
    return m


@case("override.needed", action=f"{SETS_OVERRIDE}=10.3.0 /etc/systemd/system/ollama.service.d/")
def code_service_never_reads_bashrc():
    m = ubuntu("rx6700xt", version="")
    ollama(m)
    m.export(OVERRIDE, "10.3.0")
    return m


@case("override.malformed", action=f"^unset-env {OVERRIDE} .*bashrc", source="ROCm/ROCR-Runtime#354")
def code_empty_override():
    m = ubuntu("rx9070xt", version="7.1.1")
    m.export(OVERRIDE, "")
    return m


@case("override.malformed", action=f"{SETS_OVERRIDE}=10.3.0")
def code_override_spelt_as_a_name():
    m = ubuntu("rx6600")
    m.export(OVERRIDE, "gfx1030")
    return m


@case("override.incompatible", action=f"^unset-env {OVERRIDE} .*bashrc", source="ROCm#5238")
def code_forgotten_override_on_mi210():
    m = ubuntu("mi210", desktop=False)
    m.export(OVERRIDE, "10.3.0")
    return m


@case("override.unneeded", action=f"^unset-env {OVERRIDE} .*bashrc", never=SETS_OVERRIDE)
def code_880m_after_an_old_guide():
    m = ubuntu("880m", version="7.1.1")
    m.export(OVERRIDE, "11.0.0")
    return m


@case("override.risky", action=f"{SETS_OVERRIDE}=11.0.2")
def code_780m_after_an_old_guide():
    m = ubuntu("780m", version="7.1.1")
    m.export(OVERRIDE, "11.0.0")
    return m


@case("code.missing", never=SETS_OVERRIDE, source="pytorch/pytorch#132570")
def code_wheel_lacks_rx5700():
    m = ubuntu("rx5700xt", version="")
    torch(m, "2.5.1+rocm6.2")
    return m


@case("code.missing", action="gfx1030", args=LLAMA, source="ggml-org/llama.cpp#4454")
def code_built_for_other_targets():
    m = ubuntu("rx6700xt")
    llama(m, 6, "gfx906 gfx908")
    m.export(OVERRIDE, "10.3.0")
    return m


@case("code.missing", action="^install-package amdrocm.*gfx1201", never=SETS_OVERRIDE, source="ROCm/TheRock#1079")
def code_wrong_device_package():
    m = ubuntu("rx9070xt", version="")
    therock(m, "10.1.0", "gfx1100")
    return m


@case("gpu.igpu-in-the-way", action="^set-env (ROCR|HIP)_VISIBLE_DEVICES=(1|GPU-5c1e7a903b44d207) ", source="ROCm#3401")
def code_igpu_comes_first():
    m = ubuntu("raphael", "rx7900xtx")
    torch(m, "2.9.1+rocm6.4")
    return m


@case("env.devices-hidden", action="_VISIBLE_DEVICES", source="mcmonkeyprojects/SwarmUI#566")
def code_two_filters_stack():
    m = ubuntu("mi100", "rx6800xt")
    m.boot_with("iommu=pt")
    m.export("ROCR_VISIBLE_DEVICES", "1")
    m.export("HIP_VISIBLE_DEVICES", "1")
    return m


@case("app.wrong-build", action="torch.*rocm|rocm.*torch", source="XmYx/deforum-comfy-nodes#55")
def code_cuda_wheel():
    m = ubuntu("rx7900xtx")
    torch(m, "2.9.0")
    return m


@case("access.group-missing", "override.needed", action=f"{SETS_OVERRIDE}=10.3.0")
def code_two_faults_at_once():
    m = ubuntu("rx6600")
    m.leave("render")
    return m
