"""Containers, WSL and ZLUDA."""

from case import case
from common import ubuntu
from distros import distro, into_container, wsl
from formats import elf
from hardware import add_gpu
from software import rocm, torch, zluda


@case("container.device-missing", action="--device[ =]/dev/kfd", never="^(install|add-kernel|load)", source="hartmark/sd-rocm#4")
def guest_kfd_not_passed():
    m = ubuntu("rx6800xt", desktop=False)
    into_container(m)
    m.remove("/dev/kfd")
    return m


@case("container.group-mismatch", action="--group-add[ =]992", source="kyuz0/amd-strix-halo-vllm-toolboxes#6")
def guest_render_has_another_number():
    m = ubuntu("mi210", desktop=False)
    into_container(m, root=False)
    m.groups = {"video": (44, ["user"]), "render": (109, ["user"])}
    return m


@case("container.shm-small", action="--shm-size|--ipc")
def guest_default_shm():
    m = ubuntu("mi210", desktop=False)
    torch(m, "2.9.1+rocm6.4")
    into_container(m, shm="65536k")
    return m


@case("wsl.detection-off", action="^set-env HSA_ENABLE_DXG_DETECTION=1", source="ROCm/librocdxg#34")
def guest_wsl_detection_off():
    m = wsl("ubuntu 24.04")
    m.files[f"{rocm(m, '7.2.1')}/lib/librocdxg.so"] = elf("librocdxg.so")
    return m


@case("wsl.runtime-missing", also="wsl.detection-off")
def guest_wsl_with_ordinary_rocm():
    m = wsl("ubuntu 24.04")
    rocm(m, "7.2.1")
    return m


@case("wsl.no-gpu", never="^(add-kernel|load-module|add-to-group)")
def guest_wsl_without_dxg():
    m = wsl("ubuntu 24.04", gpu=False)
    m.files[f"{rocm(m, '7.2.1')}/lib/librocdxg.so"] = elf("librocdxg.so")
    m.export("HSA_ENABLE_DXG_DETECTION", "1")
    return m


@case("library.wrong-major", args="--for zluda", source="vosen/ZLUDA#60")
def guest_zluda3_on_rocm6():
    m = distro("arch")
    add_gpu(m, "rx6800xt")
    rocm(m, "6.0.2")
    zluda(m, "libamdhip64.so.5")
    return m
